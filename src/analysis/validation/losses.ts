import { classShares, type TreeNode } from "../../model/tree";
import { indexOfLargest } from "../../tree/cut-condition";
import type { TargetValues } from "../../tree/training-set";
import type { Criterion } from "../../tree/criteria/criterion";

/** What it costs to give a row a node's prediction. */
export interface Losses {
  /** The Brier score, or the criterion's loss for a number. It rewards honest shares, so a rare class counts without ever being a majority. */
  proper(row: number): number;
  /** What the headline score counts: 1 for a wrong class, or the squared error. */
  plain(row: number): number;
}

/** @param scale A typical distance between targets, which keeps the squares of squares finite. */
export function lossesAt(node: TreeNode, outcome: TargetValues, { regression }: Criterion, scale: number): Losses {
  if (outcome.task === "regression") {
    const predicted = node.prediction as number;
    return {
      proper: (row) => regression!.loss(outcome.values[row], predicted, scale),
      plain: (row) => ((outcome.values[row] - predicted) / scale) ** 2,
    };
  }
  const shares = classShares(node);
  const squares = shares.reduce((sum, share) => sum + share * share, 1);
  const predicted = indexOfLargest(shares);
  return {
    proper: (row) => squares - 2 * shares[outcome.labels[row]],
    plain: (row) => +(outcome.labels[row] !== predicted),
  };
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
