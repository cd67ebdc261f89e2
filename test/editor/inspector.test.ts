import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";
import { repeat } from "../tree/tables";

const x = [1, 2, 3, 4, 5, 6, 7, 8];
const files = {
  "eight.csv": csvOf({ x, y: [..."AABABBBB"] }),
  "regression.csv": csvOf({ x, y: [-6, -4, -2, 0, 3, 5, 7, 9] }),
  "tie.csv": csvOf({
    A: repeat(["l", 300], ["r", 100], ["l", 100], ["r", 300]),
    B: repeat(["l", 200], ["r", 200], ["l", 400]),
    y: repeat(["p", 400], ["q", 400]),
  }),
};

let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const inspector = () => editor.view.getByRole("complementary", { name: "Inspector" });
const section = (name) => inspector().getByRole("region", { name, exact: true });
const read = (name) => async () => (await section(name).textContent()).replace(/\s+/g, " ");
const cells = (table) => () =>
  table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
const choose = (label, value) => editor.view.getByLabel(label, { exact: true }).selectOption(value);

async function inspectRoot(file) {
  const view = await editor.fit(file, "y");
  await view.locator("g.node").first().click();
  return view;
}

test("the eight rows can be taught from the inspector", async () => {
  const view = await inspectRoot("eight.csv");
  await expect.poll(read("Arithmetic")).toContain("Impurity 1 − (3/8)² − (5/8)² 0.468750");
  await choose("Criterion", "entropy");
  await expect.poll(read("Arithmetic")).toContain("Impurity −3/8·log₂(3/8) − 5/8·log₂(5/8) 0.954434");
  await expect.poll(cells(view.getByRole("table", { name: "Candidates" }))).toEqual([
    ["x ≤ 1.5", "0.755230", "0.199204"],
    ["x ≤ 2.5", "0.487517", "0.466917"],
    ["x ≤ 3.5", "0.795566", "0.158868"],
    ["x ≤ 4.5", "0.405639", "0.548795"],
    ["x ≤ 5.5", "0.606844", "0.347590"],
    ["x ≤ 6.5", "0.750000", "0.204434"],
    ["x ≤ 7.5", "0.862075", "0.092359"],
  ]);

  const cut = view.getByRole("slider", { name: "Cut of x" });
  await cut.press("ArrowLeft");
  await expect.poll(read("Arithmetic")).toMatch(/Trying x ≤ 3\.5.*Gain 0\.954434 − 0\.795566 0\.158868/);
  await expect.poll(read("Impurity curve")).toContain("gain 0.158868");
  const { width } = await cut.boundingBox();
  await cut.dragTo(cut, { targetPosition: { x: width - 5, y: 40 } });
  await expect.poll(() => cut.getAttribute("aria-valuetext")).toBe("7.5, gain 0.092359");
  await view.getByLabel("Threshold", { exact: true }).fill("2");
  await editor.page.keyboard.press("Enter");
  await expect.poll(() => cut.getAttribute("aria-valuetext")).toBe("2, gain 0.466917");
  await view.getByRole("button", { name: "Back to the tree's split" }).click();
  await expect.poll(read("Arithmetic")).toContain("The tree's split: x ≤ 4.5");
});

test("a node's rule is merged, its rows lead to the file, and the inspector closes", async () => {
  const view = await inspectRoot("eight.csv");
  await view.locator("g.node", { hasText: "x ≤ 3.5" }).click();
  await expect.poll(() => inspector().textContent()).toContain("Where 2.5 < x ≤ 4.5");
  await expect.poll(cells(section("Rows"))).toEqual([
    ["4", "B", "3"],
    ["5", "A", "4"],
  ]);
  await section("Rows").getByRole("button", { name: "5", exact: true }).click();
  await editor.page.locator(".statusbar", { hasText: "Ln 5, Col 1" }).waitFor();
  await view.getByRole("button", { name: "Close the inspector" }).click();
  await inspector().waitFor({ state: "detached" });
});

test("error ties the two splits that Gini tells apart", async () => {
  await inspectRoot("tie.csv");
  await expect.poll(cells(section("Rival splits"))).toEqual([
    ["1 B is r", "0.166667", "winner"],
    ["2 A is r", "0.125000", "−0.041667"],
  ]);
  await section("Rival splits").getByRole("button", { name: "A is r" }).click();
  await expect.poll(read("Arithmetic")).toContain("Gain 0.500000 − 0.375000 0.125000");
  await choose("Criterion", "error");
  await expect.poll(cells(section("Rival splits"))).toEqual([
    ["1 A is r", "0.250000", "winner"],
    ["2 B is r", "0.250000", "tied"],
  ]);
});

test("regression shows variance, and newton its scores", async () => {
  const view = await editor.fit("regression.csv", "y");
  if (!(await view.getByLabel("Criterion").textContent()).includes("Variance")) await choose("Task", "regression");
  await view.locator("g.node", { hasText: "x ≤ 4.5" }).click();
  await expect.poll(read("Arithmetic")).toContain("Gain 25.25 − 5.000000 20.25");
  await view.getByRole("slider").press("ArrowRight");
  await expect.poll(read("Arithmetic")).toContain("Gain 25.25 − 7.100000 18.15");
  await choose("Criterion", "newton");
  await expect.poll(read("Arithmetic")).toMatch(/\(18\)² \/ \(4 \+ 1\) 64\.8.*Gain 129\.6 − 0 129\.6/);
});
