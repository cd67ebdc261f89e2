import { cross, extent, greatest, min, sum } from "d3-array";
import type { Cells } from "../../runtime/thread-pool";
import type { Steps } from "../../runtime/steps";
import type { Column } from "../../table/table";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import { cellsAt, cellsOf, type TrainingSet } from "../../tree/training-set";
import { wordsOf } from "../column-names";
import { firstDistinct, hasValue } from "../fit/target";
import { Targets, type Pairs } from "./likeness";
import type { Repeats } from "./repeats";

const ID_ENDING = /(^| )(id|uid|uuid|guid|key|no|nr|num|number|code|name|ref)$/;
/** Predictions are wanted for new ones of these, however many rows each has. */
const INDIVIDUAL =
  /^(customer|cust|client|user|member|subscriber|account|patient|subject|participant|respondent|person|employee|student|household|player|driver|speaker|device)(id)?$/;
/** New rows mostly come from the same ones of these, so each is worth learning. */
const RECURRING =
  /\b(shop|store|branch|site|country|state|county|region|district|city|town|zip|zipcode|postcode|postal|neighbou?rhood|lat|latitude|lon|lng|longitude|product|sku|item|brand|make|model|category|type)\b/;

const FEWEST_GROUPS = { named: 5, other: 20 };
/** How many times as many groups as rows in each there must be. */
const LEAST_RATIO = { supported: 2, alone: 4 };
/** Classes this alike belong to the group, as a diagnosis does to a patient, so its rows are one case however many. */
const ONE_CLASS = 0.95;
/** The share of rows that must have another in their group, and be in no group of over a fifth of all rows. */
const LEAST_SHARED = { named: 0.1, other: 0.5 };
/** How alike a group's targets must be. Less will do for a column that has more to show that it names something. */
const LEAST_LIKENESS = { supported: 0.08, alone: 0.3 };
const MOST_PAIRS_PROBED = 200;
const MOST_PAIRED = 16;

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
    if (column.type !== "category" && same.count > next.count && !recurs(column) && coarse.size < MOST_PAIRED)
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
    for (let i = 0; i < Math.min(pairs.length, 10 * MOST_PAIRS_PROBED); i += 2) {
      together += +(cells[rows[pairs[i]]] === cells[rows[pairs[i + 1]]]);
      byChance += +(cells[rows[pairs[i]]] === cells[rows[i % rows.length]]);
    }
    return together / (byChance + 10);
  };
  const best = greatest(
    cross(coarse.keys(), coarse.keys()).filter(([a, b]) => a !== b),
    timesChance,
  );
  if (!best || timesChance(best) < 2) return undefined;
  const [column, partner] = best;
  const [major, minor] = best.map(cellsOf);
  const [low, high] = extent(all, (row) => minor[row]) as [number, number];
  const values = new Float64Array(major.length);
  const { groupOf } = groupsOf(column, all);
  for (const row of all) values[row] = groupOf[row] + (0.5 * (minor[row] - low)) / (high - low);
  const both: Column = { type: "number", name: "", values, missing: 0 };
  const { same, next } = neighboursIn(both, rows, new Sorter());
  const others = [next, coarse.get(column)!, coarse.get(partner)!];
  const likeness = min(others, (pairs) => targets.likeness(distancesOf(same, targets), distancesOf(pairs, targets)))!;
  const isKey = likeness >= LEAST_LIKENESS.alone && hasGroupSizes(both, all, LEAST_RATIO.alone);
  return isKey ? { column, partner, likeness, isNamed: false } : undefined;
}

/** What a column's name says that it holds. */
export function namingOf({ name, type }: Column): "individual" | "id" | undefined {
  if (type === "date") return undefined;
  const words = wordsOf(name.replace(/#$/, "")).join(" ");
  if (words === "id" || INDIVIDUAL.test(words.replace(ID_ENDING, "").replace(/^id /, ""))) return "individual";
  return /(^id | (id|uid|uuid|guid)$)/.test(words) ? "id" : undefined;
}

function recurs({ name }: Column): boolean {
  return RECURRING.test(wordsOf(name).join(" "));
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

/** Pairs of positions in a sample, one after the other: of equal values, and of a value and the next. */
interface Neighbours {
  same: number[];
  next: number[];
}

function neighboursIn(column: Column, rows: Int32Array, sorter: Sorter): Neighbours {
  sorter.reserve(rows.length);
  const { keys, ids } = sorter;
  const cells = cellsOf(column);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    if (!hasValue(column, rows[i])) continue;
    keys[count] = cells[rows[i]];
    ids[count++] = i;
  }
  sorter.sort(0, count);
  const neighbours: Neighbours = { same: [], next: [] };
  // The limit keeps one common value, such as zero, from speaking for the column.
  for (let i = 1, run = 0; i < count; i++) {
    const isSame = keys[i] === keys[i - 1];
    // Only the neighbours of repeated values are compared with them, since lone values may lie where targets vary more.
    if (isSame ? run < 20 : run > 0) neighbours[isSame ? "same" : "next"].push(ids[i - 1], ids[i]);
    run = isSame ? run + 1 : 0;
  }
  return neighbours;
}

function distancesOf(pairs: number[], targets: Targets): Pairs {
  let distance = 0;
  for (let i = 0; i < pairs.length; i += 2) distance += targets.distance(pairs[i], pairs[i + 1]);
  return { count: pairs.length / 2, distance };
}

/** Whether another column keeps its value within each group, and changes between them, as a person's sex does. */
function isAttribute(cells: Cells, rows: Int32Array, { same, next }: Neighbours): boolean {
  const shareChanging = (pairs: number[]): number => {
    const step = 2 * Math.ceil(pairs.length / (2 * MOST_PAIRS_PROBED));
    let changes = 0;
    for (let i = 0; i < pairs.length; i += step)
      changes += +!Object.is(cells[rows[pairs[i]]], cells[rows[pairs[i + 1]]]);
    return changes / Math.ceil(pairs.length / step);
  };
  const between = shareChanging(next);
  return between >= 0.3 && shareChanging(same) <= 0.15 * between;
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
