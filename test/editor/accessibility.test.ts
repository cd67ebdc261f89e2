import axe from "axe-core";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";
import { growTree } from "../support/view-menu";

let editor: Editor;
useEditor({ tables: ["media/samples/churn.csv"] }, (started) => (editor = started));

const button = (name) => editor.view.getByRole("button", { name }).first();
const openTab = (name) => editor.view.getByRole("tab", { name }).click();
const press = async (...keys) => {
  for (const key of keys) await editor.page.keyboard.press(key);
};
const focused = () => editor.view.locator(":focus");

async function seriousFindings() {
  await editor.view.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
  const body = editor.view.locator("body");
  await body.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  const frame = await (await body.elementHandle()).ownerFrame();
  await frame.evaluate(`window.axe || void function () { ${axe.source} }()`);
  const { violations, passes }: axe.AxeResults = await frame.evaluate("axe.run(document, { iframes: false })");
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}

/** Each leads on from the one before. */
const SCREENS = {
  "the tree and a hover panel": async () => {
    await editor.view.locator("g.node").first().hover();
    await editor.view.getByRole("tooltip").waitFor();
  },
  "the inspector, a search and a tried row": async () => {
    await editor.view.locator("g.node").first().click();
    await button("Try a row").click();
    await button("Find").click();
    await editor.page.keyboard.type("yes");
    await editor.view.locator(".current-hit").waitFor();
    await editor.view.getByText("winner").waitFor();
  },
  "the options": () => button("Options").click(),
  Score: async () => {
    await openTab("Score");
    await editor.view.getByText("Permutation").first().waitFor();
  },
  Segments: async () => {
    await openTab("Segments");
    await editor.view.getByLabel("Tick every segment").check();
  },
  Compare: async () => {
    await openTab("Compare");
    await editor.view.getByRole("table", { name: "Each choice under each criterion" }).waitFor();
  },
  "the comparison's summary": () => button("Summary").click(),
  Data: async () => {
    await openTab("Data");
    await editor.view.locator(".histogram").first().waitFor();
  },
};

test.each(["dark", "high-contrast", "light"] as const)("axe finds nothing serious in the %s theme", async (theme) => {
  await editor.setTheme(theme);
  await editor.fit("churn.csv", "churned");
  for (const [name, show] of Object.entries(SCREENS)) {
    await show();
    expect.soft(await seriousFindings(), name).toEqual([]);
  }
});

test("a node is inspected and steered, and the tabs are walked, by keys alone", async () => {
  const view = await editor.fit("churn.csv", "churned");
  await growTree(editor, "down");
  await view.getByRole("tab", { name: "Tree" }).focus();
  const tabTo = async (target, key = "Tab") => {
    await target.waitFor();
    for (let left = 80; left > 0 && (await target.and(focused()).count()) === 0; left--) await press(key);
    expect(await target.and(focused()).count()).toBe(1);
  };
  await tabTo(view.getByRole("treeitem", { level: 1, name: /3,000 rows/ }));
  await press("ArrowDown", "Enter");
  await view.getByText("winner").waitFor();
  await tabTo(button("Make it a leaf"));
  await press("Enter");
  const steered = view.getByRole("treeitem", { level: 2, name: /^yes: predicts .*steered/ });
  await steered.waitFor();
  await tabTo(button("Close the inspector"), "Shift+Tab");
  await press("Enter");
  await steered.and(focused()).waitFor();

  await tabTo(view.getByRole("tab", { name: "Tree" }), "Shift+Tab");
  await press("End");
  await view.getByRole("main", { name: "Data" }).waitFor();
  await press("ArrowLeft", "ArrowLeft");
  await tabTo(view.getByRole("checkbox").nth(1));
  await press("Space");
  await tabTo(button("Save their rows…"));
});

test("nothing fades for someone who asks for reduced motion", async () => {
  const view = await editor.fit("churn.csv", "churned");
  const fading = () =>
    view.locator("body *").evaluateAll((all) => all.some((each) => getComputedStyle(each).transitionDuration !== "0s"));
  expect(await fading()).toBe(true);
  await editor.page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(fading).toBe(false);
});
