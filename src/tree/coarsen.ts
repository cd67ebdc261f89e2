import { bisectLeft, bisectRight } from "d3-array";
import type { Column, NumericColumn } from "../table/table";
import type { Steps } from "./steps";
import { thresholdBetween } from "./threshold";
import type { TrainingSet } from "./training-set";

/** Restricts numeric cuts to the edges of quantile bins, as histogram boosters do, by moving each value up to its bin's edge. */
export function* coarsen(set: TrainingSet, maxBins: number): Steps<TrainingSet> {
  const features: Column[] = [];
  for (const column of set.features) {
    if (column.type === "category") features.push(column);
    else {
      const edges = binEdges(column, set.rows, maxBins);
      const values = column.values.map((value) => (value === value ? edges[bisectLeft(edges, value)] : NaN));
      features.push({ ...column, values });
    }
    yield;
  }
  return { ...set, features, valuesAreThresholds: true, exactFeatures: set.features };
}

/** Each bin takes an equal share of the rows still to be placed, and a column with few enough values loses nothing. */
function binEdges({ values, format }: NumericColumn, rows: Int32Array, maxBins: number): number[] {
  const sorted = Float64Array.from(rows)
    .map((row) => values[row])
    .filter((value) => value === value)
    .sort();
  const fitsAll = sorted.filter((value, index) => value !== sorted[index - 1]).length <= maxBins;
  const edges: number[] = [];
  for (let start = 0; edges.length < maxBins - 1 && start < sorted.length;) {
    const size = fitsAll ? 1 : Math.ceil((sorted.length - start) / (maxBins - edges.length));
    const last = sorted[start + size - 1];
    // A run of equal values cannot be divided. If it reaches the top, the edge goes below it instead.
    const end = last < sorted.at(-1)! ? bisectRight(sorted, last) : bisectLeft(sorted, last);
    if (end <= start) break;
    edges.push(thresholdBetween(sorted[end - 1], sorted[end], format));
    start = end;
  }
  return [...edges, Number.MAX_VALUE];
}
