import { shuffler } from "d3-array";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import type { Steps } from "../../runtime/steps";
import { cellsAt, targetsOf, type TrainingSet } from "../../tree/training-set";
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

export interface FoldRows {
  training: Int32Array;
  heldOut: Int32Array;
}

/** Divides rows so that every part has the same mix of targets. Repeats of a row share its part. */
export function* divideRows({ rows, outcome }: TrainingSet, seed: number, repeats?: Repeats): Steps<FoldRows[]> {
  const { parts, folds } = SCHEMES.find(({ below }) => rows.length < below)!;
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
  return Array.from({ length: folds }, (_, fold) => {
    const both = new Int32Array(rows.length);
    let trainingCount = 0;
    for (let i = 0, back = rows.length; i < rows.length; i++)
      both[partOf[rows[i]] === fold ? --back : trainingCount++] = rows[i];
    return { training: both.subarray(0, trainingCount), heldOut: both.subarray(trainingCount).reverse() };
  });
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
