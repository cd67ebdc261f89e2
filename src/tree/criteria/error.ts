import type { Criterion, Scorer } from "./criterion";
import { impurityDecrease } from "./impurity-decrease";

class ErrorScorer implements Scorer {
  tally(largest: number, _before: number, after: number): number {
    return after > largest ? after : largest;
  }
  canShrink(largest: number, before: number): boolean {
    // With weights, the largest may have been worked out with other rounding.
    return before < largest * (1 - 1e-6);
  }
  score(largest: number): number {
    return largest;
  }
  magnitude(weight: number): number {
    return weight;
  }
}

export const error: Criterion = {
  name: "error",
  label: "Error",
  summary: "The share of rows outside a node's largest class.",
  impurityName: "misclassification error",
  suits: (classCount) => classCount > 0,
  sums: "classes",
  impurity: (shares) => 1 - Math.max(...shares),
  gain: impurityDecrease,
  scorer: () => new ErrorScorer(),
  looksPastZeroGain: false,
};
