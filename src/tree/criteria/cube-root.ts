import type { Criterion } from "./criterion";
import { variance } from "./variance";

/** Draws in a long tail much as a logarithm does, but takes zeros and negative values, and works alike in any unit. */
export const cubeRoot: Criterion = {
  ...variance,
  name: "cube-root",
  label: "Cube root",
  summary: "For a long tail with zeros or negative values: the variance of cube roots. Leaves give a typical value.",
  impurityName: "variance of the cube root",
  regression: {
    transform: Math.cbrt,
    // Rounding drops the noise that cubing adds, so a leaf of equal values predicts that value.
    prediction: (mean) => Number((mean ** 3).toPrecision(14)),
    impurity: (node) => node.variance,
    loss: (actual, predicted, scale) => ((Math.cbrt(actual) - Math.cbrt(predicted)) / scale) ** 2,
  },
};
