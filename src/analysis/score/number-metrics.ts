import { sum } from "d3-array";
import type { Figure, NumberReport } from "../../protocol/score";
import type { Steps } from "../../runtime/steps";
import type { LeafGroups } from "./leaf-groups";

const MOST_POINTS = 1500;

export function* measureNumbers(
  parts: LeafGroups[],
  values: Float64Array,
  weights?: Float64Array,
): Steps<NumberReport> {
  const rowCount = sum(parts, ({ groups }) => sum(groups, ({ rows }) => rows.length));
  const stride = Math.max(1, rowCount / MOST_POINTS);
  const points: NumberReport["points"] = [];
  const squares = { tree: 0, baseline: 0 };
  const distances = { tree: 0, baseline: 0 };
  // A running mean and sum of squares about it, which survive a huge offset.
  let [seen, total, mean, spread] = [0, 0, 0, 0];
  for (const { root, groups } of parts) {
    const guess = root.prediction as number;
    for (const { leaf, rows } of groups) {
      const predicted = leaf.prediction as number;
      for (const row of rows) {
        const [actual, weight] = [values[row], weights?.[row] ?? 1];
        squares.tree += weight * (actual - predicted) ** 2;
        squares.baseline += weight * (actual - guess) ** 2;
        distances.tree += weight * Math.abs(actual - predicted);
        distances.baseline += weight * Math.abs(actual - guess);
        const step = actual - mean;
        total += weight;
        mean += step * (weight / total);
        spread += weight * step * (actual - mean);
        if (seen++ >= points.length * stride) points.push([actual, predicted]);
      }
      yield;
    }
  }
  const both = ({ tree, baseline }: Figure, finish: (amount: number) => number): Figure => ({
    tree: finish(tree),
    baseline: finish(baseline),
  });
  return {
    task: "regression",
    rows: rowCount,
    weighted: weights !== undefined,
    r2: both(squares, (amount) => (spread > 0 ? 1 - amount / spread : 0)),
    rmse: both(squares, (amount) => Math.sqrt(amount / total)),
    mae: both(distances, (amount) => amount / total),
    points,
  };
}
