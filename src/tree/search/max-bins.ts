import { bisectLeft, bisectRight } from "d3-array";
import type { ValueFormat } from "../../model/column";
import type { Column } from "../../table/table";
import { binAmong, firstDistinctOf } from "./binned/column-coder";
import { Sorter } from "./sorter";
import type { Steps } from "../../runtime/steps";
import { thresholdBetween } from "./threshold";
import type { TrainingSet } from "../training-set";

/** Restricts numeric cuts to the edges of quantile bins, as histogram boosters do, by moving each value up to its bin's edge. */
export function* binByQuantile(set: TrainingSet, maxBins: number): Steps<TrainingSet> {
  const features: Column[] = [];
  const sorter = new Sorter();
  for (const column of set.features) {
    if (column.type === "category") features.push(column);
    else {
      const edges = binEdges(sorter.sortRows(column.values, set.rows), maxBins, column.format);
      features.push({ ...column, values: raiseToEdges(column.values, Float64Array.from(edges)) });
    }
    yield;
  }
  return { ...set, features, valuesAreThresholds: true, exactFeatures: set.features };
}

function raiseToEdges(values: Float64Array, edges: Float64Array): Float64Array {
  const raised = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    raised[row] = value === value ? edges[binAmong(edges, value, 0, edges.length - 1)] : NaN;
  }
  return raised;
}

/** Each bin takes an equal share of the rows still to be placed, and a column with few enough values loses nothing. */
function binEdges(sorted: Float64Array, maxBins: number, format?: ValueFormat): number[] {
  const fitsAll = firstDistinctOf(sorted, maxBins + 1).length <= maxBins;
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
