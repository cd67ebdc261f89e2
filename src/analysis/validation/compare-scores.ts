import type { TreeNode } from "../../model/tree";
import { halfDeviance } from "../../tree/criteria/poisson";
import type { Fit } from "../fit/fit";
import { LEAST_RATE } from "../score/number-metrics";
import { aucError } from "./auc-by-size";

export interface ScoreGap {
  /** The first tree's headline less the second's. See `headlineScore`. */
  difference: number;
  /** Whether that is under two standard errors of the row-by-row difference. */
  withinNoise: boolean;
}

/** The headline of a validated fit, with the sign that makes higher better. */
export function headlineScore({ tree }: Fit): number {
  const { shape, score, auc, cost, medianError, devianceExplained } = tree.validation!;
  if (shape === "rare-event") return auc ?? 0.5;
  const error = cost ?? medianError;
  return error ? -error.tree : (devianceExplained ?? score);
}

/** Compares two validated fits of one target and seed, which were scored on the same folds. */
export function compareScores(a: Fit, b: Fit): ScoreGap | undefined {
  if (!a.validated || !b.validated) return undefined;
  const difference = headlineScore(a) - headlineScore(b);
  if (a.plan.shape === "rare-event") {
    // Two trees of the same rows err together, so their gap varies about as much as one AUC does.
    const [events, others] = a.tree.nodes[0].classCounts!.toSorted((x, y) => x - y);
    const scored = a.tree.validation!.rows / (events + others);
    const error = aucError(headlineScore(a), scored * events, scored * others);
    return { difference, withinNoise: Math.abs(difference) <= 2 * error };
  }
  const loss = headlineLoss(a);
  const { validation, size } = a.validated;
  const others = b.validated.validation.rowLosses(b.validated.size, loss);
  return { difference, withinNoise: !validation.gapBetween(validation.rowLosses(size, loss), others).beyondNoise };
}

/** A loss that does not depend on the criterion, and that the headline rises and falls with. */
function headlineLoss({ plan: { set, shape }, tree }: Fit): (leaf: TreeNode, row: number) => number {
  const { outcome } = set;
  if (outcome.task === "classification") {
    const { classes, labels, costs } = outcome;
    return (leaf, row) => (classes[labels[row]] === leaf.prediction ? 0 : (costs?.[labels[row]] ?? 1));
  }
  const { moments, prediction, impurity } = tree.nodes[0];
  const miss = (leaf: TreeNode, row: number): number => Math.abs(outcome.values[row] - (leaf.prediction as number));
  if (shape === "long-tail") return (leaf, row) => +(miss(leaf, row) > tree.validation!.medianError!.tree);
  const mean = moments?.mean ?? (prediction as number);
  if (shape === "counts")
    return (leaf, row) =>
      halfDeviance(outcome.values[row], Math.max(leaf.prediction as number, LEAST_RATE * mean)) / mean;
  return (leaf, row) => miss(leaf, row) ** 2 / (moments?.variance ?? impurity);
}
