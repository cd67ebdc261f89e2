import type { BoostingSettings, Criterion, Scorer } from "./criterion";
import { gini } from "./gini";

class NewtonScorer implements Scorer {
  constructor(private readonly settings: BoostingSettings) {}
  tally(_gradient: number, _before: number, after: number): number {
    return after;
  }
  score(gradient: number, weight: number): number {
    return (gradient * gradient) / (this.settings.hessian * weight + this.settings.lambda);
  }
  magnitude(weight: number, sumOfSquares: number): number {
    return (sumOfSquares * weight) / (this.settings.hessian * weight + this.settings.lambda);
  }
  /** Children score at most what they would with λ = 0. */
  leastSpread(gain: number, weight: number, gradient: number): number {
    const { hessian, lambda } = this.settings;
    return gain * hessian - (this.score(gradient, weight) * lambda) / weight;
  }
}

/** The first tree of a gradient booster that starts from the mean, with squared or logistic loss. */
export const newton: Criterion = {
  name: "newton",
  label: "Newton",
  summary: "Gradient boosting's score, G²/(H+λ), where λ holds back splits that set few rows apart.",
  // The score is no impurity, so nodes report the task's usual one beside it.
  impurityName: "Gini or variance, not used to split",
  suits: (classCount) => classCount === 0 || classCount === 2,
  sums: "gradients",
  impurity: gini.impurity,
  scorer: (settings) => new NewtonScorer(settings),
  looksPastZeroGain: false,
};
