import { bisectLeft, minIndex, range, shuffler } from "d3-array";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import type { Steps } from "../../runtime/steps";
import { cellsAt, targetsOf, type TrainingSet } from "../../tree/training-set";
import type { Groups } from "../traps/groups";
import type { Repeats } from "../traps/repeats";

/** With fewer rows than this, held-out scores are too noisy to choose by. */
export const FEWEST_VALIDATED_ROWS = 50;

/** The more rows there are, the fewer folds give a steady score. The largest tables hold out just one part. */
const SCHEMES = [
  { below: 2000, parts: 10, folds: 10 },
  { below: 20_000, parts: 5, folds: 5 },
  { below: 100_000, parts: 3, folds: 3 },
  { below: Infinity, parts: 5, folds: 1 },
];

const MOST_TIME_FOLDS = 5;

export interface FoldRows {
  training: Int32Array;
  heldOut: Int32Array;
}

/** What ties rows together. The first that is present decides the folds. */
export interface RowTies {
  /** The rows, earliest first. */
  timeline?: Int32Array;
  /** By position in the timeline, ascending. Rows of one time are never parted. */
  times?: Float64Array;
  groups?: Groups;
  repeats?: Repeats;
}

export function* divideRows(set: TrainingSet, seed: number, ties: RowTies = {}): Steps<FoldRows[]> {
  const { rows } = set;
  const { parts, folds } = SCHEMES.find(({ below }) => rows.length < below)!;
  if (ties.timeline) return laterRows(ties.timeline, Math.min(folds, MOST_TIME_FOLDS), ties.times);
  const partOf = ties.groups
    ? partsByGroup(set, parts, seed, ties.groups)
    : yield* partsByRow(set, parts, seed, ties.repeats);
  const divisions = range(folds).map((fold) => {
    const both = new Int32Array(rows.length);
    let trainingCount = 0;
    for (let i = 0, back = rows.length; i < rows.length; i++)
      both[partOf[rows[i]] === fold ? --back : trainingCount++] = rows[i];
    return { training: both.subarray(0, trainingCount), heldOut: both.subarray(trainingCount).reverse() };
  });
  return divisions.filter(({ training, heldOut }) => training.length > 0 && heldOut.length > 0);
}

/** Each stretch of the later half is predicted from all that came before it. A single fold takes the last fifth. */
function laterRows(timeline: Int32Array, folds: number, times?: Float64Array): FoldRows[] {
  const { length } = timeline;
  const start = folds > 1 ? 0.5 : 0.8;
  const cuts = range(folds).map((fold) => {
    const cut = Math.floor(length * (start + ((1 - start) * fold) / folds));
    return times ? bisectLeft(times, times[cut]) || times.findIndex((time) => time > times[0]) : cut;
  });
  return [...new Set(cuts)].map((cut, fold, starts) => ({
    training: timeline.slice(0, cut).sort(),
    heldOut: timeline.slice(cut, starts[fold + 1]).sort(),
  }));
}

/** Each group, from the largest, joins the part that has the fewest rows. Groups of one size go in order of target. */
function partsByGroup(
  { rows, outcome }: TrainingSet,
  parts: number,
  seed: number,
  { groupOf, sizes }: Groups,
): Uint8Array {
  const targets = targetsOf(outcome);
  const [counts, sums] = [new Int32Array(sizes.length), new Float64Array(sizes.length)];
  for (const row of rows) {
    counts[groupOf[row]]++;
    sums[groupOf[row]] += targets[row];
  }
  const shuffle = shuffler(randomSource(seed));
  const order = shuffle(range(sizes.length)).sort((a, b) => counts[b] - counts[a] || sums[a] - sums[b]);
  const partOfGroup = new Uint8Array(sizes.length);
  const partSizes = new Int32Array(parts);
  const partOrder = range(parts);
  order.forEach((group, position) => {
    if (position % parts === 0 && position > 0) shuffle(partOrder);
    const part = partOrder[minIndex(partOrder, (each) => partSizes[each])];
    partOfGroup[group] = part;
    partSizes[part] += counts[group];
  });
  return Uint8Array.from(groupOf, (group) => partOfGroup[group]);
}

/** Every part has the same mix of targets. Repeats of a row share its part. */
function* partsByRow(
  { rows, outcome }: TrainingSet,
  parts: number,
  seed: number,
  repeats?: Repeats,
): Steps<Uint8Array> {
  const distinctRows = repeats?.originals ?? rows;
  const shuffle = shuffler(randomSource(seed));
  const shuffled = shuffle(distinctRows.slice());
  yield;
  const ids =
    outcome.task === "regression"
      ? byValue(shuffled, outcome.values)
      : byClass(shuffled, outcome.labels, outcome.classes.length);
  yield;

  // Each run of rows with neighbouring targets gives one row to each part.
  const partOf = new Uint8Array(targetsOf(outcome).length);
  const partOrder = Array.from({ length: parts }, (_, part) => part);
  for (let i = 0; i < distinctRows.length; i++) {
    if (i % parts === 0 && outcome.task === "regression") shuffle(partOrder);
    partOf[ids[i]] = partOrder[i % parts];
  }
  if (repeats) for (const row of rows) partOf[row] = partOf[repeats.originalOf[row]];
  return partOf;
}

function byValue(rows: Int32Array, values: Float64Array): Int32Array {
  const sorter = new Sorter();
  sorter.sortRows(values, rows);
  return cellsAt(rows, sorter.ids);
}

/** A counting sort: stable like the other, in a fraction of its time and memory. */
function byClass(rows: Int32Array, labels: Int32Array, classCount: number): Int32Array {
  const keys = cellsAt(labels, rows);
  const starts = new Int32Array(classCount + 1);
  for (let i = 0; i < rows.length; i++) starts[keys[i] + 1]++;
  for (let label = 1; label < classCount; label++) starts[label] += starts[label - 1];
  const sorted = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) sorted[starts[keys[i]]++] = rows[i];
  return sorted;
}
