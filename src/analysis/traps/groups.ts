import { cross, extent, greatest, min, sum } from "d3-array";
import type { Steps } from "../../runtime/steps";
import type { Column } from "../../table/table";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import { cellsAt, cellsOf, type TrainingSet } from "../../tree/training-set";
import { firstDistinct, hasValue } from "../fit/target";
import { namingOf, recurs } from "./group-names";
import { Targets } from "./likeness";
import { distancesOf, isAttribute, neighboursIn } from "./neighbours";
import type { Repeats } from "./repeats";

const FEWEST_GROUPS = { named: 5, other: 20 };
/** How many times as many groups as rows in each there must be. */
const LEAST_RATIO = { supported: 2, alone: 4 };
/** Classes this alike belong to the group, as a diagnosis does to a patient, so its rows are one case however many. */
const ONE_CLASS = 0.95;
/** The share of rows that must have another in their group, and be in no group of over a fifth of all rows. */
const LEAST_SHARED = { named: 0.1, other: 0.5 };
/** How alike a group's targets must be. Less will do for a column that has more to show that it names something. */
const LEAST_LIKENESS = { supported: 0.08, alone: 0.3 };
/** How many columns are tried in twos, and on how many pairs of rows. */
const PAIRED = { columns: 16, pairs: 400 };

export interface Groups {
  /** By table row. A row without a value is a group of its own. */
  groupOf: Int32Array;
  sizes: number[];
}

/** A column whose values each stand for one person or thing. */
export interface GroupKey {
  column: Column;
  /** How much more alike the targets of its groups are than those of neighbouring values. */
  likeness: number;
  /** Its name says that it is such a column. */
  isNamed: boolean;
  /** Set if the column tells people apart only together with this one. Its values still keep each person whole. */
  partner?: Column;
}

/**
 * Rows of one person share any exact value that is the person's own, be it an id, a name or a birthday, and their
 * targets are alike. A measurement differs in that rows with the next value are nearly as alike.
 */
export function* findGroups(set: TrainingSet, columns: Column[]): Steps<GroupKey | undefined> {
  const candidates = columns.filter((column) => hasValues(column, FEWEST_GROUPS[namingOf(column) ? "named" : "other"]));
  if (candidates.length === 0) return undefined;
  // The pairs that a sample holds grow with its square, so this many rows hold about 800 for each further row of a group.
  const rows = drawFreely(set.rows, Math.max(2000, 40 * Math.sqrt(set.rows.length)));
  const targets = new Targets(set.outcome, rows);
  const sorter = new Sorter();
  const keys: GroupKey[] = [];
  const coarse = new Map<Column, number[]>();
  for (const column of candidates) {
    const naming = namingOf(column);
    const neighbours = neighboursIn(column, rows, sorter);
    const [same, next] = [neighbours.same, neighbours.next].map((pairs) => distancesOf(pairs, targets));
    yield;
    if (same.count === 0) continue;
    if (column.type !== "category" && same.count > next.count && !recurs(column) && coarse.size < PAIRED.columns)
      coarse.set(column, neighbours.same);
    const likeness = targets.likeness(same, naming || column.type === "category" ? undefined : next);
    if (!naming && likeness < LEAST_LIKENESS.supported) continue;
    const isSupported =
      naming !== undefined ||
      columns.some((other) => other !== column && isAttribute(cellsOf(other), rows, neighbours));
    if (!isSupported && likeness < LEAST_LIKENESS.alone) continue;
    const isOneCase = set.outcome.task === "classification" && likeness >= ONE_CLASS;
    const ratio = !isSupported ? LEAST_RATIO.alone : isOneCase ? 0 : LEAST_RATIO.supported;
    if (hasGroupSizes(column, set.rows, ratio)) keys.push({ column, likeness, isNamed: naming !== undefined });
  }
  if (keys.length === 0) return findPairedKey(coarse, set.rows, rows, targets);
  // Text is surer than a number, which two people may share.
  return greatest(keys, ({ column, likeness, isNamed }) =>
    likeness > 0 ? likeness + +isNamed + (column.type === "category" ? 0.1 : 0) : 0,
  );
}

/**
 * An age and a height may tell people apart where neither does. Only the two columns that most often repeat together
 * are tried.
 * @param coarse For each column, pairs of positions in `rows` at which it is equal.
 */
function findPairedKey(
  coarse: Map<Column, number[]>,
  all: Int32Array,
  rows: Int32Array,
  targets: Targets,
): GroupKey | undefined {
  const timesChance = ([column, partner]: Column[]): number => {
    const [pairs, cells] = [coarse.get(column)!, cellsOf(partner)];
    let [together, byChance] = [0, 0];
    for (let i = 0; i < Math.min(pairs.length, 2 * PAIRED.pairs); i += 2) {
      together += +(cells[rows[pairs[i]]] === cells[rows[pairs[i + 1]]]);
      byChance += +(cells[rows[pairs[i]]] === cells[rows[i % rows.length]]);
    }
    return together / (byChance + 5);
  };
  const best = greatest(
    cross(coarse.keys(), coarse.keys()).filter(([a, b]) => a !== b),
    timesChance,
  );
  if (!best || timesChance(best) < 2) return undefined;
  const [column, partner] = best;
  const { same, next } = neighboursIn(combined(column, partner, rows), rows, new Sorter());
  const others = [next, coarse.get(column)!, coarse.get(partner)!];
  const likeness = min(others, (pairs) => targets.likeness(distancesOf(same, targets), distancesOf(pairs, targets)))!;
  const isKey =
    likeness >= LEAST_LIKENESS.alone && hasGroupSizes(combined(column, partner, all), all, LEAST_RATIO.alone);
  return isKey ? { column, partner, likeness, isNamed: false } : undefined;
}

/** For some rows, a number that sorts them by one column's groups and then by another column. */
function combined(major: Column, minor: Column, rows: Int32Array): Column {
  const cells = cellsOf(minor);
  const [low, high] = extent(rows, (row) => cells[row]) as [number, number];
  const { groupOf } = groupsOf(major, rows);
  const values = new Float64Array(cells.length);
  for (const row of rows) values[row] = groupOf[row] + (0.5 * (cells[row] - low)) / (high - low);
  return { type: "number", name: "", values, missing: 0 };
}

/** In random order. Unlike an evenly spread sample, it can hold adjacent rows, as a group's often are. */
function drawFreely(rows: Int32Array, limit: number): Int32Array {
  const random = randomSource(0, 4);
  const drawn = rows.slice();
  const count = Math.min(Math.floor(limit), rows.length);
  for (let i = 0; i < count; i++) {
    const other = i + Math.floor(random() * (rows.length - i));
    const row = drawn[other];
    drawn[other] = drawn[i];
    drawn[i] = row;
  }
  return drawn.subarray(0, count);
}

function hasValues(column: Column, count: number): boolean {
  return (column.type === "category" ? column.levels : firstDistinct(column, count)).length >= count;
}

/** A few groups with many rows each, such as shops, are there to be learned. Many with few rows each are not. */
export function hasGroupSizes(column: Column, rows: Int32Array, leastRatio: number = 1): boolean {
  const naming = namingOf(column);
  const { sizes } = groupsOf(column, rows);
  const shared = sizes.filter((size) => size > 1 && size <= rows.length / 5);
  const evidence = naming ? "named" : "other";
  if (shared.length < FEWEST_GROUPS[evidence] || sum(shared) < LEAST_SHARED[evidence] * rows.length) return false;
  if (naming === "individual") return true;
  // Without a name to go by, a few large groups among many small ones, as of makers, must count for their rows.
  const rowsEach = naming ? rows.length / sizes.length : sum(sizes, (size) => size * size) / rows.length;
  if (recurs(column)) return rowsEach <= (naming ? 10 : 2);
  return sizes.length >= leastRatio * rowsEach;
}

/** A copy of a row that has no value joins its original. */
export function groupsOf(column: Column, rows: Int32Array, repeats?: Repeats): Groups {
  const cells = cellsOf(column);
  const groupOf = new Int32Array(cells.length);
  const sizes: number[] = [];
  const known = new Map<number, number>();
  for (const row of rows) {
    const original = repeats?.originalOf[row] ?? row;
    const isPresent = hasValue(column, row);
    let group = isPresent ? known.get(cells[row]) : original === row ? undefined : groupOf[original];
    if (group === undefined) {
      group = sizes.push(0) - 1;
      if (isPresent) known.set(cells[row], group);
    }
    sizes[(groupOf[row] = group)]++;
  }
  return { groupOf, sizes };
}

/** The correlation between the targets of two rows of one group. */
export function likenessWithin({ rows, outcome }: TrainingSet, { groupOf, sizes }: Groups): number {
  const drawn = drawFreely(rows, 50_000);
  const targets = new Targets(outcome, drawn);
  const latest = new Int32Array(sizes.length).fill(-1);
  const pairs: number[] = [];
  cellsAt(groupOf, drawn).forEach((group, position) => {
    if (latest[group] >= 0) pairs.push(latest[group], position);
    latest[group] = position;
  });
  return targets.likeness(distancesOf(pairs, targets));
}

/** Whether a column of categories comes near to naming the groups, as a surname does. */
export function nearlyNamesGroups(column: Column, rows: Int32Array, { groupOf, sizes }: Groups): boolean {
  if (column.type !== "category" || column.levels.length < 8) return false;
  const { levels, codes } = column;
  const mostGroupsEach = levels.length >= 25 ? 10 : 1.5;
  const meetings = new Set<number>();
  for (const row of rows) {
    if (codes[row] >= 0) meetings.add(codes[row] * sizes.length + groupOf[row]);
    if (meetings.size > mostGroupsEach * levels.length) return false;
  }
  // With few groups, any category is in few of them.
  return meetings.size <= (levels.length * sizes.length) / 5;
}
