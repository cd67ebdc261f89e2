import { sum } from "d3-array";
import { classShares, sizeOf, type TreeNode } from "../../model/tree";
import type { Criterion } from "../../tree/criteria/criterion";
import { cheapestLabel, realAmounts } from "../../tree/labels";
import { distinctOf, type TargetValues } from "../../tree/training-set";

/** What it costs to give a row a node's prediction. */
export interface Losses {
  /** The Brier score, or the criterion's loss for a number. It rewards honest shares, so a rare class counts without ever being a majority. */
  proper(row: number): number;
  /** What accuracy or R² counts: 1 for a wrong class, or the squared error. */
  plain(row: number): number;
  /** What the verdict counts: the cost of a wrong class, or the criterion's loss. */
  cost(row: number): number;
}

/**
 * The criterion with a loss that grows only as a logarithm once a miss is larger than usual, so that a mistyped value
 * cannot outweigh a hundred other rows. A root of the loss would do that too, but it would reward exact hits on tied
 * values, and with them tiny leaves.
 */
export function withDampedLoss(criterion: Criterion, targets: Float64Array): Criterion {
  const regression = criterion.regression!;
  const distinct = distinctOf(targets);
  const low = (distinct.length - 1) >> 2;
  const high = Math.max(low + 1, (3 * (distinct.length - 1)) >> 2);
  const usualMiss = Math.sqrt(regression.loss(distinct[low], distinct[high], 1)) / 2;
  const loss = (actual: number, predicted: number): number => Math.log1p(regression.loss(actual, predicted, usualMiss));
  return { ...criterion, regression: { ...regression, loss } };
}

/** @param scale The square root of the root's impurity, which keeps the squares of squares finite. */
export function lossesAt(node: TreeNode, outcome: TargetValues, { regression }: Criterion, scale: number): Losses {
  if (outcome.task === "regression") {
    const predicted = node.prediction as number;
    const scored = predicted || (regression!.leastPrediction?.(scale) ?? 0);
    const proper = (row: number): number => regression!.loss(outcome.values[row], scored, scale);
    return { proper, plain: (row) => ((outcome.values[row] - predicted) / scale) ** 2, cost: proper };
  }
  const { classes, labels, costs } = outcome;
  // A list of shares for each leaf of each fold would take as much memory as their trees.
  const amounts = node.shares ?? node.classWeights ?? node.classCounts!;
  const size = node.shares ? 1 : sizeOf(node);
  let squares = 1;
  for (const amount of amounts) if (amount > 0) squares += (amount / size) * (amount / size);
  const predicted = classes.indexOf(node.prediction as string);
  return {
    proper: (row) => squares - 2 * (amounts[labels[row]] / size),
    plain: (row) => +(labels[row] !== predicted),
    cost: (row) => (labels[row] === predicted ? 0 : (costs?.[labels[row]] ?? 1)),
  };
}

/** The baseline for one kind of loss: a root that gives the best single guess for it, on real rows. */
export function guessAt(root: TreeNode, outcome: TargetValues, kind: keyof Losses, median?: number): TreeNode {
  if (outcome.task === "regression")
    return { ...root, prediction: (kind === "plain" ? root.moments?.mean : median) ?? root.prediction };
  const label = cheapestLabel(classShares(root), kind === "cost" ? outcome.costs : undefined);
  return { ...root, prediction: outcome.classes[label] };
}

/** A node's part of its tree's plain loss on the training rows. Over `plainUnit`, these add up to 1 − accuracy or R². */
export function plainTrainingLoss(node: TreeNode, root: TreeNode, outcome: TargetValues): number {
  const { moments, prediction, impurity } = node;
  if (outcome.task === "regression") {
    const error = moments ? moments.variance + (moments.mean - (prediction as number)) ** 2 : impurity;
    return error * (sizeOf(node) / sizeOf(root));
  }
  const amounts = realAmounts(node, outcome);
  let wrong = 0;
  for (let label = 0; label < amounts.length; label++)
    if (outcome.classes[label] !== prediction) wrong += amounts[label];
  return wrong;
}

export function plainUnit(root: TreeNode, outcome: TargetValues): number {
  return outcome.task === "regression" ? (root.moments?.variance ?? root.impurity) : sum(realAmounts(root, outcome));
}

/** A node's part of its tree's mean proper loss on the training rows, in the units of `lossesAt`. */
export function properTrainingLoss(node: TreeNode, root: TreeNode, outcome: TargetValues): number {
  if (outcome.task === "regression") return (node.impurity / root.impurity) * (sizeOf(node) / sizeOf(root));
  const brier = classShares(node).reduce((total, share) => total - share * share, 1);
  return brier * (sum(realAmounts(node, outcome)) / plainUnit(root, outcome));
}

/** The weighted mean of the differences between two trees' losses on the same rows, and how sure it is. */
export class PairedGap {
  private weight = 0;
  private sum = 0;
  private weightSquares = 0;
  private cross = 0;
  private squares = 0;

  /** A row that is one of several `copies` is no fresh evidence: together they count as one row of their whole weight. */
  add(difference: number, weight: number, copies: number = 1): void {
    this.weight += weight;
    this.sum += weight * difference;
    this.weightSquares += copies * weight * weight;
    this.cross += copies * weight * weight * difference;
    this.squares += copies * (weight * difference) ** 2;
  }

  get mean(): number {
    return this.sum / this.weight;
  }

  get error(): number {
    return standardError(this.mean, this.squares, this.cross, this.weightSquares, this.weight);
  }

  /** More than two standard errors from zero. */
  get beyondNoise(): boolean {
    return Math.abs(this.mean) > 2 * this.error + 1e-12;
  }
}

/** Of a weighted mean of d, from Σ(wd)², Σw²d, Σw² and Σw. */
export function standardError(
  mean: number,
  squares: number,
  cross: number,
  weightSquares: number,
  weight: number,
): number {
  return Math.sqrt(Math.max(0, squares - 2 * mean * cross + mean * mean * weightSquares)) / weight;
}
