import { sizeOf, type TreeNode } from "../../model/tree";
import type { Criterion } from "../criteria/criterion";
import { entropyOf } from "../criteria/entropy";
import { labelNode } from "../labels";
import type { NodeSample } from "../search/node-sample";

/** The figures of the node that a sample holds, as a leaf of no tree. */
export function describeNode(sample: NodeSample): TreeNode {
  const { set, criterion, weighted } = sample;
  const node: TreeNode = {
    parent: -1,
    depth: 0,
    children: [],
    leaves: 1,
    rows: sample.count,
    prediction: set.outcome.task === "regression" ? criterion.regression!.prediction(sample.mean) : "",
    impurity: impurityOf(sample),
  };
  if (weighted) node.weight = sample.weight;
  if (criterion.gain.nodeScore) node.newton = criterion.gain.nodeScore.of(sample);
  if (set.outcome.task === "regression") return node;
  node.classCounts = Array.from(sample.classCounts);
  if (weighted) node.classWeights = Array.from(sample.classWeights);
  labelNode(node, set.outcome);
  return node;
}

export function impurityOf(sample: NodeSample): number {
  const { classWeights, slotClasses, weight, criterion } = sample;
  if (sample.classCount === 0) return criterion.regression!.impurity(sample);
  if (sample.pure) return 0;
  const shares: number[] = [];
  for (let slot = 0; slot < sample.classesPresent; slot++) shares.push(classWeights[slotClasses[slot]] / weight);
  return criterion.impurity!(shares);
}

/** Fills in a split's figures. `gains` is false when the search found its gain to be zero, whatever rounding says. */
export function describeSplit(
  node: TreeNode,
  children: TreeNode[],
  rootSize: number,
  criterion: Criterion,
  gains: boolean,
): void {
  const size = sizeOf(node);
  node.weightedChildImpurity = children.reduce((sum, child) => sum + (sizeOf(child) / size) * child.impurity, 0);
  criterion.gain.describe(node, children, rootSize, gains);
  if (criterion.ranksByRatio) node.splitInformation = entropyOf(children.map((child) => sizeOf(child) / size));
}

/** `gainGivenUp` arrives as the gain of the criterion's own split. This subtracts the gain of the forced one. */
export function describeForced(node: TreeNode, children: TreeNode[], rootSize: number, criterion: Criterion): void {
  const forced = node.forced!;
  // The search never scored this split, so a gain that is only rounding is cleared here.
  if (node.gain! < 1e-13 * node.impurity) describeSplit(node, children, rootSize, criterion, false);
  const difference = forced.gainGivenUp - node.gain!;
  forced.gainGivenUp = difference > 1e-9 * forced.gainGivenUp ? difference : 0;
}
