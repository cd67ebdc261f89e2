import { greatest, max, maxIndex, median, rollup, sum } from "d3-array";
import type { Steps } from "../../runtime/steps";
import type { Column } from "../../table/table";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import { cellsAt, cellsOf, type ClassValues, type TrainingSet } from "../../tree/training-set";
import { hasValue } from "../fit/target";
import { drawRows, fromEachClass } from "../row-sample";

const PLACEHOLDER = /^(none|n\/?a|not applicable|no reason|unknown|active|-+)$/i;
const SCREENED_ROWS = 200;
const CONFIRMED_ROWS = 20_000;
/** The share of rows that may break a pattern, as typing errors do. */
const SLIPS = 0.005;
const FEWEST_ROWS = 10;
/** This many different targets are not in a column's order by luck. */
const MANY_TARGETS = 30;
/** The share of a column's filled cells that must be of one class. Strays weigh more beside a rare class, so less will do if nearly all of it is filled in. */
const ONE_CLASS = { usual: 0.95, covering: 0.8 };
/** A blank must be common enough in the other classes, and rare enough in this one, to tell them apart. */
const FILLED = { others: 0.05, blank: 0.25, placeholder: 0.9 };

/** The columns that only say again what the target says, each with the reason for thinking so. */
export function* findRestatements(set: TrainingSet, columns: Column[], target: string): Steps<Map<Column, string>> {
  const { outcome } = set;
  const reasonFor = (column: Column, rows: Int32Array): string | undefined =>
    outcome.task === "regression"
      ? followsNumber(column, rows, outcome.values, target)
      : (marksClass(column, rows, outcome, target) ?? recodes(column, rows, outcome.labels, target));
  const sample = (limit: number): Int32Array => {
    const rows = drawRows(set.rows, limit, randomSource(0, 6));
    if (outcome.task === "classification") return rows;
    const sorter = new Sorter();
    sorter.sortRows(outcome.values, rows);
    return cellsAt(rows, sorter.ids.subarray(0, rows.length));
  };
  const screened =
    outcome.task === "regression"
      ? sample(SCREENED_ROWS)
      : fromEachClass(set.rows, outcome, Math.max(FEWEST_ROWS, SCREENED_ROWS / outcome.classes.length));
  const found = new Map<Column, string>();
  for (const [index, column] of columns.entries()) {
    const reason =
      reasonFor(column, screened) &&
      reasonFor(column, outcome.task === "regression" ? sample(CONFIRMED_ROWS) : set.rows);
    if (reason) found.set(column, reason);
    if (reason || index % 100 === 99) yield;
  }
  return found;
}

/** One value for each class. Text may have one more, as a status does. */
function recodes(column: Column, rows: Int32Array, labels: Int32Array, target: string): string | undefined {
  const cells = cellsOf(column);
  const byValue = new Map<number, Map<number, number>>();
  const classes = new Set<number>();
  for (const row of rows) {
    const counts = byValue.get(cells[row]) ?? new Map<number, number>();
    if (counts.size === 0 && byValue.set(cells[row], counts).size > rows.length / 4) return undefined;
    counts.set(labels[row], (counts.get(labels[row]) ?? 0) + 1);
    classes.add(labels[row]);
    // A number with more values than that measures something.
    if (column.type !== "category" && byValue.size > classes.size + 3) return undefined;
  }
  const slips = rows.length - sum(byValue.values(), (counts) => max(counts.values()));
  const leading = new Set([...byValue.values()].map((counts) => greatest(counts, ([, count]) => count)![0]));
  const mostValues = classes.size + (column.type === "category" ? 1 : 0) + +(column.missing > 0);
  const isRecoding = byValue.size <= mostValues && leading.size === classes.size && slips <= 2 * SLIPS * rows.length;
  if (!isRecoding) return undefined;
  // With a rare class, a column that is nearly always right may still be wrong about most of that class.
  const rarest = Math.min(...[...classes].map((label) => sum(byValue.values(), (counts) => counts.get(label))));
  return slips <= 0.05 * rarest ? `it is ${target} under other names` : undefined;
}

/** Filled in for one class and hardly ever for another. A zero or a word such as "none" may stand for the blank. */
function marksClass(
  column: Column,
  rows: Int32Array,
  { classes, labels }: ClassValues,
  target: string,
): string | undefined {
  const cells = cellsOf(column);
  const reasonFor = (isFilled: (row: number) => boolean, leastShare: number, state: string): string | undefined => {
    const [all, filled] = [new Int32Array(classes.length), new Int32Array(classes.length)];
    const values = new Set<number>();
    for (const row of rows) {
      all[labels[row]]++;
      if (!isFilled(row)) continue;
      filled[labels[row]]++;
      if (values.size < 3) values.add(cells[row]);
    }
    const label = maxIndex(filled);
    const share = filled[label] / all[label];
    const otherShare = (sum(filled) - filled[label]) / (rows.length - all[label]);
    const purity = ONE_CLASS[share >= FILLED.placeholder ? "covering" : "usual"];
    const isOneClass = filled[label] >= Math.max(FEWEST_ROWS, purity * sum(filled));
    const isVaried = leastShare === FILLED.blank || values.size >= 3;
    if (!(isOneClass && isVaried && share >= leastShare && otherShare <= FILLED.others * share)) return undefined;
    return `it is ${state} almost only where ${target} is ${classes[label]}`;
  };
  if (column.missing > 0) {
    const reason = reasonFor((row) => hasValue(column, row), FILLED.blank, "filled in");
    if (reason) return reason;
  }
  const blank = column.type === "category" ? column.levels.findIndex((level) => PLACEHOLDER.test(level)) : 0;
  if (blank < 0 || classes.length > 2) return undefined;
  const state = `other than ${column.type === "category" ? `"${column.levels[blank]}"` : 0}`;
  return reasonFor((row) => hasValue(column, row) && cells[row] !== blank, FILLED.placeholder, state);
}

/**
 * A number that only rises or only falls with the target, or categories that are bands of it.
 * @param rows Ascending by target.
 */
function followsNumber(column: Column, rows: Int32Array, targets: Float64Array, target: string): string | undefined {
  const cells = cellsOf(column);
  const present = rows.filter((row) => hasValue(column, row));
  if (present.length < Math.max(FEWEST_ROWS, rows.length / 2)) return undefined;
  const distinct = [targets[present[0]]];
  /** Positions in `distinct` at which the column changes. */
  const changes: number[] = [];
  let [rises, splitTies] = [0, 0];
  for (let i = 1; i < present.length; i++) {
    const [row, previous] = [present[i], present[i - 1]];
    const isTie = targets[row] === targets[previous];
    if (!isTie) distinct.push(targets[row]);
    if (cells[row] === cells[previous]) continue;
    if (isTie) splitTies++;
    else {
      changes.push(distinct.length - 1);
      rises += +(cells[row] > cells[previous]);
    }
  }
  const isNumber = column.type !== "category";
  const falls = changes.length - rises;
  if (isNumber && Math.min(rises, falls) > 4 * SLIPS * changes.length) return undefined;
  const counts = rollup(
    present,
    ({ length }) => length,
    (row) => cells[row],
  );
  // A column that nearly always has one value changes seldom, whatever the target.
  const telling = present.length - max(counts.values())!;
  if (changes.length === 0 || telling < FEWEST_ROWS || !meetWithoutGaps(changes, distinct)) return undefined;
  // A flag that only marks a few rows at the lowest target, as closed days have no sales, is their cause.
  if (changes.at(-1) === 1 && targets[present[Math.floor(present.length / 10)]] > distinct[0]) return undefined;
  // A target that was rounded afterwards may have ties that its transform has not.
  if (splitTies > 4 * SLIPS * telling && !(isNumber && changes.length >= MANY_TARGETS)) return undefined;
  if (isNumber) return `it only ${rises > falls ? "rises" : "falls"} as ${target} rises`;
  const areBands = counts.size <= present.length / 4 && changes.length < counts.size + 2 * SLIPS * telling;
  return areBands ? `its categories are bands of ${target}` : undefined;
}

/** Bands that were cut from a target touch. Plans with well separated prices do not: they are the prices' cause. */
function meetWithoutGaps(changes: number[], targets: number[]): boolean {
  const shareOfSpan = (at: number): number =>
    (targets[at] - targets[at - 1]) / (targets[Math.min(at + 4, targets.length - 1)] - targets[Math.max(0, at - 5)]);
  return median(changes, shareOfSpan)! <= 0.5;
}
