import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

const files = {
  "UPPER.CSV": stepTable(10),
  "tabs.tsv": stepTable(20, 120, "\t"),
  "notes.txt": "Not a table.",
  "marks.csv": stepTable(10).replace("x,noise,y", "x,$(zap) noise,y"),
};
let editor: Editor;
useEditor({ tables: ["media/samples/churn.csv"], files }, (started) => (editor = started));

test("right-click a table, pick the target, see the tree and read a node's figures", async () => {
  await editor.chooseFit("churn.csv");
  const first = editor.quickPick.locator(".monaco-list-row").first();
  await expect.poll(() => first.innerText()).toMatch(/churned\s*category · classification\s*(No, Yes|Yes, No)/);
  await editor.page.keyboard.press("Enter");

  await editor.view.locator("g.node", { hasText: "3,000" }).hover();
  const figures = await editor.view.getByRole("tooltip").innerText();
  // Gini of 2,168 No and 832 Yes: 2 × 2168 × 832 / 3000² = 0.40084.
  expect(figures).toMatch(/Impurity[^\d]*0\.4008/);
  const [children, gain] = [/Weighted child impurity\D*([\d.]+)/, /Gain\D*([\d.]+)/].map((label) =>
    Number(label.exec(figures)?.[1]),
  );
  expect(gain).toBeGreaterThan(0.01);
  expect(children + gain).toBeCloseTo(0.40084, 3);
});

test("the Explorer offers the command for an upper-case .CSV, and not for other files", async () => {
  const view = await editor.fit("UPPER.CSV", "y");
  await view.locator("g.node", { hasText: "x ≤ 10" }).waitFor();

  await (await editor.fileRow("notes.txt")).click({ button: "right" });
  await editor.page.getByRole("menuitem", { name: "Rename" }).waitFor();
  expect(await editor.page.getByRole("menuitem", { name: "Fit Decision Tree" }).count()).toBe(0);
});

test("a .tsv is fitted from its editor tab", async () => {
  await editor.openFile("tabs.tsv");
  await editor.chooseFromMenu(editor.tab("tabs.tsv"), "Fit Decision Tree");
  await editor.pick("y");
  await editor.view.locator("g.node", { hasText: "x ≤ 20" }).waitFor();
});

test("the palette fits the open table, whose column names stay text", async () => {
  await editor.openFile("marks.csv");
  await editor.page.locator(".view-line", { hasText: "noise" }).waitFor();
  await editor.run("SplitLens: Fit Decision Tree");
  const row = editor.quickPick.locator(".monaco-list-row", { hasText: "noise" });
  expect((await row.innerText()).replaceAll("\u200b", "")).toContain("$(zap) noise");
});

test("the quick pick switches a number column to the other task", async () => {
  await editor.chooseFit("churn.csv");
  const row = editor.quickPick.locator(".monaco-list-row", { hasText: "support_calls" });
  await editor.quickPick.locator("input[type=text]").fill("support_calls");
  const inferred = /classification|regression/.exec(await row.innerText())![0];
  await row.hover();
  await row.getByRole("button", { name: /Fit as \w+ instead/ }).click();
  await editor.showSidebar("SplitLens");
  await editor.page.getByText(`each split under ${inferred === "regression" ? "gini" : "variance"}`).waitFor();
});
