import { bisectLeft, median, sum } from "d3-array";
import { distinctOf } from "../training-set";
import type { Criterion, ScaleTable } from "./criterion";
import { variance } from "./variance";

/** Among more values than this, only one in each step of score is kept, so that the table is quick to search. */
const THINNING = { values: 1000, step: 0.01 };

/**
 * Each target's score is the log odds of its percentile, with half of its equals counted as below it. Percentiles alone
 * would crowd the highest values together, and those are often the ones that matter.
 */
function scoreTable(targets: Float64Array, weights?: Float64Array): ScaleTable {
  const distinct = distinctOf(targets);
  const sizes = new Float64Array(distinct.length);
  targets.forEach((target, row) => (sizes[bisectLeft(distinct, target)] += weights?.[row] ?? 1));
  const table: ScaleTable = { values: [], scores: [], usualSize: median(distinct, Math.abs)! };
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

/**
 * Turns values into scores, or back. Between two values the scale bends towards the one of smaller size. On a straight
 * line, a score just past a common value would reach far towards a mistyped one.
 */
function convert({ values, scores, usualSize }: ScaleTable, x: number, toScore: boolean): number {
  const xs = toScore ? values : scores;
  const ys = toScore ? scores : values;
  const next = Math.min(bisectLeft(xs, x), xs.length - 1);
  if (next === 0 || xs[next] <= x) return ys[next];
  const ratio = (Math.abs(values[next]) + usualSize) / (Math.abs(values[next - 1]) + usualSize);
  const passed = (x - xs[next - 1]) * (toScore ? ratio : 1 / ratio);
  return ys[next - 1] + (passed / (passed + (xs[next] - x))) * (ys[next] - ys[next - 1]);
}

function rankOn(table: ScaleTable): Criterion {
  const scoreOf = (target: number): number => convert(table, target, true);
  return {
    ...variance,
    name: "rank",
    label: "Rank",
    summary: "For a long tail with zeros or negative values: only their order counts. Leaves give a typical value.",
    impurityName: "variance of rank scores",
    scale: { table, tabulate: scoreTable, on: rankOn },
    regression: {
      // This rules out dates, whose impurities are shown in units of time.
      domain: { allows: (target) => target > -Infinity, name: "plain numbers" },
      transform: scoreOf,
      prediction: (mean) => convert(table, mean, false),
      impurity: (node) => node.variance,
      loss: (actual, predicted, scale) => ((scoreOf(actual) - scoreOf(predicted)) / scale) ** 2,
    },
  };
}

/** Variance on a scale that follows the targets' order, so a mistyped value counts only as the highest or lowest. */
export const rank: Criterion = rankOn({ values: [], scores: [], usualSize: 0 });
