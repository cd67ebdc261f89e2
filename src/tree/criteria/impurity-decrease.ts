import { sizeOf } from "../../model/tree";
import type { GainRule } from "./criterion";

/** The usual gain: a node's impurity less its children's, weighted by their sizes. */
export const impurityDecrease: GainRule = {
  isImpurityDecrease: true,
  describe(node, _children, rootSize, hasGain) {
    if (!hasGain) node.weightedChildImpurity = node.impurity;
    node.gain = Math.max(0, node.impurity - node.weightedChildImpurity!);
    node.weightedGain = node.gain * (sizeOf(node) / rootSize);
  },
};
