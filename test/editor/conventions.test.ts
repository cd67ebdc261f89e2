import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

const settings = { "splitlens.classificationCriterion": "entropy", "splitlens.regressionCriterion": 7 };
let editor: Editor;
useEditor({ files: { "step.csv": stepTable(10) }, settings }, (started) => (editor = started));

test.each([
  ["See a tree", "Open the Churn Sample", "Reading a tree", "churned · churn.csv"],
  ["See why a split won", "Open the Eight Rows", "What a split gains", "label · eight-rows.csv"],
  ["Compare criteria", "Open the Tie", "Two splits of 400", "colour · error-tie.csv"],
])("the walkthrough's step “%s” opens its sample", async (step, button, heading, tab) => {
  await editor.run("SplitLens: Get Started");
  await editor.page.locator(".getting-started-step", { hasText: step }).locator(".step-title").click();
  await editor.view.getByRole("heading", { name: heading }).waitFor();
  await editor.page.locator(".getting-started-step").getByRole("button", { name: button }).click();
  await expect.poll(() => editor.tab(tab).count()).toBe(1);
});

test("a new tree starts from the settings, and the log tells of it", async () => {
  const view = await editor.fit("step.csv", "y");
  await view.locator("g.node", { hasText: "x ≤ 10" }).hover();
  // The entropy of one third and two thirds.
  expect(await view.getByRole("tooltip").innerText()).toMatch(/Impurity[^\d]*0\.918296/);

  await editor.run("SplitLens: Show Log");
  const log = async () => (await editor.page.locator(".output-view .view-lines").innerText()).replace(/\s+/g, " ");
  await expect.poll(log).toMatch(/Read 120 rows and 3 columns of step\.csv in \d+ ms/);
  await expect.poll(log).toMatch(/Fitted 2 leaves by entropy to step\.csv in \d+ ms/);
});

test("a setting that is wrong is named", async () => {
  await editor.chooseFit("step.csv");
  await editor.pick("x");
  await expect.poll(() => editor.notification(/setting splitlens\.regressionCriterion/).count()).toBe(1);
});
