import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SAMPLES } from "../../../src/extension/commands/samples";
import { defaultPanes } from "../../../src/wording/panes";
import { fitText } from "../fit-text";
import { compareText } from "./compare-text";

/** What a sample opens with. */
async function open(file) {
  const { recipe } = SAMPLES.find((sample) => sample.file === file);
  const text = readFileSync(`media/samples/${file}`, "utf8");
  const tree = await fitText(text, recipe);
  return { tree, text, recipe, ...(await compareText(text, recipe, defaultPanes(tree))) };
}

test("every table in the folder is offered", () => {
  expect(SAMPLES.map(({ file }) => file).sort()).toEqual(readdirSync("media/samples").sort());
});

test("the eight rows are cut at 4.5, with the worked gain", async () => {
  const [root] = (await open("eight-rows.csv")).tree.nodes;
  expect(root.split.threshold).toBe(4.5);
  expect(root.gain).toBeCloseTo(0.548795, 6);
});

test("the regression example goes from variance 25.25 to 5", async () => {
  const { tree, trees } = await open("regression.csv");
  expect([tree.nodes[0].impurity, tree.nodes[0].weightedChildImpurity]).toEqual([25.25, 5]);
  expect(trees.map(({ label }) => label)).toEqual(["Variance", "Newton"]);
});

test("error ties A and B, which Gini and entropy tell apart by the worked gains", async () => {
  const { decisions, text, recipe } = await open("error-tie.csv");
  expect(decisions[0].reason).toBe(
    "Error ties these two splits and takes the earlier column, A; Gini prefers “B is right”.",
  );

  const panes = ["error", "gini", "entropy"].map((criterion) => ({ criterion }));
  const [{ choices }] = (await compareText(text, recipe, panes)).decisions;
  expect(choices.map(({ chosenBy }) => chosenBy)).toEqual([[0], [1, 2]]);
  expect(choices.map(({ marks }) => marks.map(({ gain, rank, tied }) => `${gain.toFixed(6)} ${rank} ${tied}`))).toEqual(
    [
      ["0.250000 1 true", "0.125000 2 false", "0.188722 2 false"],
      ["0.250000 1 true", "0.166667 1 false", "0.311278 1 false"],
    ],
  );
});

test("Gini solves XOR, and error gives up", async () => {
  const { trees, decisions, rowsChanged } = await open("xor.csv");
  expect(trees.map(({ summary }) => [summary.criterion, summary.leaves, summary.trainingScore])).toEqual([
    ["error", 1, 0.5],
    ["gini", 4, 1],
  ]);
  expect(rowsChanged).toBe(20);
  expect(decisions[0].reason).toMatch(
    /^Error stops here, finding no split that gains anything: .* keep the same majority; Gini .*gains nothing/,
  );
});

test("plain gain falls for the noise column, and gain ratio does not", async () => {
  const { trees, decisions } = await open("noise-column.csv");
  expect(trees.map(({ label, topNodes }) => [label, topNodes[0].split.column])).toEqual([
    ["Gain ratio", "homework"],
    ["Entropy", "desk"],
  ]);
  // 32 equal parts are 5 bits, and 2 are 1.
  expect(decisions[0].reason).toMatch(
    /^Gain ratio marks down “desk, 32 ways” for its split information, 5 bits against 1;/,
  );
});

test("the churn tree beats guessing, leaves the identifier out, and is compared by gini and entropy", async () => {
  const { tree, trees } = await open("churn.csv");
  expect(tree.validation.verdict).toBe("better");
  expect(tree.columns.find(({ name }) => name === "customer_id").role).toBe("identifier");
  expect(trees.map(({ label }) => label)).toEqual(["Gini", "Entropy"]);
});
