import type { Criterion, Scorer } from "./criterion";
import { impurityDecrease } from "./impurity-decrease";

class GiniScorer implements Scorer {
  tally(squares: number, before: number, after: number): number {
    return squares + (after * after - before * before);
  }
  score(squares: number, weight: number): number {
    return squares / weight;
  }
  magnitude(weight: number): number {
    return weight;
  }
  leastSpread(gain: number, _weight: number, _amount: number, slotCount: number): number {
    return slotCount === 2 ? gain / 2 : gain;
  }
}

export const gini: Criterion = {
  name: "gini",
  label: "Gini",
  summary: "The chance that two rows drawn from a node differ in class.",
  impurityName: "Gini",
  suits: (classCount) => classCount > 0,
  sums: "classes",
  impurity: (shares) => shares.reduce((sum, share) => sum + share * (1 - share), 0),
  gain: impurityDecrease,
  scorer: () => new GiniScorer(),
  looksPastZeroGain: true,
};
