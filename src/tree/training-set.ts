import type { Column } from "../table/table";

/** What a tree is grown from. Every array is indexed by table row. */
export interface TrainingSet {
  features: Column[];
  /** The rows to learn from, ascending. A row may repeat. Each has a target and a positive weight. */
  rows: Int32Array;
  outcome: Outcome;
  weights?: Float64Array;
  /** Set when each number was replaced by the upper edge of its bin, so that cuts fall on those edges. */
  valuesAreThresholds?: boolean;
  /** In that case, the features as they were. */
  exactFeatures?: Column[];
}

export type Outcome =
  { task: "classification"; classes: string[]; labels: Int32Array } | { task: "regression"; values: Float64Array };

export function classCountOf(outcome: Outcome): number {
  return outcome.task === "classification" ? outcome.classes.length : 0;
}
