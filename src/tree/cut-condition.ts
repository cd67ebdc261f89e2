import type { Condition } from "../model/condition";
import { MISSING_CODE, type CategoryColumn, type Column } from "../table/table";
import type { Cut } from "./search/contest";
import { POSITION } from "./search/entries";
import type { NodeSample } from "./search/node-sample";
import { thresholdBetween } from "./threshold";

/** Words a cut of the node that the sample holds as a condition. Call `settleDefaults` once its children's sizes are known. */
export function conditionOf(cut: Cut, sample: NodeSample): Condition {
  const column = sample.set.features[cut.feature];
  if (column.type === "category") return groupsCondition(column, cut.groups!);
  if (cut.low === Infinity) return missingOrNot(column);
  const { values } = column;
  let { low, high } = cut;
  if (cut.between === "bins") [low, high] = neighbours(low, values, sample);
  if (cut.between === "entries") {
    low = values[sample.rows[sample.start + (low & POSITION)]];
    high = values[sample.rows[sample.start + (high & POSITION)]];
  }
  return {
    column: column.name,
    threshold: sample.set.valuesAreThresholds ? low : thresholdBetween(low, high, column.format),
    missing: cut.missingLeft ? 0 : 1,
    sawMissing: cut.missingLeft !== undefined,
  };
}

export function missingOrNot(column: Column): Condition {
  return { column: column.name, missing: 0, sawMissing: true };
}

/** The shorter list of categories comes first, since the node's question names it. Missing values alone come last. */
export function groupsCondition(column: CategoryColumn, codeGroups: number[][]): Condition {
  const children = codeGroups.map((codes) => ({
    codes: codes.filter((code) => code !== MISSING_CODE),
    takesMissing: codes.includes(MISSING_CODE),
  }));
  if (children.length === 2 && children.some(({ codes }) => codes.length === 0)) return missingOrNot(column);
  children.sort((a, b) => (a.codes.length || 2) - (b.codes.length || 2) || a.codes[0] - b.codes[0]);
  const missing = children.findIndex(({ takesMissing }) => takesMissing);
  const groups = children.map(({ codes }) => codes.map((code) => column.levels[code]));
  return { column: column.name, groups, missing: Math.max(0, missing), sawMissing: missing >= 0, unseen: 0 };
}

/** Sends what the node never saw to its largest child, the first if there are several. */
export function settleDefaults(condition: Condition, childSizes: number[]): void {
  const largest = indexOfLargest(childSizes);
  if (!condition.sawMissing) condition.missing = largest;
  if (condition.groups) condition.unseen = largest;
}

/** The first of the largest weights, taking those that differ only by rounding as equal. */
export function indexOfLargest(weights: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 1; i < weights.length; i++) if (weights[i] > weights[largest] * (1 + 1e-11)) largest = i;
  return largest;
}

/** The node's closest values on each side of a cut that lies just above `edge`. */
function neighbours(edge: number, values: Float64Array, { rows, start, count }: NodeSample): [number, number] {
  const found: [number, number] = [-Infinity, Infinity];
  for (let i = start, low = -Infinity, high = Infinity; i < start + count; i++) {
    const value = values[rows[i]];
    // One test that is rarely true, instead of two that cannot be predicted.
    if ((+(value > low) & +(value < high)) === 0) continue;
    if (value <= edge) found[0] = low = value;
    else found[1] = high = value;
  }
  return found;
}
