import type { TreeSummary } from "../../model/tree";
import type { ScoreReport } from "../../protocol/score";
import type { Steps } from "../../runtime/steps";
import type { TargetValues } from "../../tree/training-set";
import type { Fit } from "../fit/fit";
import { measureClasses } from "./class-metrics";
import { groupByLeaf } from "./leaf-groups";
import { measureNumbers } from "./number-metrics";
import type { LeafGroups } from "./report-parts";

/**
 * Scores rows by the leaves they reach. There is one part for each tree, and at least one row in all. The outcome's
 * classes are the trees', followed by any that they never saw.
 */
export function measure(
  tree: TreeSummary,
  parts: LeafGroups[],
  outcome: TargetValues,
  weights?: Float64Array,
): Steps<ScoreReport> {
  if (outcome.task === "regression")
    return measureNumbers(parts, outcome.values, weights, tree.validation ?? tree.validationBeforeSteering);
  const event = tree.event === undefined ? undefined : outcome.classes.indexOf(tree.event);
  return measureClasses(parts, { ...outcome, costs: tree.costs }, weights, event);
}

/** On held-out rows if the fit is validated, and otherwise on its training rows. */
export function* measureFit({ plan: { table, set, realWeights }, tree, validated }: Fit): Steps<ScoreReport> {
  const parts = validated?.validation.groupsAt(validated.size) ?? [
    yield* groupByLeaf(tree.nodes, table.columns, set.rows),
  ];
  return yield* measure(tree, parts, set.outcome, realWeights);
}
