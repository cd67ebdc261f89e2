import { greatest } from "d3-array";
import { formatShare } from "../../wording/format";
import type { Note } from "../../model/note";
import type { TreeNode } from "../../model/tree";
import type { Column } from "../../table/table";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../../tree/training-set";
import { importancesOf } from "../fit/assemble-tree";
import type { Plan } from "../fit/plan";
import { FEWEST_VALIDATED_ROWS } from "../validation/folds";
import { sampleWith, scoreOfColumns, withRanks } from "./leaks";
import { quickScore } from "./quick-tree";
import { findRestatements } from "./restatements";

/** The share of the baseline's error that a column may leave and be suspect, whatever the others achieve. */
const ALMOST_PERFECT = { classification: 0.02, regression: 0.005 };
/** It may leave this much if all the others together leave several times more. */
const FAR_AHEAD = { classification: 0.2, regression: 0.03, others: 0.4, times: 4 };
/** Fewer wrong guesses than this are too few to tell a perfect column from a lucky one. */
const FEWEST_MISSES = 10;

/** Notes the tree's leading column if, all by itself, it predicts rows it has not seen too well. */
export function* leakNotes({ set, target }: Plan, nodes: TreeNode[]): Steps<Note[]> {
  const [name, importance] = greatest(importancesOf(nodes), ([, share]) => share) ?? ["", 0];
  if (importance < 0.5 || set.features.length < 2 || set.rows.length < FEWEST_VALIDATED_ROWS) return [];
  const columns = set.exactFeatures ?? set.features;
  const suspect = columns.find((column) => column.name === name)!;
  const others = columns.filter((column) => column !== suspect);
  const evidence =
    (yield* tooGood(set, suspect, others)) ?? (yield* findRestatements(set, [suspect], target.name)).get(suspect);
  if (!evidence) return [];
  const message = `${name} may give ${target.name} away: ${evidence}. If it is only known once ${target.name} is, leave it out.`;
  return [{ kind: "leak", column: name, message }];
}

function* tooGood(set: TrainingSet, suspect: Column, others: Column[]): Steps<string | undefined> {
  const { task } = set.outcome;
  const classCount = classCountOf(set.outcome);
  const sample = yield* sampleWith(set, [suspect]);
  for (const each of new Set([sample, withRanks(sample)])) {
    const { errors, baseline } = yield* quickScore(each, { maxLeaves: 2 * classCount || 128, minSamplesLeaf: 1 });
    const left = errors / baseline;
    if (baseline < FEWEST_MISSES || !(left <= FAR_AHEAD[task])) continue;
    if (left > ALMOST_PERFECT[task]) {
      const rest = yield* scoreOfColumns(set, others);
      if (rest.errors / rest.baseline < Math.max(FAR_AHEAD.others, FAR_AHEAD.times * left)) continue;
    }
    if (classCount) return `by itself it gets ${formatShare(1 - errors / sample.rows.length)} of rows right`;
    return `by itself it explains ${formatShare(1 - left)} of ${each === sample ? "its variance" : "the variance of its ranks"}`;
  }
  return undefined;
}
