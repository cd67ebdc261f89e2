import { allocateLike, type Cells, type ThreadPool } from "../runtime/thread-pool";
import type { Column } from "../table/table";
import type { Steps } from "../runtime/steps";

/** What a tree is grown from. Every array is indexed by table row. */
export interface TrainingSet {
  features: Column[];
  /** The rows to learn from, ascending. A row may repeat. Each has a target and a positive weight. */
  rows: Int32Array;
  outcome: TargetValues;
  weights?: Float64Array;
  /** Set when each number was replaced by the upper edge of its bin, so that cuts fall on those edges. */
  valuesAreThresholds?: boolean;
  /** In that case, the features as they were. */
  exactFeatures?: Column[];
  /** When these are one node's rows: the whole tree's set. Gradients are taken at its mean. */
  whole?: TrainingSet;
}

export interface ClassValues {
  task: "classification";
  classes: string[];
  labels: Int32Array;
  /** What it costs to miss a row of each class. Costs decide labels, never splits. */
  costs?: number[];
  /** Set when the set's weights balance the classes: what each class's were multiplied by. */
  balance?: { factors: number[]; isOnlyWeight: boolean };
}

export type TargetValues = ClassValues | { task: "regression"; values: Float64Array };

export function targetsOf(outcome: TargetValues): Cells {
  return outcome.task === "regression" ? outcome.values : outcome.labels;
}

export function classCountOf(outcome: TargetValues): number {
  return outcome.task === "classification" ? outcome.classes.length : 0;
}

export function cellsOf(column: Column): Cells {
  return column.type === "category" ? column.codes : column.values;
}

type CellMapping = <Array extends Cells>(cells: Array) => Array;

export function mapCells(column: Column, map: CellMapping): Column {
  return column.type === "category"
    ? { ...column, codes: map(column.codes) }
    : { ...column, values: map(column.values) };
}

export function mapTargets(outcome: TargetValues, map: CellMapping): TargetValues {
  return outcome.task === "regression"
    ? { ...outcome, values: map(outcome.values) }
    : { ...outcome, labels: map(outcome.labels) };
}

/** A set of its own with some rows of some columns, numbered from 0. A column's `missing` count is not updated. */
export function* copyRows({ outcome, weights }: TrainingSet, columns: Column[], rows: Int32Array): Steps<TrainingSet> {
  const take: CellMapping = (cells) => cellsAt(cells, rows);
  const features: Column[] = [];
  for (const column of columns) {
    features.push(mapCells(column, take));
    yield;
  }
  const renumbered = new Int32Array(rows.length);
  for (let row = 0; row < rows.length; row++) renumbered[row] = row;
  return { features, rows: renumbered, outcome: mapTargets(outcome, take), weights: weights && take(weights) };
}

export function cellsAt<Array extends Cells>(cells: Array, rows: Int32Array, pool?: ThreadPool): Array {
  const copy = allocateLike(cells, rows.length, pool);
  for (let i = 0; i < rows.length; i++) copy[i] = cells[rows[i]];
  return copy;
}

/** The different values, rising. */
export function distinctOf(values: Float64Array): Float64Array {
  return values.toSorted().filter((value, index, sorted) => value !== sorted[index - 1]);
}
