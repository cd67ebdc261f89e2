import { bisectLeft, sum } from "d3-array";
import type { Criterion, ScaleTable } from "./criterion";
import { variance } from "./variance";

/** Among more values than this, those with scores closer than the step share a straight line, which is quicker to search. */
const THINNING = { values: 1000, step: 0.01 };

/**
 * Each target's score is the log odds of its percentile, with half of its equals counted as below it. Percentiles alone
 * would crowd the highest values together, and those are often the ones that matter.
 */
function scoreTable(targets: Float64Array, weights?: Float64Array): ScaleTable {
  const distinct = targets.toSorted().filter((value, index, sorted) => value !== sorted[index - 1]);
  const sizes = new Float64Array(distinct.length);
  targets.forEach((target, row) => (sizes[bisectLeft(distinct, target)] += weights?.[row] ?? 1));
  const table: ScaleTable = { values: [], scores: [] };
  const total = sum(sizes);
  const step = distinct.length > THINNING.values ? THINNING.step : 0;
  let below = 0;
  for (const [index, size] of sizes.entries()) {
    const score = Math.log((below + size / 2) / (Math.max(0, total - below - size) + size / 2));
    below += size;
    if (score <= (table.scores.at(-1) ?? -Infinity) + step && index < sizes.length - 1) continue;
    table.values.push(distinct[index]);
    table.scores.push(score);
  }
  return table;
}

/** Follows straight lines between the points, and stays level beyond them. */
function interpolate(xs: number[], ys: number[], x: number): number {
  const next = Math.min(bisectLeft(xs, x), xs.length - 1);
  if (next === 0 || xs[next] <= x) return ys[next];
  return ys[next - 1] + ((x - xs[next - 1]) / (xs[next] - xs[next - 1])) * (ys[next] - ys[next - 1]);
}

function rankOn(table: ScaleTable): Criterion {
  const scoreOf = (target: number): number => interpolate(table.values, table.scores, target);
  return {
    ...variance,
    name: "rank",
    label: "Rank",
    summary: "For a long tail with zeros or negative values: only their order counts. Leaves give a typical value.",
    impurityName: "variance of rank scores",
    scale: { table, tabulate: scoreTable, on: rankOn },
    regression: {
      transform: scoreOf,
      // Rounding drops the noise of going there and back, so a leaf of equal values predicts that value.
      prediction: (mean) => Number(interpolate(table.scores, table.values, mean).toPrecision(13)),
      impurity: (node) => node.variance,
      loss: (actual, predicted, scale) => ((scoreOf(actual) - scoreOf(predicted)) / scale) ** 2,
    },
  };
}

/** Variance on a scale that follows the targets' order, so a mistyped value counts only as the highest or lowest. */
export const rank: Criterion = rankOn({ values: [], scores: [] });
