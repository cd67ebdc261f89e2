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
  const { rows } = set;
  const count = Math.min(limit, rows.length);
  const step = rows.length / count;
  const drawn = shuffler(random)(
    Int32Array.from({ length: count }, (_, i) => rows[Math.floor(i * step) + Math.floor(random() * Math.floor(step))]),
  );
  return copyRows(set, features, drawn);
}

/** In place, so only for a sample's own copy. */
export function shuffleTargets(outcome: TargetValues, random: () => number): void {
  if (outcome.task === "regression") shuffler(random)(outcome.values);
  else shuffler(random)(outcome.labels);
}
