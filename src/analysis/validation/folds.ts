import { shuffler } from "d3-array";
import { randomSource } from "../../tree/random";
import { Sorter } from "../../tree/search/sorter";
import { targetsOf, type TrainingSet } from "../../tree/training-set";
import type { Repeats } from "../repeats";

/** With fewer rows than this, held-out scores are too noisy to choose by. */
export const FEWEST_VALIDATED_ROWS = 50;

/** The more rows there are, the fewer folds give a steady score. The last holds out just one of its parts. */
const SCHEMES = [
  { below: 2000, parts: 10, folds: 10 },
  { below: 20_000, parts: 5, folds: 5 },
  { below: 100_000, parts: 3, folds: 3 },
  { below: Infinity, parts: 5, folds: 1 },
];

export interface Division {
  training: Int32Array;
  heldOut: Int32Array;
}

/** Divides rows so that every part has the same mix of targets. Repeats of a row share its part. */
export function divideRows({ rows, outcome }: TrainingSet, seed: number, repeats?: Repeats): Division[] {
  const { parts, folds } = SCHEMES.find(({ below }) => rows.length < below)!;
  const dealt = repeats?.originals ?? rows;
  const shuffle = shuffler(randomSource(seed));
  const targets = targetsOf(outcome);
  const sorter = new Sorter();
  sorter.reserve(dealt.length);
  const { keys, ids } = sorter;
  ids.set(shuffle(dealt.slice()));
  for (let i = 0; i < dealt.length; i++) keys[i] = targets[ids[i]];
  sorter.sort(0, dealt.length);

  // Each run of rows with neighbouring targets is dealt out, one row to a part.
  const partOf = new Uint8Array(targets.length);
  const hand = Array.from({ length: parts }, (_, part) => part);
  for (let i = 0; i < dealt.length; i++) {
    if (i % parts === 0 && outcome.task === "regression") shuffle(hand);
    partOf[ids[i]] = hand[i % parts];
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
