import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";
import { growTree } from "../support/view-menu";

const CASES = "test/fixtures/cases";
const table = (header, rows, row) => [header, ...Array.from({ length: rows }, (_, i) => row(i))].join("\n");
const caseFile = (name) => [name, readFileSync(`${CASES}/${name}`)];
const files = {
  "eight.csv": table("x,y", 8, (i) => `${i + 1},${"AABABBBB"[i]}`),
  "grid.csv": table("a,b,y", 640, (i) => `${i % 8},${(i >> 3) % 8},${(i % 8) * 10.5 + ((i >> 3) % 8) * 7.25}`),
  "deep.csv": table("x,y", 1200, (i) => `${(i >> 1) + 0.25},${"AB"[(i >> 1) % 2]}`),
  "wide.csv": table(
    "顧客の住んでいる地域と都道府県の正式な名前,y",
    400,
    (i) => `地域 ${i % 40},${"ABC"[(i % 40) % 3]}`,
  ),
  ...Object.fromEntries(["special-characters.csv", "markdown-labels.csv"].map(caseFile)),
};

let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const nodes = () => editor.view.locator("g.node");
const labels = () =>
  nodes()
    .getByRole("img")
    .evaluateAll((all) => all.map((node) => node.ariaLabel));
const focusedLevel = () => editor.view.locator("g.node:focus").getAttribute("aria-level");
const transform = () => editor.view.locator(".sheet").evaluate((sheet) => sheet.style.transform);
const panel = async () => (await editor.view.getByRole("tooltip").innerText()).replace(/\s+/g, " ");
const option = async (label) => {
  await editor.view.getByRole("button", { name: "Options" }).click();
  return editor.view.getByLabel(label);
};

test("the hover panel gives the worked values, by pointer and by keyboard", async () => {
  const view = await editor.fit("eight.csv", "y");
  await view.getByLabel("Criterion").selectOption("entropy");
  await nodes().first().hover();
  await expect.poll(panel).toMatch(/Impurity .*0\.954434 .*Weighted child impurity 0\.405639 Gain 0\.548795/);
  await nodes().first().click();
  for (const key of ["ArrowDown", "ArrowRight"]) await editor.page.keyboard.press(key);
  await expect.poll(panel).toMatch(/Predicts B Where x > 4\.5 .*Every row here has the same class/);
});

test("zoom, folds and selection survive a refit and a hidden tab", async () => {
  const view = await editor.fit("grid.csv", "y");
  await nodes().nth(1).click();
  await editor.page.keyboard.press("Space");
  await view.locator('g.node[aria-selected="true"][aria-expanded="false"]').waitFor();
  await view.getByRole("button", { name: "Zoom in" }).click();
  const look = async () => [
    await transform(),
    await nodes().count(),
    await nodes().nth(1).getAttribute("aria-selected"),
  ];
  const before = await look();

  await view.getByLabel("Max depth").fill("5");
  await editor.page.keyboard.press("Enter");
  await view.getByText("depth 5").waitFor();
  await expect.poll(async () => (await labels())[1]).toContain("16 leaves folded");
  expect([await transform(), await nodes().nth(1).getAttribute("aria-selected")]).toEqual([before[0], "true"]);

  const refitted = await look();
  await editor.openFile("eight.csv");
  await editor.page.locator("iframe.webview:visible").waitFor({ state: "detached" });
  await editor.tab("y · grid.csv").click();
  await expect.poll(look).toEqual(refitted);
});

test("the keyboard walks down a deep tree and back, while few nodes are drawn", async () => {
  const view = await editor.fit("deep.csv", "y");
  await (await option("Tree size")).selectOption("none");
  await view.getByText("600 leaves").waitFor();
  await editor.page.keyboard.press("Escape");
  await growTree(editor, "down");
  await nodes().first().click();
  for (let level = 2; level <= 40; level++) {
    await editor.page.keyboard.press("ArrowDown");
    await expect.poll(focusedLevel).toBe(String(level));
    await editor.page.keyboard.press("ArrowRight");
  }
  expect(await nodes().count()).toBeLessThan(60);
  await view.getByRole("button", { name: "Whole tree" }).waitFor();
  await editor.page.keyboard.press("Home");
  await expect.poll(focusedLevel).toBe("1");
});

test("every branch of a wide multiway split can be reached", async () => {
  const view = await editor.fit("wide.csv", "y");
  await (await option("Tree size")).selectOption("none");
  await view.getByLabel("multiway").check();
  await view.getByText("40 leaves").waitFor();
  await editor.page.keyboard.press("Escape");
  await view.getByRole("treeitem", { name: /more branches/ }).waitFor();
  const seen = new Set();
  for (;;) {
    const page = await labels();
    for (const label of page) if (label.startsWith("地域")) seen.add(label);
    if (!page.at(-1).startsWith("Show")) break;
    await nodes().last().click();
    await expect.poll(labels).not.toEqual(page);
  }
  expect(seen.size).toBe(40);
});

test.each([
  ["special-characters.csv", "grade", ['pipe "size" [in] & type', "R&D <new>", "A|B #1; ok", "end"]],
  ["markdown-labels.csv", "tier", ["1. gold", "- none", "*star*"]],
])("the text of %s is drawn as written", async (file, target, texts) => {
  await editor.fit(file, target);
  const drawn = (await nodes().allTextContents()).join("\n");
  for (const text of texts) expect(drawn).toContain(text);
});
