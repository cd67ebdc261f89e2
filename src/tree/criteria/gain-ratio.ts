import type { Criterion } from "./criterion";
import { entropy } from "./entropy";

export const gainRatio: Criterion = {
  ...entropy,
  name: "gain-ratio",
  aliases: [],
  label: "Gain ratio",
  summary: "Entropy's gain divided by the entropy of the child sizes, which handicaps splits into many parts.",
  looksPastZeroGain: false,
  ranksByRatio: true,
};
