import type { CriterionInfo } from "../../model/criteria";

/**
 * Scores one side of a cut. The best cut has the highest sum of its sides' scores, and that sum less the unsplit node's
 * score is the gain times the node's weight.
 *
 * A score must be convex in the side's sums: the search relies on it to skip cuts that cannot win.
 */
export interface Scorer {
  /**
   * Folds one class's weight, grown from `before` to `after`, into a tally that starts at 0. Moving a row across a cut
   * then costs the same however many classes there are. For a numeric target the tally is just the sum of deviations.
   */
  tally(tally: number, before: number, after: number): number;
  /** `weight` is positive. */
  score(tally: number, weight: number): number;
  /** How large the numbers inside a node's score get, which sets how much of a difference is only rounding. */
  magnitude(weight: number, sumOfSquares: number): number;
  /**
   * The least spread with which a division of a node can gain this much, or 0 if that is not known. The search scores
   * no cut with less. Spread is the sum over children of d² ÷ weight, where d is how far a child's sum lies from its
   * weight's share of the node's. With two slots the one sum is the node's `amount`; with more, each class has a term.
   */
  leastSpread?(gain: number, weight: number, amount: number, slotCount: number): number;
}

export interface BoostingSettings {
  lambda: number;
  /** The loss's second derivative for one unit of weight, at the root's prediction. */
  hessian: number;
}

export interface Criterion extends CriterionInfo {
  aliases?: string[];
  /** `classCount` is 0 for regression. */
  suits(classCount: number): boolean;
  /** What a side sums: weight by class, deviations from the node's mean, or deviations from the root's mean. */
  sums: "classes" | "deviations" | "gradients";
  /** The impurity of the shares of the classes that are present. A numeric target's impurity is always its variance. */
  impurity?(shares: number[]): number;
  scorer(settings: BoostingSettings): Scorer;
  /** Whether a node whose cuts all gain zero tries its most even one, in case something below it gains. */
  looksPastZeroGain: boolean;
  /** Rank columns by gain ÷ split information instead of by gain. */
  ranksByRatio?: boolean;
}
