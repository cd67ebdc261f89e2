import type { TreeNode } from "../../model/tree";
import { arrange } from "../../tree/grow/arrange";
import { growTree, type GrowOptions } from "../../tree/grow/grow";
import { trimmingCosts } from "../../tree/grow/node-budget";
import type { Steps } from "../../runtime/steps";
import type { TrainingSet } from "../../tree/training-set";
import { gainsAtOrBelow } from "../../tree/grow/zero-gain";

/** Near an impurity this small, a real gain may round to zero. */
const LEAST_IMPURITY = 1e-280;

/**
 * The nodes that `growTree` gives.
 * @param deeper What it gave for the same set and options, but for a looser depth limit. Its top is then the tree.
 */
export function* growOrCut(set: TrainingSet, options: GrowOptions, deeper?: TreeNode[]): Steps<TreeNode[]> {
  // A leaf limit spends on other branches the leaves that a depth limit saves, and so does trimming.
  const cut =
    deeper && options.maxLeaves === undefined && !trimmingCosts.has(deeper) ? cutAtDepth(deeper, options) : undefined;
  const nodes = cut ?? (yield* growTree(set, options));
  yield;
  return nodes;
}

function cutAtDepth(nodes: TreeNode[], { maxDepth = Infinity, criterion }: GrowOptions): TreeNode[] | undefined {
  if (nodes.at(-1)!.depth < maxDepth) return nodes;
  const gainsNothing = ({ split, gain }: TreeNode): boolean => !split || (criterion.looksPastZeroGain && !(gain! > 0));
  const isTooSmallToTell = (node: TreeNode): boolean => node.impurity < LEAST_IMPURITY && node.split !== undefined;
  if (nodes.some((node) => isTooSmallToTell(node) && gainsNothing(node))) return undefined;
  // A split that gains nothing was kept for a gain below it, which may now be cut off.
  const hasGain = (index: number): boolean => nodes[index].depth < maxDepth && !gainsNothing(nodes[index]);
  const childrenOf = (index: number): number[] => (nodes[index].depth < maxDepth ? nodes[index].children : []);
  const top = arrange(nodes, (index) => (gainsAtOrBelow(index, hasGain, childrenOf) ? undefined : "no-gain"));
  for (const node of top) if (node.depth === maxDepth && node.stop !== "pure") node.stop = "max-depth";
  return top;
}
