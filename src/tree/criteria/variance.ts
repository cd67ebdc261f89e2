import type { Criterion, Scorer } from "./criterion";
import { impurityDecrease } from "./impurity-decrease";

class VarianceScorer implements Scorer {
  tally(_sum: number, _before: number, after: number): number {
    return after;
  }
  score(sum: number, weight: number): number {
    return (sum * sum) / weight;
  }
  magnitude(_weight: number, sumOfSquares: number): number {
    return sumOfSquares;
  }
  leastSpread(gain: number): number {
    return gain;
  }
}

export const variance: Criterion = {
  name: "variance",
  label: "Variance",
  summary: "The mean squared distance from a node's mean.",
  impurityName: "variance",
  suits: (classCount) => classCount === 0,
  sums: "deviations",
  regression: {
    impurityIsVariance: true,
    prediction: (mean) => mean,
    impurity: (node) => node.variance,
    loss: (actual, predicted, scale) => ((actual - predicted) / scale) ** 2,
  },
  gain: impurityDecrease,
  scorer: () => new VarianceScorer(),
  looksPastZeroGain: true,
};
