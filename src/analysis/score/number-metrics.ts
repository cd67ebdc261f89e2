import { quantile, sum } from "d3-array";
import type { TreeNode } from "../../model/tree";
import type { ValidatedScore } from "../../model/validation";
import type { Figure, NumberReport } from "../../protocol/score";
import type { Steps } from "../../runtime/steps";
import { halfDeviance } from "../../tree/criteria/poisson";
import type { LeafGroups } from "./report-parts";

const MOST_POINTS = 1500;
/** A prediction counts as at least this share of the mean, or one count in a leaf of zeros would have infinite deviance. */
export const LEAST_RATE = 1e-3;

const meanOf = (root: TreeNode): number => root.moments?.mean ?? (root.prediction as number);

/** The baseline guesses the training rows' mean or, for the absolute errors, `median` or else what the root predicts. */
export function* measureNumbers(
  parts: LeafGroups[],
  values: Float64Array,
  weights?: Float64Array,
  { shape, median }: Pick<ValidatedScore, "shape" | "median"> = {},
): Steps<NumberReport> {
  const rowCount = sum(parts, ({ groups }) => sum(groups, ({ rows }) => rows.length));
  const stride = Math.max(1, rowCount / MOST_POINTS);
  const points: NumberReport["points"] = [];
  const [squares, distances, deviances] = [0, 1, 2].map((): Figure => ({ tree: 0, baseline: 0 }));
  const [misses, guessMisses, rowWeights] = [0, 1, 2].map(() => new Float64Array(rowCount));
  let seen = 0;
  for (const { root, groups } of parts) {
    const [guess, mean] = [median ?? (root.prediction as number), meanOf(root)];
    for (const { leaf, rows } of groups) {
      const predicted = leaf.prediction as number;
      for (const row of rows) {
        const actual = values[row];
        const weight = (rowWeights[seen] = weights?.[row] ?? 1);
        squares.tree += weight * (actual - predicted) ** 2;
        squares.baseline += weight * (actual - mean) ** 2;
        distances.tree += weight * (misses[seen] = Math.abs(actual - predicted));
        distances.baseline += weight * (guessMisses[seen] = Math.abs(actual - guess));
        if (shape === "counts" && mean > 0) {
          deviances.tree += weight * halfDeviance(actual, Math.max(predicted, LEAST_RATE * mean));
          deviances.baseline += weight * halfDeviance(actual, mean);
        }
        if (seen++ >= points.length * stride) points.push([actual, predicted]);
      }
      yield;
    }
  }
  const total = sum(rowWeights);
  const both = ({ tree, baseline }: Figure, finish: (amount: number) => number): Figure => ({
    tree: finish(tree),
    baseline: finish(baseline),
  });
  const explained = ({ tree, baseline }: Figure): number => (baseline > 0 ? 1 - tree / baseline : 0);
  const middle = (errors: Float64Array): number => medianOf(errors, weights && rowWeights);
  return {
    task: "regression",
    rows: rowCount,
    weighted: weights !== undefined,
    r2: { tree: explained(squares), baseline: 0 },
    rmse: both(squares, (amount) => Math.sqrt(amount / total)),
    mae: both(distances, (amount) => amount / total),
    medianError: shape === "long-tail" ? { tree: middle(misses), baseline: middle(guessMisses) } : undefined,
    devianceExplained: shape === "counts" ? explained(deviances) : undefined,
    points,
  };
}

export function medianOf(values: Float64Array, weights?: Float64Array): number {
  if (!weights) return quantile(values, 0.5)!;
  const order = Int32Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
  let left = sum(weights) / 2;
  return values[order.find((index) => (left -= weights[index]) <= 0)!];
}
