import type { CriterionInfo } from "../../model/criteria";
import type { TreeNode } from "../../model/tree";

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
  /** Whether `tally` can also follow a class that shrinks from `before`. Without this, it always can. */
  canShrink?(tally: number, before: number): boolean;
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

/** What a scorer may read besides a side's sums. */
export interface ScoringContext {
  readonly lambda: number;
  /** 0 for regression. */
  readonly classCount: number;
  /** Deviations are in multiples of this power of two, so that their squares neither overflow nor vanish. Scores are in its square. */
  readonly unit: number;
  /** The value that deviations are taken from. It changes from node to node, unless the criterion sums gradients. */
  readonly centre: number;
}

/** What a criterion may read about a node whose targets are numbers. */
export interface NodeStatistics extends ScoringContext {
  readonly weight: number;
  /** These two are taken after `RegressionRule.transform`. */
  readonly mean: number;
  readonly variance: number;
  /** The weighted sum of distances from `centre`. */
  readonly residualSum: number;
  /** The weighted mean of any function of the targets. It takes a pass over the node's rows. */
  meanOf(term: (target: number) => number): number;
}

/** What a criterion makes of a numeric target. */
export interface RegressionRule {
  /** The targets that it takes, if not all: those from some least value up. */
  domain?: { allows(target: number): boolean; name: string };
  /** If not, a tree's nodes record their mean and variance too, which R² is worked out from. */
  impurityIsVariance?: boolean;
  /** Puts a target on the scale on which it is averaged and searched, such as its logarithm. */
  transform?: (target: number) => number;
  /** What a node predicts, from the mean of its transformed targets. */
  prediction(mean: number): number;
  /** The mean `loss` of the node's prediction over its rows. */
  impurity(node: NodeStatistics): number;
  /** What a prediction costs, divided by the square of `scale`, which keeps sums of squared losses finite. */
  loss(actual: number, predicted: number, scale: number): number;
  /** What validation takes a prediction of zero for, where one other value would make its loss infinite. */
  leastPrediction?(scale: number): number;
}

export type NodeScore = NonNullable<TreeNode["newton"]>;

/** How a criterion measures a split. */
export interface GainRule {
  /** If so, gain is per unit of weight. Otherwise it is a sum over rows, and says nothing of the children's impurity. */
  isImpurityDecrease: boolean;
  /** Sets a split's `gain` and `weightedGain`, and may adjust its `weightedChildImpurity`. */
  describe(node: TreeNode, children: TreeNode[], rootSize: number, hasGain: boolean): void;
  /** For a gain that comes from figures other than impurity: a node's, and those of two nodes taken together. */
  nodeScore?: {
    of(node: NodeStatistics): NodeScore;
    merge(a: NodeScore, b: NodeScore, lambda: number): NodeScore;
  };
}

/** Rising targets, and where each lies on a criterion's scale. It is plain data, so that it can go to other threads. */
export interface ScaleTable {
  values: number[];
  scores: number[];
  /** The median size of the different targets. */
  usualSize: number;
}

export interface Criterion extends CriterionInfo {
  aliases?: string[];
  /** `classCount` is 0 for regression. */
  suits: (classCount: number) => boolean;
  /** What a side sums: weight by class, deviations from the node's mean, or deviations from the root's mean. */
  sums: "classes" | "deviations" | "gradients";
  /** Needed to suit classes: the impurity of the shares of those that are present. The largest is the prediction. */
  impurity?(shares: number[]): number;
  /** Needed to suit a numeric target. */
  regression?: RegressionRule;
  /** For a `transform` that depends on all the targets. Such a criterion is of use only `on` their table. */
  scale?: {
    table: ScaleTable;
    tabulate(targets: Float64Array, weights?: Float64Array): ScaleTable;
    on(table: ScaleTable): Criterion;
  };
  gain: GainRule;
  scorer(context: ScoringContext): Scorer;
  /** Whether a node whose cuts all gain zero tries its most even one, in case something below it gains. */
  looksPastZeroGain: boolean;
  /** Rank columns by gain ÷ split information instead of by gain. */
  ranksByRatio?: boolean;
}

/** See `RegressionRule.impurityIsVariance`. */
export function recordsMoments({ regression }: Criterion): boolean {
  return regression !== undefined && !regression.impurityIsVariance;
}
