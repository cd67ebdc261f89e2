import type { ScoreReport } from "../../protocol/score";
import type { Steps } from "../../runtime/steps";
import type { TargetValues } from "../../tree/training-set";
import type { Fit } from "../fit/fit";
import { measureClasses } from "./class-metrics";
import { foldTrees, groupByLeaf, type LeafGroups } from "./leaf-groups";
import { measureNumbers } from "./number-metrics";

/**
 * Scores rows by the leaves they reach. There is one part for each tree, and at least one row in all. The outcome's
 * classes are the trees', followed by any that they never saw.
 */
export function measure(parts: LeafGroups[], outcome: TargetValues, weights?: Float64Array): Steps<ScoreReport> {
  return outcome.task === "regression"
    ? measureNumbers(parts, outcome.values, weights)
    : measureClasses(parts, outcome, weights);
}

/** On held-out rows if the fit is validated, and otherwise on its training rows. */
export function* measureFit({ plan: { table, set }, tree, validated }: Fit): Steps<ScoreReport> {
  const parts: LeafGroups[] = [];
  for (const { nodes, rows } of validated ? foldTrees(validated) : [{ nodes: tree.nodes, rows: set.rows }])
    parts.push(yield* groupByLeaf(nodes, table.columns, rows));
  const report = yield* measure(parts, set.outcome, set.weights);
  // Validated R² is taken against each fold's own guess, so that it is the same figure wherever it is shown.
  if (tree.validation && report.task === "regression") report.r2 = { tree: tree.validation.score, baseline: 0 };
  return report;
}
