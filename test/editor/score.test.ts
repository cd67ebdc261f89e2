import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import { customers, toCsv } from "../bench/quality/simulate";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";

const random = randomLcg(0.4);
const rows = range(200);
const noise = rows.map(() => Math.round(1000 * random()));
// Side p has 90 no and 10 yes; side q has 20 no and 80 yes.
const side = rows.map((row) => (row < 100 ? "p" : "q"));
const y = rows.map((row) => ((row < 100 ? row % 10 === 0 : row % 5 > 0) ? "yes" : "no"));
const id = rows.map((row) => `c${row}`);
const amount = rows.map((row) => (row < 100 ? 10.5 : 20.5) + (row % 2 ? 1 : -1));
const files = {
  "sides.csv": csvOf({ id, side, noise, y }),
  "changing.csv": csvOf({ side, y }),
  "leak.csv": csvOf({ side, after: y.map((each) => (each === "yes" ? "gone" : "here")), y }),
  // Side q has 20 yes in 100 rows, and side p has none.
  "rare.csv": csvOf({ side, y: rows.map((row) => (row >= 100 && row % 5 === 0 ? "yes" : "no")) }),
  "prices.csv": csvOf({ side, price: amount.map((each, row) => (row === 50 ? 1e6 : each)) }),
  "visits.csv": toCsv(customers(1, { people: 200 })),
  "amounts.csv": csvOf({ side, amount }),
  "noise.csv": csvOf({ noise, y: rows.map(() => (random() < 0.3 ? "yes" : "no")) }),
  "tiny.csv": csvOf({ x: range(1, 9), y: [..."AABABBBB"] }),
  "ids.csv": csvOf({ id: rows.map((row) => row + 1), y: side }),
  "days.csv": csvOf({ day: rows.map((row) => `${1 + (row % 12)}/${row < 100 ? 3 : 9}/2020`), y: side }),
};

let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const region = (name) => editor.view.getByRole("region", { name, exact: true });
const textOf = (locator) => async () => (await locator.innerText()).replace(/\s+/g, " ");
const shows = (name, text) => expect.poll(textOf(region(name))).toContain(text);
const status = (text) => expect.poll(textOf(editor.view.locator(".status-bar"))).toMatch(text);
const click = (name) => editor.view.getByRole("button", { name }).click();
const openTab = (name) => editor.view.getByRole("tab", { name }).click();

async function score(file, target = "y") {
  await editor.fit(file, target);
  await openTab("Score");
}

test("the score leads with the validated figure beside its baseline", async () => {
  await score("sides.csv");
  await shows("Verdict", "does better than always guessing no");
  await shows("Verdict", "Validated accuracy 85% baseline 55%");
  await shows("Verdict", "training accuracy 85%");
  await shows("Confusion matrix", "no 90 81.8% 20 18.2% yes 10 11.1% 80 88.9%");
  await shows("By class", "yes 90 80% 88.9%");
  await expect.poll(textOf(region("Importance"))).toMatch(/side [\d.]+ ± [\d.]+ 100%/);

  await shows("Columns left out", "Left out id as an identifier: every row has a different value");
  await click("Use id anyway");
  await region("Columns left out").waitFor({ state: "detached" });
});

test("regression has its own figures", async () => {
  await score("amounts.csv", "amount");
  // Each side's values lie 1 from its mean, and the sides 5 from the whole mean.
  await expect
    .poll(textOf(region("Verdict")))
    .toMatch(/R² 0\.96\d baseline 0 Validated RMSE 1(\.0\d*)? baseline 5\.\d/);
  await expect.poll(() => region("Predicted against actual").locator("circle").count()).toBe(200);
});

test("a rare event is judged by its ranking, and a cost turns its labels", async () => {
  const view = await editor.fit("rare.csv", "y");
  await view.locator("g.node", { hasText: "20% yes" }).waitFor();
  await openTab("Score");
  await shows("Verdict", "ranks rows by their odds of yes better than chance");
  // Each yes outranks the 100 no of side p, and ties with the other 80.
  await expect.poll(textOf(region("Verdict"))).toMatch(/Validated AUC 0\.7[6-9]\d baseline 0\.500/);
  await shows("By class", "yes 20 never predicted");
  await expect.poll(textOf(region("Gains"))).toMatch(/The top 10% of rows hold (19|2\d)% of yes/);
  await view.getByRole("slider", { name: "Share of rows" }).press("ArrowRight");
  await shows("Gains", "The top 11% of rows");

  await click("Options");
  await view.getByLabel("Cost of missing yes").fill("8");
  await view.getByLabel("Cost of missing yes").press("Enter");
  // 80 false alarms, against 20 misses at 8 each.
  await shows("Verdict", "Validated cost per row 0.4 baseline 0.8");
  await shows("By class", "yes 20 20% 100%");
});

test("a long tail is judged by its median error, and its scale is one click from gone", async () => {
  await score("prices.csv", "price");
  await expect.poll(textOf(region("Verdict"))).toMatch(/does better than always guessing the median.* median error/);
  await editor.view.getByText("split on a log scale").waitFor();
  await click("Use variance instead");
  await expect.poll(() => editor.view.getByLabel("Criterion", { exact: true }).inputValue()).toBe("variance");
});

test("a tree that is no better, or not validated, says so", async () => {
  await score("noise.csv");
  await shows("Verdict", "This tree is no better than always guessing no");
  await editor.closeAll();

  await score("tiny.csv");
  await shows("Verdict", "Not validated: 8 rows are too few");
  await shows("Verdict", "Training accuracy 100%");
  expect(await editor.view.locator(".score-tab").innerText()).not.toMatch(/Validated|held out/);
  expect(await editor.view.getByRole("slider", { name: "Leaves" }).count()).toBe(0);
});

test("the slider resizes the diagram, by keys or by pointing, and has a way back", async () => {
  const view = await editor.fit("sides.csv", "y");
  await click("2 leaves");
  const slider = view.getByRole("slider", { name: "Leaves" });
  await slider.press("ArrowLeft");
  await status("1 leaf (your size)");
  await expect.poll(() => view.locator("g.node").count()).toBe(1);
  await slider.press("ArrowRight");
  await status("2 leaves · depth 1");
  // Keys that come faster than trees are all counted.
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowLeft"])
    await editor.page.keyboard.press(key);
  await status("1 leaf (your size)");
  await slider.press("End");
  await status(/\d\d leaves \(your size\)/);
  await click("Back to the chosen 2 leaves");
  await status("2 leaves · depth 1");

  await region("Size").locator(".pad").click();
  await status("your size");
  await slider.press("Escape");
  await region("Size").waitFor({ state: "detached" });
  await openTab("Score");
  await shows("Verdict", "You picked this size with the validated scores in view");
  await view.getByLabel("Criterion", { exact: true }).selectOption("entropy");
  // The picked size is dropped before the refit ends, and an edit that came while the tab closed would ask to be saved.
  await view.locator("main[aria-busy=false]").waitFor();
  await shows("Size", "Chosen by validated Brier skill");
});

test("the slider takes up the new sizes when its file changes", async () => {
  const view = await editor.fit("changing.csv", "y");
  await click("2 leaves");
  await shows("Size", "2 leaves validated accuracy 85%");
  await view.getByRole("slider", { name: "Leaves" }).press("ArrowLeft");
  await status("1 leaf (your size)");
  await click("Back to the chosen 2 leaves");
  await status("2 leaves · depth 1");
  await writeFile(join(editor.workspace, "changing.csv"), csvOf({ noise, y: noise.map((n) => "abc"[(n / 334) | 0]) }));
  await status("3 leaves");
  await shows("Size", "3 leaves validated accuracy");
});

test("a steered tree has only training figures, until another target drops its steering", async () => {
  const view = await editor.fit("sides.csv", "y");
  await view.locator("g.node").first().click();
  await click("Make it a leaf");
  await status("1 leaf");
  await openTab("Score");
  await shows("Verdict", "Not validated: you steered this tree");
  await shows("Verdict", "Before steering: validated accuracy 85%");
  await shows("Verdict", "Training accuracy 55%");
  await shows("Size", "2 leaves before steering");
  await view.getByLabel("Target", { exact: true }).selectOption("side");
  await shows("Verdict", "Validated accuracy 85% baseline 50%");
});

test("a leak is left out, and if it is used anyway every score comes with a warning", async () => {
  const view = await editor.fit("leak.csv", "y");
  await view.getByText("Left out after as a leak").waitFor();
  await click("Use after anyway");
  const warning = view.getByText(/after may give y away.*Without it: validated accuracy 85%/);
  for (const tab of ["Segments", "Compare", "Tree", "Score"]) {
    await openTab(tab);
    await warning.filter({ visible: true }).waitFor();
  }
  await shows("Verdict", "too good to be true");
  await shows("Verdict", "Validated accuracy 100%");
  await click("Refit without after");
  await shows("Verdict", "Validated accuracy 85%");
});

test("repeated people are held out whole, until one click or an option says otherwise", async () => {
  await score("visits.csv");
  await shows("Verdict", "without any row of the same customer_id");
  await shows("Verdict", "On random folds: validated accuracy");
  await openTab("Segments");
  await editor.view.getByRole("table", { name: "Segments" }).waitFor();
  const notes = editor.view.getByRole("group", { name: "Notes" }).filter({ visible: true });
  expect(await notes.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight)).toBe(0);
  await openTab("Score");
  await click("Hold out random rows instead");
  await shows("Verdict", "by a tree grown without it");

  await click("Options");
  await editor.view.getByLabel("Hold out").selectOption("Whole groups");
  await editor.view.getByLabel("Group column").selectOption("surname");
  await shows("Verdict", "without any row of the same surname");
});

test("a table of identifiers has a way forward, and errors name fields by their labels", async () => {
  await editor.chooseFit("ids.csv");
  await editor.pick("y");
  await click("Use id anyway");
  const { view } = editor;
  await view.locator("g.node", { hasText: "≤ 100.5" }).waitFor();
  await view.getByLabel("Max depth").fill("-1");
  await view.getByLabel("Max depth").press("Enter");
  await expect
    .poll(textOf(view.getByRole("alert")))
    .toMatch(/^\W*Max depth must be a whole number of at least 0\.\W*$/);
});

test("a note on reading has its remedy beside the tree", async () => {
  const view = await editor.fit("days.csv", "y");
  await click("Hold out random rows instead");
  await status("24 leaves");
  const remedy = view.getByRole("group", { name: "Notes" }).getByRole("button", { name: "Make this change" });
  await remedy.click();
  await status(" 2 leaves");
});

test("stability is worked out on request, for the node that was asked about", async () => {
  const view = await editor.fit("sides.csv", "y");
  await view.locator("g.node").first().click();
  await click("Test this split");
  await shows("Stability", "This split holds up");
  await shows("Stability", "side in 100 of 100 resamples");
  // Gini falls from 0.495 to the mean of 0.18 and 0.32.
  await shows("Stability", "against 0.245 in training");
  await view.locator("g.node").last().click();
  await region("Stability").waitFor({ state: "detached" });
});
