import type { TreeNode } from "../../model/tree";
import { arrange } from "../../tree/grow/arrange";
import { growTree, type GrowOptions } from "../../tree/grow/grow";
import type { Steps } from "../../runtime/steps";
import type { TrainingSet } from "../../tree/training-set";

/** Near an impurity this small, a real gain may round to zero. */
const LEAST_IMPURITY = 1e-280;

/**
 * The nodes that `growTree` gives.
 * @param deeper What it gave for the same set and options, but for a looser depth limit. Its top is then the tree.
 */
export function* growOrCut(set: TrainingSet, options: GrowOptions, deeper?: TreeNode[]): Steps<TreeNode[]> {
  // A leaf limit spends on other branches the leaves that a depth limit saves.
  const cut = deeper && options.maxLeaves === undefined ? cutAtDepth(deeper, options) : undefined;
  const nodes = cut ?? (yield* growTree(set, options));
  yield;
  return nodes;
}

function cutAtDepth(nodes: TreeNode[], { maxDepth = Infinity, criterion }: GrowOptions): TreeNode[] | undefined {
  if (nodes.at(-1)!.depth < maxDepth) return nodes;
  // A split that gains nothing was kept for a gain below it, which may now be cut off.
  const gainsBelow = new Uint8Array(nodes.length);
  for (let index = nodes.findLastIndex(({ depth }) => depth < maxDepth); index >= 0; index--) {
    const { split, gain, impurity, parent } = nodes[index];
    if (!split) continue;
    if (gainsBelow[index] || gain! > 0 || !criterion.looksPastZeroGain)
      gainsBelow[index] = gainsBelow[Math.max(0, parent)] = 1;
    else if (impurity < LEAST_IMPURITY) return undefined;
  }
  const top = arrange(
    (index) => ({ ...nodes[index] }),
    (index) => (gainsBelow[index] ? undefined : "no-gain"),
  );
  for (const node of top) if (node.depth === maxDepth && node.stop !== "pure") node.stop = "max-depth";
  return top;
}
