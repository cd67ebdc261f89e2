import { greatest, range, shuffler, sum, variance } from "d3-array";
import { classShares, type TreeNode } from "../../model/tree";
import { InputError } from "../../protocol/errors";
import type { Steps } from "../../runtime/steps";
import type { Cells } from "../../runtime/thread-pool";
import type { Column, NumericColumn } from "../../table/table";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import { cellsAt, cellsOf, copyRows, targetsOf, type TrainingSet } from "../../tree/training-set";
import { wordsOf } from "../column-names";
import { firstDistinct, hasValue } from "../fit/target";
import { groupByLeaf } from "../score/leaf-groups";
import { Targets } from "./likeness";
import { quickTree } from "./quick-tree";

/** Numbers under these names count time without starting over, as a month or an hour would. */
const TIME_NAME = /^(year|yr|date|datetime|timestamp|period|fiscal year|unix time)$/;
/** Any of these says when, so it explains nothing about why neighbouring rows are alike. */
const WHEN_WORD = /^(year|yr|quarter|month|week|day|date|hour|time|timestamp|period|t)$/;
const BIRTH_WORD = /^(birth|birthday|birthdate|born|dob)$/;
const FEWEST_TIMES = 5;
/** The share of a column's changes that must go one way. A file sorted by shop and then by date has a few that do not. */
const ONE_WAY = 0.8;
const MOST_PAIRS = 1500;
/** The share of the target's variance that neighbouring rows must have in common, beyond what their columns explain. */
const LEAST_DRIFT = 0.1;
/** A target this smooth is a series even if its columns explain it, for they must drift with it, as prices do. */
const SMOOTH = 0.9;
/** A target that rises through more bands than these has a trend. */
const MOST_BANDS = 10;

/** The columns of dates or years that could say when a row was recorded. */
function timeColumns(columns: Column[]): NumericColumn[] {
  return columns.filter((column): column is NumericColumn => {
    if (column.type === "category" || column.format?.calendar === "time") return false;
    const words = wordsOf(column.name);
    return (
      (column.type === "date" ? !words.some((word) => BIRTH_WORD.test(word)) : TIME_NAME.test(words.join(" "))) &&
      column.missing <= 0.1 * column.values.length &&
      firstDistinct(column, FEWEST_TIMES).length >= FEWEST_TIMES
    );
  });
}

/** The column of dates or years that the file is sorted by, either way round. Of several, the best sorted. */
export function findTimeColumn({ rows }: TrainingSet, columns: Column[]): NumericColumn | undefined {
  const best = greatest(timeColumns(columns), ({ values }) => oneWayShare(values, rows));
  return best && oneWayShare(best.values, rows) >= ONE_WAY ? best : undefined;
}

/**
 * The dates of a series whose rows were shuffled, or sorted by something else. A steady effect of a date, as of the day
 * of hiring on pay, makes no series, so the date may explain what it can.
 */
export function* findShuffledTime(set: TrainingSet, columns: Column[]): Steps<Column | undefined> {
  for (const column of timeColumns(columns).filter(({ type }) => type === "date")) {
    const sorted = { ...set, rows: sortedByTime(column, shuffler(randomSource(0, 7))(set.rows.slice())) };
    if (serialLikeness(sorted) < LEAST_DRIFT) continue;
    if ((yield* unexplainedLikeness(sorted, set.features)) >= LEAST_DRIFT) return column;
  }
  return undefined;
}

function oneWayShare(cells: Cells, rows: Int32Array): number {
  let [rises, falls] = [0, 0];
  for (let i = 1; i < rows.length; i++) {
    rises += +(cells[rows[i]] > cells[rows[i - 1]]);
    falls += +(cells[rows[i]] < cells[rows[i - 1]]);
  }
  return Math.max(rises, falls) / (rises + falls);
}

/** Earliest first. Rows without a time come before all others, so they are only learned from. */
export function sortedByTime(column: Column, rows: Int32Array): Int32Array {
  if (column.type === "category")
    throw new InputError(
      `${column.name} holds neither dates nor numbers, so it cannot give the time. Choose another column, or order if the file is in time order.`,
    );
  const timed = rows.filter((row) => hasValue(column, row));
  const sorter = new Sorter();
  const times = sorter.sortRows(column.values, timed);
  if (!(times[0] < times.at(-1)!))
    throw new InputError(`${column.name} does not vary, so no later rows can be held out. Choose another column.`);
  const sorted = new Int32Array(rows.length);
  sorted.set(rows.filter((row) => !hasValue(column, row)));
  sorted.set(cellsAt(timed, sorter.ids.subarray(0, timed.length)), rows.length - timed.length);
  return sorted;
}

/** Evenly spread rows, each followed by the next in the list. */
function adjacentPairs(rows: Int32Array): Int32Array {
  const count = Math.min(MOST_PAIRS, rows.length - 1);
  const pairs = new Int32Array(2 * count);
  for (let pair = 0; pair < count; pair++) {
    const position = Math.floor((pair * (rows.length - 1)) / count);
    pairs[2 * pair] = rows[position];
    pairs[2 * pair + 1] = rows[position + 1];
  }
  return pairs;
}

function adjacentLikeness(targets: Targets): number {
  const count = targets.values.length / 2;
  return targets.likeness({ count, distance: sum(range(count), (pair) => targets.distance(2 * pair, 2 * pair + 1)) });
}

/** The correlation between the targets of each of a set's rows and the next. */
export function serialLikeness({ rows, outcome }: TrainingSet): number {
  return adjacentLikeness(new Targets(outcome, adjacentPairs(rows)));
}

/**
 * Whether the file's order is that of time, though no column says so. Neighbouring targets are alike too in a file that
 * is sorted by its target or by a column, and neither is a series.
 * @param likeness The set's `serialLikeness`.
 */
export function* isSeries(set: TrainingSet, likeness: number): Steps<boolean> {
  if (likeness < LEAST_DRIFT || isSortedByTarget(set, likeness)) return false;
  const explaining = set.features.filter((column) => !saysWhen(column));
  if (likeness >= SMOOTH && !explaining.some((column) => isSortKey(column, set.rows))) return true;
  return explaining.length === 0 || (yield* unexplainedLikeness(set, explaining)) >= LEAST_DRIFT;
}

function isSortKey(column: Column, rows: Int32Array): boolean {
  return column.type === "category" ? runStarts(column, rows) !== undefined : oneWayShare(column.values, rows) >= 0.9;
}

/** The positions at which a column changes, if all rows of each value stand together. */
function runStarts(column: Column, rows: Int32Array): number[] | undefined {
  const cells = cellsOf(column);
  const seen = new Set([cells[rows[0]]]);
  const starts: number[] = [];
  for (let i = 1; i < rows.length; i++) {
    const cell = cells[rows[i]];
    if (Object.is(cell, cells[rows[i - 1]])) continue;
    if (seen.has(cell) || starts.push(i) > rows.length / 3) return undefined;
    seen.add(cell);
  }
  return starts;
}

/** The column at whose every change a series starts afresh, as when each animal's or shop's rows stand together. */
export function findSeriesBreak(
  { rows, outcome }: TrainingSet,
  columns: Column[],
  likeness: number,
): Column | undefined {
  return columns.find((column) => {
    const starts = saysWhen(column) ? undefined : runStarts(column, rows);
    if (!starts || starts.length < FEWEST_TIMES) return false;
    const pairs = Int32Array.from(starts.slice(0, MOST_PAIRS).flatMap((start) => [rows[start - 1], rows[start]]));
    const targets = new Targets(outcome, Int32Array.of(...pairs, ...adjacentPairs(rows)));
    const across = sum(range(0, pairs.length, 2), (position) => targets.distance(position, position + 1));
    return 1 - across / (pairs.length / 2) / targets.usual < likeness / 2;
  });
}

export function saysWhen({ name, type }: Column): boolean {
  return type === "date" || wordsOf(name).some((word) => WHEN_WORD.test(word));
}

/** Whether rows stand in bands of the target, as when those with none come first, and in no order within a band. */
function isSortedByBands(set: TrainingSet, direction: 1 | -1): boolean {
  const targets = targetsOf(set.outcome);
  const values = Float64Array.from(set.rows, (row) => direction * targets[row]);
  const leastAfter = values.slice();
  for (let i = values.length - 2; i >= 0; i--) leastAfter[i] = Math.min(values[i], leastAfter[i + 1]);
  const bands: Int32Array[] = [];
  for (let [start, end, most] = [0, 1, -Infinity]; end <= values.length; end++) {
    most = Math.max(most, values[end - 1]);
    if (leastAfter[end] <= most) continue;
    if (bands.push(set.rows.subarray(start, end)) > MOST_BANDS) return false;
    start = end;
  }
  return bands.length > 1 && bands.every((rows) => serialLikeness({ ...set, rows }) < LEAST_DRIFT);
}

function isSortedByTarget(set: TrainingSet, likeness: number): boolean {
  const { rows, outcome, features } = set;
  const targets = targetsOf(outcome);
  if (outcome.task === "regression")
    return oneWayShare(targets, rows) >= 0.9 || isSortedByBands(set, 1) || isSortedByBands(set, -1);
  if (likeness < 0.8) return false;
  // Classes also come in long runs in a series. But it has many runs, and within them its columns drift too.
  let runs = 1;
  for (let i = 1; i < rows.length; i++) runs += +(targets[rows[i]] !== targets[rows[i - 1]]);
  if (runs <= 3 * outcome.classes.length) return true;
  const pairs = adjacentPairs(rows.filter((row) => targets[row] === targets[rows[0]]));
  const drifts = (column: Column): boolean =>
    column.type === "number" &&
    adjacentLikeness(new Targets({ task: "regression", values: column.values }, pairs)) > 0.5;
  return features.filter(drifts).length < features.length / 3;
}

/** The covariance of neighbouring rows' errors, as a share of the target's variance. */
function* unexplainedLikeness(set: TrainingSet, columns: Column[]): Steps<number> {
  const sample = yield* copyRows(set, columns, adjacentPairs(set.rows));
  const { rows, features } = sample;
  const values = new Targets(sample.outcome, rows).values;
  const outcome = sample.outcome.task === "regression" ? { ...sample.outcome, values } : sample.outcome;
  // Each row of a pair has a tree of its own, or the two would share that tree's luck.
  const leaves: TreeNode[] = [];
  let root: TreeNode | undefined;
  for (const side of [0, 1]) {
    const training = rows.filter((row) => (row >> 1) % 2 === side && row % 2 === 0);
    const nodes = yield* quickTree({ features, outcome, rows: training }, { maxLeaves: 64, minSamplesLeaf: 3 });
    root = nodes[0];
    const routed = yield* groupByLeaf(
      nodes,
      features,
      rows.filter((row) => row % 2 === side),
    );
    for (const group of routed.groups) for (const row of group.rows) leaves[row] = group.leaf;
  }
  const errorsOf = (row: number): number[] =>
    outcome.task === "regression"
      ? [values[row] - (leaves[row].prediction as number)]
      : classShares(leaves[row]).map((share, label) => +(label === values[row]) - share);
  const products = sum(range(0, rows.length, 2), (row) => {
    const next = errorsOf(row + 1);
    return sum(errorsOf(row), (error, index) => error * next[index]);
  });
  const spread = outcome.task === "regression" ? variance(values)! : 1 - sum(classShares(root!), (share) => share ** 2);
  return products / (rows.length / 2) / spread;
}
