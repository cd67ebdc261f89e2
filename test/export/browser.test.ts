import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { toHtml } from "../../src/export/html/page";
import { toMermaid } from "../../src/export/mermaid";
import { OFFLINE } from "../support/editor";
import { findChromium } from "../support/find-editor.mts";
import { chain, fan, full, sketchTree } from "./trees";

let browser;
beforeAll(async () => void (browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE })));
afterAll(() => browser?.close());

test("the page shows a node's figures on hover and focus, fetches nothing, and keeps users' text as text", async () => {
  const name = "</template></title><img src=x onerror=alert(1)>";
  const split = { column: name, threshold: 4.5 };
  const tree = sketchTree(
    {
      split,
      children: [
        [50, 20],
        [10, 20],
      ],
    },
    ["<b>A", "B&amp;"],
    { target: name },
  );
  const page = await browser.newPage();
  const events = [];
  for (const event of ["request", "pageerror", "dialog", "console"]) page.on(event, () => events.push(event));
  await page.setContent(await toHtml(tree));

  await page.hover('.node[data-id="n0"]');
  const figures = await page.getByRole("tooltip").innerText();
  expect(figures).toContain(`${name} ≤ 4.5?`);
  expect(figures).toMatch(
    /Impurity\D*0\.480000.*0\.408163.*0\.444444\s+Weighted child impurity\s+0\.419048\s+Gain\s+0\.060952/s,
  );
  await page.focus('.node[data-id="n2"]');
  expect(await page.getByRole("tooltip").innerText()).toContain("Predicts B&amp;");
  expect(await page.locator("img, b").count()).toBe(0);
  expect(events).toEqual([]);
});

test("a large page opens with its root in view, and folded nodes open", async () => {
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
  await page.setContent(await toHtml(sketchTree(full(12))));
  const root = await page.locator('.node[data-id="n0"]').boundingBox();
  expect([root.x > 0, root.x < 900, root.height > 34]).toEqual([true, true, true]);
  await page.click("#fit");
  expect((await page.locator("main > svg").boundingBox()).width).toBeLessThan(1000);

  const folded = await page.locator(".opens").first().getAttribute("data-id");
  await page.locator(".opens").first().click();
  expect(await page.locator(".node").first().getAttribute("data-id")).toBe(folded);
  await page.click("#back");
  expect(await page.locator(".node").first().getAttribute("data-id")).toBe("n0");
});

test("Mermaid 11 draws the export under its default limits, with users' text literal", async () => {
  const page = await browser.newPage();
  await page.addScriptTag({ path: "node_modules/mermaid-11/dist/mermaid.min.js" });
  const textOf = (tree) =>
    page.evaluate(
      async (source) => {
        document.body.innerHTML = (await globalThis.mermaid.render("tree", source)).svg;
        return [...document.querySelectorAll(".nodeLabel, .edgeLabel")].map((label) => label.textContent).join("|");
      },
      toMermaid(tree, { whole: true }),
    );

  const levels = [
    'say "hi"',
    "**bold**",
    "_a_",
    "<b>x</b>",
    "&lt;",
    "#35;",
    "$$x$$",
    "%% no",
    "1. one",
    "- dash",
    "`t`",
  ];
  levels.push("[a](b)", "www.x.org", "a\\nb", "fa:fa-car", "end", "a|b;", "é数", "~~s~~", "a@b.c");
  const text = await textOf(sketchTree(fan(levels, "*col* <i>"), ["# A", "> B"]));
  for (const literal of [...levels, "*col* <i>?", "# A", "> B"]) expect(text).toContain(literal);
  expect(await textOf(sketchTree(full(13)))).toMatch(/leaves ?folded/);
  expect(await textOf(sketchTree(chain(5000)))).toMatch(/leaves ?folded/);
});
