import { shuffler } from "d3-array";
import type { Column } from "../table/table";
import type { Steps } from "../runtime/steps";
import { copyRows, type ClassValues, type TargetValues, type TrainingSet } from "../tree/training-set";

/** A copy of some columns on at most `limit` of a set's rows, in random order, for quick checks on large tables. */
export function sampleOf(
  set: TrainingSet,
  features: Column[],
  limit: number,
  random: () => number,
): Steps<TrainingSet> {
  return copyRows(set, features, drawRows(set.rows, limit, random));
}

/** At most `limit` of some rows, spread over them all, in random order. */
export function drawRows(rows: Int32Array, limit: number, random: () => number): Int32Array {
  const drawn = new Int32Array(Math.min(limit, rows.length));
  const step = rows.length / drawn.length;
  for (let i = 0; i < drawn.length; i++)
    drawn[i] = rows[Math.floor(i * step) + Math.floor(random() * Math.floor(step))];
  return shuffler(random)(drawn);
}

/** At most `limit` rows of each class, so that a rare one is seen too. */
export function fromEachClass(rows: Int32Array, { classes, labels }: ClassValues, limit: number): Int32Array {
  const wanted = new Int32Array(classes.length).fill(limit);
  const found: number[] = [];
  // A prime stride visits every row once, and spreads the first visits over the file.
  const stride = rows.length % 7919 === 0 ? 7907 : 7919;
  let left = wanted[0] * classes.length;
  for (let i = 0, at = 0; i < rows.length && left > 0; i++, at = (at + stride) % rows.length) {
    if (wanted[labels[rows[at]]]-- <= 0) continue;
    found.push(rows[at]);
    left--;
  }
  return Int32Array.from(found);
}

/** In place, so only for a sample's own copy. */
export function shuffleTargets(outcome: TargetValues, random: () => number): void {
  if (outcome.task === "regression") shuffler(random)(outcome.values);
  else shuffler(random)(outcome.labels);
}
