import { sizeOf, type TreeNode } from "../../model/tree";
import type { Criterion } from "../criteria/criterion";
import { entropyOf } from "../criteria/entropy";
import { indexOfLargest } from "../cut-condition";
import type { NodeSample } from "../search/node-sample";

/** The figures of the node that a sample holds, as a leaf of no tree. */
export function describeNode(sample: NodeSample, criterion: Criterion): TreeNode {
  const { outcome } = sample.set;
  const { count: rows, mean: prediction, weighted } = sample;
  const node: TreeNode = {
    parent: -1,
    depth: 0,
    children: [],
    leaves: 1,
    rows,
    prediction,
    impurity: impurityOf(sample, criterion),
  };
  if (weighted) node.weight = sample.weight;
  if (criterion.sums === "gradients") node.newton = newtonFigures(sample);
  if (outcome.task === "regression") return node;
  node.classCounts = Array.from(sample.classCounts);
  if (weighted) node.classWeights = Array.from(sample.classWeights);
  node.prediction = outcome.classes[indexOfLargest(node.classWeights ?? node.classCounts)];
  return node;
}

export function impurityOf(sample: NodeSample, criterion: Criterion): number {
  const { classWeights, weight } = sample;
  if (classWeights.length === 0) return sample.variance;
  if (sample.pure) return 0;
  const shares: number[] = [];
  for (let label = 0; label < classWeights.length; label++)
    if (classWeights[label] > 0) shares.push(classWeights[label] / weight);
  return criterion.impurity!(shares);
}

export function newtonFigures(sample: NodeSample): NonNullable<TreeNode["newton"]> {
  // The loss falls as the prediction moves towards the targets, so the gradient is minus the residuals.
  const gradient =
    sample.count === (sample.set.whole ?? sample.set).rows.length
      ? 0
      : 0 - sample.amountOf(sample.total, 0) * sample.unit;
  const hessian = sample.boosting.hessian * sample.weight;
  return { gradient, hessian, score: (gradient * gradient) / (hessian + sample.boosting.lambda) };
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
  const childImpurity = children.reduce((sum, child) => sum + (sizeOf(child) / size) * child.impurity, 0);
  node.weightedChildImpurity = gains || node.newton ? childImpurity : node.impurity;
  if (node.newton) {
    node.gain = children.reduce((sum, child) => sum + child.newton!.score, -node.newton.score);
    node.weightedGain = node.gain / rootSize;
    return;
  }
  node.gain = Math.max(0, node.impurity - node.weightedChildImpurity);
  node.weightedGain = node.gain * (size / rootSize);
  if (criterion.ranksByRatio) node.splitInformation = entropyOf(children.map((child) => sizeOf(child) / size));
}

/** Settles what a forced split gave up. Until now, that is the whole gain of the criterion's own choice. */
export function describeForced(node: TreeNode, children: TreeNode[], rootSize: number, criterion: Criterion): void {
  const forced = node.forced!;
  // No search has judged this split, so a gain that is only rounding is cleared here.
  if (node.gain! < 1e-13 * node.impurity) describeSplit(node, children, rootSize, criterion, false);
  const difference = forced.gainGivenUp - node.gain!;
  forced.gainGivenUp = difference > 1e-9 * forced.gainGivenUp ? difference : 0;
}
