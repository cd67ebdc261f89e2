import type { Criterion, Scorer } from "./criterion";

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
  scorer: () => new VarianceScorer(),
  looksPastZeroGain: true,
};
