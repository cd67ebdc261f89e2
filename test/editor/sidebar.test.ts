import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

let editor: Editor;
const files = { "ten.csv": stepTable(10), "twenty.csv": stepTable(20) };
useEditor({ tables: ["media/samples/churn.csv"], files }, (started) => (editor = started));

const nodes = () => editor.sidebarRows("Node Gains");
const selected = () => nodes().and(editor.page.locator(".selected"));
const column = (name: string) =>
  editor.sidebarRows("Columns").filter({ has: editor.page.getByText(name, { exact: true }) });

async function fit(fileName: string, target: string) {
  await editor.fit(fileName, target);
  await editor.showSidebar("SplitLens");
  await nodes().first().waitFor();
}

test("selection follows both ways", async () => {
  await fit("ten.csv", "y");
  await editor.view.locator("g.node", { hasText: "80 rows" }).click();
  await expect.poll(() => selected().allInnerTexts()).toEqual([expect.stringMatching(/Predicts high.*80 rows/s)]);

  await nodes().filter({ hasText: "Predicts low" }).click();
  await editor.view.locator("g.node[aria-selected=true]", { hasText: "40 rows" }).waitFor();
});

test("nodes can be ranked by weighted gain", async () => {
  await fit("churn.csv", "churned");
  await editor.run("SplitLens: Rank Nodes by Weighted Gain");
  await editor.page.getByText("Weighted gain of each split").waitFor();
  await expect.poll(() => nodes().and(editor.page.locator("[aria-level='2']")).count()).toBe(0);
  await nodes().nth(4).waitFor();
  const ranked = await nodes().evaluateAll((rows) =>
    rows.map((row) => [Number(row.getAttribute("data-index")), parseFloat(row.textContent!)]),
  );
  const gains = ranked.sort(([a], [b]) => a - b).flatMap(([, gain]) => (Number.isNaN(gain) ? [] : gain));
  expect(gains.length).toBeGreaterThan(3);
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));
  await editor.run("SplitLens: Show Nodes as a Hierarchy");
  await nodes().and(editor.page.locator("[aria-level='2']")).first().waitFor();
});

test("checkboxes leave a column out and bring an identifier in", async () => {
  await fit("churn.csv", "churned");
  await nodes().filter({ hasText: "contract" }).first().waitFor();
  await column("contract").getByRole("checkbox").click();
  await column("contract").getByText("left out").waitFor();
  await expect.poll(() => nodes().filter({ hasText: "contract" }).count()).toBe(0);

  await column("customer_id").getByText("identifier").waitFor();
  await column("customer_id").getByRole("checkbox").click();
  await column("customer_id")
    .getByText(/%|unused/)
    .waitFor();
});

test("clearing the last column keeps the tree, says why and puts the tick back", async () => {
  await fit("ten.csv", "y");
  await column("noise").getByRole("checkbox").click();
  await column("noise").getByText("left out").waitFor();
  await column("x").getByRole("checkbox").click();
  expect(await editor.view.getByRole("alert").innerText()).toMatch(/column/i);
  await column("x").getByRole("checkbox", { checked: true }).waitFor();
  await editor.view.locator("g.node", { hasText: "x ≤ 10" }).waitFor();
});

test("the sidebar follows the active tree, and empties with the last", async () => {
  await fit("ten.csv", "y");
  await fit("twenty.csv", "y");
  await nodes().filter({ hasText: "x ≤ 20" }).waitFor();
  await editor.tab("y · ten.csv").click();
  await nodes().filter({ hasText: "x ≤ 10" }).waitFor();
  await editor.tab("y · ten.csv").click({ button: "middle" });
  await nodes().filter({ hasText: "x ≤ 20" }).waitFor();
  await editor.tab("y · twenty.csv").click({ button: "middle" });
  await editor.page.getByText("to see what each of its splits gains").waitFor();
});
