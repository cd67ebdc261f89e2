import { mean, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { planFit } from "../../../src/analysis/fit/plan";
import { mergeNodes } from "../../../src/analysis/inspect/merge-nodes";
import { runNow } from "../../../src/runtime/steps";
import { variance } from "../../../src/tree/criteria/variance";
import { growTree } from "../../../src/tree/grow/grow";
import { randomData, recipeFor, tableOf } from "../tables";

// Two criteria that the product does not have, to show that one object is all that a new one takes.
const xLogRatio = (x, base) => (x > 0 ? x * Math.log(x / base) : 0);
const onLogScale = {
  ...variance,
  regression: {
    ...variance.regression,
    transform: Math.log,
    prediction: Math.exp,
    loss: (actual, predicted, scale) => (Math.log(actual / predicted) / scale) ** 2,
  },
};
const byDeviance = {
  ...variance,
  regression: {
    prediction: (average) => average,
    impurity: (node) => node.meanOf((target) => xLogRatio(target, node.mean)),
    loss: (actual, predicted, scale) => (xLogRatio(actual, predicted) - actual + predicted) / scale ** 2,
  },
  scorer: (node) => ({
    tally: (_sum, _before, after) => after,
    score: (sum, weight) => xLogRatio(sum * node.unit + node.centre * weight, node.centre * weight) / node.unit ** 2,
    magnitude: (weight) => (node.centre * weight) / node.unit ** 2,
  }),
};

describe.each([
  ["a transformed target", onLogScale, (ys) => Math.exp(mean(ys, Math.log)), (y, at) => Math.log(y / at) ** 2],
  ["another impurity", byDeviance, mean, xLogRatio],
])("a criterion with %s", (_, criterion, predict, term) => {
  const impurity = (ys, at = predict(ys)) => mean(ys, (y) => term(y, at));
  const drawn = randomData({ seed: 5, rows: 200, classes: 0, kinds: ["normal"], missing: 0 });
  const data = { x0: drawn.x0, y: drawn.x0.map((x, row) => 40 * Math.exp(x + Math.sin(row))) };
  const plan = runNow(planFit(tableOf(data), recipeFor(data, { maxDepth: 1 })));
  plan.options.criterion = criterion;

  test.each([Infinity, 10])("finds the best cut, with bins above %d rows", (smallNodeRows) => {
    const [root, left, right] = runNow(growTree(plan.set, { ...plan.options, tuning: { smallNodeRows } }));
    const ys = range(200)
      .sort((a, b) => data.x0[a] - data.x0[b])
      .map((row) => data.y[row]);
    const childImpurity = (cut) => (cut * impurity(ys.slice(0, cut)) + (200 - cut) * impurity(ys.slice(cut))) / 200;
    expect(root.impurity).toBeCloseTo(impurity(ys), 9);
    expect(root.weightedChildImpurity).toBeCloseTo(Math.min(...range(1, 200).map(childImpurity)), 9);
    expect(left.prediction).toBeCloseTo(predict(ys.slice(0, left.rows)), 9);
    expect(mergeNodes(left, right, plan)).toMatchObject({
      prediction: expect.closeTo(predict(ys), 9),
      impurity: expect.closeTo(impurity(ys), 9),
    });
  });
});
