import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { planFit } from "../../../src/analysis/fit/plan";
import { runNow } from "../../../src/runtime/steps";
import { GrowContext, prepareSearchData } from "../../../src/tree/grow/grow-context";
import { Grower } from "../../../src/tree/grow/grower";
import { trimmingCosts } from "../../../src/tree/grow/node-budget";
import { unpackNodes } from "../../../src/tree/grow/unpack-tree";
import { prune, pruningCosts } from "../../../src/tree/prune";
import { randomData, recipeFor, tableOf } from "../tables";

test.each([
  [0, {}],
  [5, {}],
  [5, { multiway: true, classWeight: "balanced" }],
])("a trimmed tree is the whole one, pruned to its budget: %i classes, %o", (classes, recipe) => {
  const data = randomData({ seed: 3, rows: 400, classes, kinds: ["normal", "many levels", "integers"], missing: 0.1 });
  const { set, options } = runNow(planFit(tableOf(data), recipeFor(data, recipe)));
  const grower = new Grower(new GrowContext(set, options, runNow(prepareSearchData(set, options))), options);
  const { packed } = runNow(grower.grow({ start: 0, end: 400, depth: 0, inherited: undefined }));
  const unpack = (most) => runNow(unpackNodes({ packed, subBranches: [] }, set, options.criterion, most));
  const whole = unpack(Infinity);
  const costs = pruningCosts(whole);
  for (const most of [1, 20, 100, whole.length - 1]) {
    const trimmed = unpack(most);
    const alpha = trimmingCosts.get(trimmed);
    expect(trimmed).toEqual(prune(whole, costs, alpha));
    expect(trimmed.length).toBeLessThanOrEqual(most);
    expect(prune(whole, costs, alpha * 0.999).length).toBeGreaterThan(most);
  }
});

test("a default fit of 1,000 classes finds them, and holds a bounded number of class counts", () => {
  const random = randomLcg(1);
  const a = range(20_000).map(random);
  const y = a.map((value) => `k${Math.floor(1000 * (random() < 0.5 ? value : random()))}`);
  const { tree, sizing } = runNow(fitTree(tableOf({ a, y }), { target: "y", minSamplesLeaf: 1 }));
  expect(tree.validation.score).toBeGreaterThan(0.4);
  // Untrimmed, each has over 14,000 nodes.
  for (const { nodes } of sizing.validation.folds) expect(nodes.length).toBeLessThan(12_000);
});
