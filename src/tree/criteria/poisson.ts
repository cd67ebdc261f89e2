import type { Criterion, Scorer, ScoringContext } from "./criterion";
import { impurityDecrease } from "./impurity-decrease";

/** (1 + r)·ln(1 + r) − r: half the Poisson deviance of 1 + r from 1. */
function relativeDeviance(r: number): number {
  if (r <= -1) return 1;
  // Near zero the two terms cancel, and a series keeps the digits.
  if (r > -1e-3 && r < 1e-3) return r * r * (1 / 2 - r * (1 / 6 - r * (1 / 12 - r * (1 / 20 - r / 30))));
  return (1 + r) * Math.log1p(r) - r;
}

/** y·ln(y ÷ mean) − y + mean. Over a node's own rows the last two terms add up to zero. */
export function halfDeviance(actual: number, mean: number): number {
  return actual === mean ? 0 : mean * relativeDeviance((actual - mean) / mean);
}

class PoissonScorer implements Scorer {
  constructor(private readonly node: ScoringContext) {}
  tally(_sum: number, _before: number, after: number): number {
    return after;
  }
  score(sum: number, weight: number): number {
    const { centre, unit } = this.node;
    const expected = (centre / unit) * weight;
    return (expected * relativeDeviance(sum / expected)) / unit;
  }
  magnitude(_weight: number, sumOfSquares: number): number {
    return sumOfSquares / this.node.centre;
  }
  /** Half the deviance is at most Pearson's χ². */
  leastSpread(gain: number): number {
    return gain * this.node.centre;
  }
}

export const poisson: Criterion = {
  name: "poisson",
  label: "Poisson",
  summary: "For counts and costs: a miss counts for less where the mean is high.",
  impurityName: "half the Poisson deviance",
  suits: (classCount) => classCount === 0,
  sums: "deviations",
  regression: {
    domain: { allows: (target) => target >= 0, name: "values that are never negative" },
    prediction: (mean) => mean,
    impurity: (node) => node.meanOf((target) => halfDeviance(target, node.mean)),
    loss: (actual, predicted, scale) => halfDeviance(actual, predicted) / scale / scale,
    leastPrediction: (scale) => 1e-3 * scale * scale,
  },
  gain: impurityDecrease,
  scorer: (node) => new PoissonScorer(node),
  looksPastZeroGain: true,
};
