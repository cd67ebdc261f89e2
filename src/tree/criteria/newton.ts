import type { Criterion, GainRule, NodeScore, Scorer, ScoringContext } from "./criterion";
import { gini } from "./gini";
import { variance } from "./variance";

/** G²/(H+λ). */
function newtonScore(gradient: number, hessian: number, lambda: number): number {
  return (gradient * gradient) / (hessian + lambda);
}

/** The loss's second derivative for one unit of weight, at the root's prediction. */
function unitHessian({ classCount, centre }: ScoringContext): number {
  return classCount > 0 ? centre * (1 - centre) : 1;
}

function nodeScore(gradient: number, hessian: number, lambda: number): NodeScore {
  return { gradient, hessian, score: newtonScore(gradient, hessian, lambda) };
}

class NewtonScorer implements Scorer {
  constructor(
    private readonly hessian: number,
    private readonly lambda: number,
  ) {}
  tally(_gradient: number, _before: number, after: number): number {
    return after;
  }
  score(gradient: number, weight: number): number {
    return newtonScore(gradient, this.hessian * weight, this.lambda);
  }
  magnitude(weight: number, sumOfSquares: number): number {
    return (sumOfSquares * weight) / (this.hessian * weight + this.lambda);
  }
  /** Children score at most what they would with λ = 0. */
  leastSpread(gain: number, weight: number, gradient: number): number {
    return gain * this.hessian - (this.score(gradient, weight) * this.lambda) / weight;
  }
}

/** The children's scores less their parent's. */
const scoreIncrease: GainRule = {
  isImpurityDecrease: false,
  describe(node, children, rootSize) {
    node.gain = children.reduce((sum, child) => sum + child.newton!.score, -node.newton!.score);
    node.weightedGain = node.gain / rootSize;
  },
  nodeScore: {
    // The loss falls as the prediction moves towards the targets, so the gradient is minus the residuals.
    of: (node) => nodeScore(0 - node.residualSum, unitHessian(node) * node.weight, node.lambda),
    merge: (a, b, lambda) => nodeScore(a.gradient + b.gradient, a.hessian + b.hessian, lambda),
  },
};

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
  regression: variance.regression,
  gain: scoreIncrease,
  scorer: (context) => new NewtonScorer(unitHessian(context), context.lambda),
  looksPastZeroGain: false,
};
