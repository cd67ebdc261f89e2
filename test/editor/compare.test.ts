import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";

let editor: Editor;
const tables = ["churn", "eight-rows"].map((name) => `media/samples/${name}.csv`);
useEditor({ tables, viewport: { width: 1280, height: 800 } }, (started) => (editor = started));

const pane = (number) => editor.view.getByRole("region", { name: `Tree ${number}` });
const button = (name) => editor.view.getByRole("button", { name });
const rowsOf = async (name) => {
  const rows = await editor.view.getByRole("table", { name }).getByRole("row").allInnerTexts();
  return rows.map((row) => row.replace(/\s+/g, " ").trim());
};
const choices = async () => (await rowsOf("Each choice under each criterion")).slice(1);
const scales = () =>
  editor.view.locator(".sheet").evaluateAll((sheets) => sheets.map(({ style }) => style.transform.split("scale")[1]));

test("the A/B tie shows its worked gains, and says that error ties the splits", async () => {
  await editor.run("SplitLens: Open Sample");
  await editor.pick("The tie that error cannot break");
  await editor.view.getByText("Error ties these two splits").waitFor();
  await button("Add a tree").click();
  await expect
    .poll(choices)
    .toEqual([
      "A is right tied 1st 0.250000 2nd 0.125000 2nd 0.188722",
      "B is right tied 1st 0.250000 1st 0.166667 1st 0.311278",
    ]);

  for (const [number, figures] of [
    [1, /0\.500000 .*Weighted child impurity 0\.250000/],
    [2, /0\.500000 .*Weighted child impurity 0\.333333/],
    [3, /1\.000000 .*Weighted child impurity 0\.688722/],
  ] as const) {
    await pane(number).locator("g.node.highlighted").hover();
    await expect
      .poll(async () => (await pane(number).getByRole("tooltip").innerText()).replace(/\s+/g, " "))
      .toMatch(figures);
    expect(await editor.view.locator("g.node.hovered").count()).toBe(3);
  }

  await button("Rows that differ").click();
  await editor.view.getByText("1–50 of 300").waitFor();
  await editor.view
    .getByTitle(/^Open line/)
    .first()
    .click();
  await editor.tab("error-tie.csv").waitFor();
});

test("from the file's menu, identical trees are called identical until one is limited", async () => {
  await editor.chooseForFile("eight-rows.csv", "Compare Split Criteria");
  await editor.pick("label");
  await editor.view.getByText("The trees are identical").waitFor();
  await expect.poll(choices).toEqual(["x ≤ 4.5 1st 0.281250 1st 0.548795"]);

  await button("Options of tree 2").click();
  await pane(2).getByLabel("Max depth").fill("1");
  await editor.page.keyboard.press("Enter");
  await editor.view.getByText("Entropy (depth 1) stops here, at the depth limit of 1").waitFor();
  await editor.page.keyboard.press("Escape");
  await pane(1).locator("g.node.muted").first().waitFor();

  for (const name of ["Tree", "Compare"]) await editor.view.getByRole("tab", { name }).click();
  await button("Summary").click();
  await expect
    .poll(() => rowsOf("Score and size"))
    .toEqual(expect.arrayContaining(["Training accuracy 100% 87.5%", "Leaves 4 2"]));
});

test("from an open tree, four panes are linked in zoom and selection", async () => {
  await editor.fit("churn.csv", "churned");
  await editor.page
    .locator(".editor-actions")
    .getByRole("button", { name: /Compare Split Criteria/ })
    .click();
  await editor.view.getByText("within noise").waitFor();
  for (let added = 0; added < 2; added++) await button("Add a tree").click();
  await pane(4).locator("g.node.highlighted").first().waitFor();
  await expect.poll(async () => new Set(await scales()).size).toBe(1);

  const [before] = await scales();
  await pane(3).locator("g.node").nth(1).click();
  await expect.poll(() => editor.view.locator('g.node[aria-selected="true"][aria-level="2"]').count()).toBe(4);
  await button("Zoom in").click();
  await expect.poll(async () => (await scales())[0]).not.toBe(before);
  expect(new Set(await scales()).size).toBe(1);
});
