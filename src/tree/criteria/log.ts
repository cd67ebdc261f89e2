import type { Criterion } from "./criterion";
import { variance } from "./variance";

/** Variance on a log scale, where a miss counts by its ratio. A node predicts its geometric mean. */
export const log: Criterion = {
  ...variance,
  name: "log",
  label: "Log",
  summary: "For positive amounts with a long tail: the variance of their logarithms. Leaves give a typical value.",
  impurityName: "variance of the logarithm",
  regression: {
    domain: { allows: (target) => target > 0, name: "values above zero" },
    transform: Math.log,
    // Rounding drops the noise that exp(ln y) adds, so a leaf of equal values predicts that value.
    prediction: (mean) => Number(Math.exp(mean).toPrecision(14)),
    impurity: (node) => node.variance,
    loss: (actual, predicted, scale) => ((Math.log(actual) - Math.log(predicted)) / scale) ** 2,
  },
};
