import type { Condition } from "../../model/condition";
import type { NumericColumn } from "../../table/table";
import { conditionOf } from "../../tree/cut-condition";
import { Cut } from "../../tree/search/best-split-tracker";
import { Sorter } from "../../tree/search/sorter";
import { Sweep } from "../../tree/search/sweep";
import type { Splitter } from "../../tree/search/splitter";
import type { Steps } from "../../runtime/steps";
import { cellsAt } from "../../tree/training-set";
import type { Plan } from "../fit/plan";

/** The scores of a column's cuts with missing values on one side. */
export interface CurveSide {
  /** Undefined when the node has no missing value in the column. */
  missingLeft: boolean | undefined;
  /** At index i, the cut that follows the i-th row in order; -Infinity where there can be none. */
  scores: Float64Array;
}

/** Every cut of a numeric column at one node. */
export interface GainCurve {
  feature: number;
  /** The node's rows in the column's order, missing values last. */
  rows: Int32Array;
  /** The values that are not missing, ascending, as the file has them even when cuts keep to bin edges. */
  values: Float64Array;
  sides: CurveSide[];
  /** The score of "missing or not", when that is a candidate. */
  missingOrNot?: number;
}

export function* sweepColumn(plan: Plan, { sample, search }: Splitter, feature: number): Steps<GainCurve> {
  const { cuts, tracker } = search;
  const searched = plan.set.features[feature] as NumericColumn;
  const exact = (plan.set.exactFeatures?.[feature] ?? searched) as NumericColumn;
  const sorter = new Sorter();
  const values = sorter.sortRows(exact.values, sample.rows);
  const present = values.length;
  yield;
  const order = sorter.ids.subarray(0, sample.count);
  // In the whole table, a position is a row.
  const rows = sample.count === exact.values.length ? order : cellsAt(sample.rows, order);
  const edges = plan.set.valuesAreThresholds ? values.map((_, index) => searched.values[rows[index]]) : values;

  const missingRows = sample.count - present;
  const missing = new Float64Array(sample.total.length);
  for (const position of order.subarray(present)) sample.addTo(missing, 0, position);
  const sides: CurveSide[] = [];
  for (const missingLeft of missingRows > 0 ? [true, false] : [undefined]) {
    const sweep = new Sweep(cuts);
    const left = missingLeft ? missing : new Float64Array(missing.length);
    const count = sweep.run({ order, mask: -1 }, 0, Math.max(0, present - 1), left);
    const scores = sweep.scores.subarray(0, count);
    const leftAtFirst = missingLeft ? missingRows + 1 : 1;
    for (let index = 0; index < scores.length; index++) {
      if (edges[index] === edges[index + 1] || !tracker.allows(leftAtFirst + index)) scores[index] = -Infinity;
    }
    sides.push({ missingLeft, scores });
    yield;
  }
  return { feature, rows, values, sides, missingOrNot: tracker.allows(missingRows) ? cuts.ofCut(missing) : undefined };
}

/** The cut that follows the row at an index of the curve. Its defaults are not yet settled. */
export function conditionAt(
  { feature, rows }: GainCurve,
  { sample }: Splitter,
  index: number,
  side: CurveSide,
): Condition {
  const { values } = sample.set.features[feature] as NumericColumn;
  const cut = new Cut(feature);
  cut.low = values[rows[index]];
  cut.high = values[rows[index + 1]];
  cut.missingLeft = side.missingLeft;
  return conditionOf(cut, sample);
}
