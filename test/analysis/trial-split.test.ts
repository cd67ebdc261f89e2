import { expect, test } from "vitest";
import { planFit } from "../../src/analysis/fit/plan";
import { SplitTrials } from "../../src/analysis/trial-split";
import { runNow } from "../../src/runtime/steps";
import { grow, randomData, recipeFor, repeat, rowsByNode, tableOf } from "../tree/tables";

const planFor = (data, recipe) => runNow(planFit(tableOf(data), recipeFor(data, recipe)));
const cutAt = (threshold) => ({ column: "x", threshold, missing: 0, sawMissing: false });

test("gives every cut of the eight rows its worked gain, and an empty side none", () => {
  const { set, options } = planFor({ x: [1, 2, 3, 4, 5, 6, 7, 8], y: [..."AABABBBB"] }, { criterion: "entropy" });
  const trials = new SplitTrials(set, set.rows, options);
  [0.199204, 0.466917, 0.158868, 0.548795, 0.34759, 0.204434, 0.092359].forEach((gain, index) =>
    expect(trials.score(cutAt(index + 1.5)).node.gain).toBeCloseTo(gain, 6),
  );
  const { node, children } = trials.score(cutAt(9));
  expect([node.gain, children[1].classCounts]).toEqual([0, [0, 0]]);
});

test("a gain that is only rounding is exactly zero", () => {
  const y = repeat(["A", 1], ["B", 6], ["A", 2], ["B", 12]);
  const { set, options } = planFor({ x: repeat([0, 7], [1, 14]), y }, { criterion: "entropy" });
  expect(new SplitTrials(set, set.rows, options).score(cutAt(0.5)).node.gain).toBe(0);
});

test.each([
  ["gini", 3],
  ["gain-ratio", 3],
  ["variance", 0],
  ["newton", 0],
  ["newton", 2],
])("a tree's own splits get the tree's figures under %s", (criterion, classes) => {
  const kinds = ["normal", "many levels"];
  const data = randomData({ seed: 0.3, rows: 200, classes, kinds, missing: 0.1, weighted: true });
  const recipe = { criterion, maxDepth: 3, multiway: true };
  const { set, options } = planFor(data, recipe);
  const tree = grow(data, recipe);
  expect(tree.leaves).toBeGreaterThan(3);
  rowsByNode(tree, data).forEach((rows, id) => {
    const { split, weightedGain, children } = tree.nodes[id];
    if (!split) return;
    const trial = new SplitTrials(set, Int32Array.from(rows), options).score(split);
    expect(trial.node.weightedGain).toBeCloseTo(weightedGain, 10);
    expect(trial.children.map(({ rows }) => rows)).toEqual(children.map((child) => tree.nodes[child].rows));
  });
});
