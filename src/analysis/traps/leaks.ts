import { rank } from "d3-array";
import type { Column } from "../../table/table";
import { randomSource } from "../../tree/random";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../../tree/training-set";
import { fromEachClass, sampleOf } from "../row-sample";
import { quickScore, type QuickScore } from "./quick-tree";
import { findRestatements } from "./restatements";

const MOST_ROWS = 3000;

export function sampleWith({ rows, outcome }: TrainingSet, columns: Column[]): Steps<TrainingSet> {
  return sampleOf({ rows, outcome, features: columns }, columns, MOST_ROWS, randomSource(0, 2));
}

/** A few huge targets hide how well the rest are known. */
export function withRanks(sample: TrainingSet): TrainingSet {
  const { outcome } = sample;
  return outcome.task === "regression" ? { ...sample, outcome: { ...outcome, values: rank(outcome.values) } } : sample;
}

export function* scoreOfColumns(set: TrainingSet, columns: Column[]): Steps<QuickScore> {
  const sample = withRanks(yield* sampleWith(set, columns));
  const minSamplesLeaf = Math.ceil(sample.rows.length / 40);
  return yield* quickScore(sample, { maxLeaves: Math.max(6, classCountOf(set.outcome)), minSamplesLeaf });
}

/** The candidates that restate the target, with reasons. If nothing else predicts it, they are what there is to find. */
export function* findLeaks(set: TrainingSet, candidates: Column[], target: string): Steps<Map<Column, string>> {
  const leaks = yield* findRestatements(set, candidates, target);
  if (leaks.size === 0) return leaks;
  const others = set.features.filter((column) => !leaks.has(column));
  const { outcome } = set;
  // A random sample may hold too few of a rare class to show what predicts it.
  const rows = outcome.task === "regression" ? set.rows : fromEachClass(set.rows, outcome, MOST_ROWS / 3);
  return others.length > 0 && (yield* scoreOfColumns({ ...set, rows }, others)).isReal ? leaks : new Map();
}
