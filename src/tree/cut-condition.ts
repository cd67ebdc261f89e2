import type { Condition } from "../model/condition";
import { MISSING_CODE, type CategoryColumn, type Column } from "../table/table";
import type { Cut } from "./search/best-split-tracker";
import { POSITION } from "./search/sorted/entries";
import type { NodeSample } from "./search/node-sample";
import { thresholdBetween } from "./search/threshold";

/** Turns a cut of the sample's node into a condition. Call `settleDefaults` once its children's sizes are known. */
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
  const threshold = sample.set.valuesAreThresholds ? low : thresholdBetween(low, high, column.format);
  return newCondition(column.name, threshold, undefined, cut.missingLeft ? 0 : 1, cut.missingLeft !== undefined);
}

/** Every kind has every field, so that the code that reads them is compiled once. */
export function newCondition(
  column: string,
  threshold: number | undefined,
  groups: string[][] | undefined,
  missing: number,
  sawMissing: boolean,
): Condition {
  return { column, threshold, groups, missing, sawMissing, unseen: groups && 0, ordered: undefined };
}

export function missingOrNot(column: Column): Condition {
  return newCondition(column.name, undefined, undefined, 0, true);
}

/** The shorter list of categories comes first, since the node's question names it. Missing values alone come last. */
export function groupsCondition(column: CategoryColumn, codeGroups: number[][]): Condition {
  // A group's codes ascend, so that for missing values comes first.
  const children = codeGroups.map((codes) => ({ codes, first: +(codes[0] === MISSING_CODE) }));
  if (children.length === 2 && children.some(({ codes, first }) => codes.length === first)) return missingOrNot(column);
  const lengthOf = ({ codes, first }: (typeof children)[number]): number =>
    column.order ? 0 : codes.length - first || 2;
  children.sort((a, b) => lengthOf(a) - lengthOf(b) || a.codes[a.first] - b.codes[b.first]);
  const missing = children.findIndex(({ first }) => first === 1);
  const groups: string[][] = [];
  for (const { codes, first } of children) {
    const levels: string[] = [];
    for (let i = first; i < codes.length; i++) levels.push(column.levels[codes[i]]);
    groups.push(levels);
  }
  return inOrder(newCondition(column.name, undefined, groups, Math.max(0, missing), missing >= 0), column);
}

/** If a split cuts its column's order in two, marks it so, and adds the categories that did not reach the node. */
export function inOrder(condition: Condition, column: Column): Condition {
  const order = column.type === "category" ? column.order : undefined;
  if (!order || condition.groups?.length !== 2) return condition;
  const [lower, upper] = condition.groups.map((levels) => levels.map((level) => order.indexOf(level)));
  const cut = Math.min(...upper);
  if (lower.length === 0 || upper.length === 0 || Math.max(...lower) > cut) return condition;
  return { ...condition, groups: [order.slice(0, cut), order.slice(cut)], ordered: true };
}

/** Sends missing values and categories that the node never saw to its largest child, the first if there are several. */
export function settleDefaults(condition: Condition, childSizes: number[]): void {
  const largest = indexOfLargest(childSizes);
  if (!condition.sawMissing) condition.missing = largest;
  if (condition.groups) condition.unseen = condition.ordered ? condition.missing : largest;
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
