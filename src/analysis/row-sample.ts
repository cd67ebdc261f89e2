import { shuffler } from "d3-array";
import type { Column } from "../table/table";
import type { Steps } from "../runtime/steps";
import { copyRows, type TargetValues, type TrainingSet } from "../tree/training-set";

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

/** In place, so only for a sample's own copy. */
export function shuffleTargets(outcome: TargetValues, random: () => number): void {
  if (outcome.task === "regression") shuffler(random)(outcome.values);
  else shuffler(random)(outcome.labels);
}
