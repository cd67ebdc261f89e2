import { shuffler } from "d3-array";
import type { Column } from "../table/table";
import type { Outcome, TrainingSet } from "../tree/training-set";

/** A copy of some columns on at most `limit` of a set's rows, in random order, for quick checks on large tables. */
export function sampleOf(
  { rows, outcome, weights }: TrainingSet,
  features: Column[],
  limit: number,
  random: () => number,
): TrainingSet {
  const count = Math.min(limit, rows.length);
  const step = rows.length / count;
  const drawn = shuffler(random)(
    Int32Array.from({ length: count }, (_, i) => rows[Math.floor(i * step) + Math.floor(random() * Math.floor(step))]),
  );
  const numbers = (cells: Float64Array): Float64Array => new Float64Array(drawn).map((row) => cells[row]);
  const codes = (cells: Int32Array): Int32Array => drawn.map((row) => cells[row]);
  return {
    features: features.map((column) =>
      column.type === "category"
        ? { ...column, codes: codes(column.codes) }
        : { ...column, values: numbers(column.values) },
    ),
    rows: drawn.map((_, row) => row),
    outcome:
      outcome.task === "regression"
        ? { ...outcome, values: numbers(outcome.values) }
        : { ...outcome, labels: codes(outcome.labels) },
    weights: weights && numbers(weights),
  };
}

/** In place, so only for a sample's own copy. */
export function shuffleTargets(outcome: Outcome, random: () => number): void {
  if (outcome.task === "regression") shuffler(random)(outcome.values);
  else shuffler(random)(outcome.labels);
}
