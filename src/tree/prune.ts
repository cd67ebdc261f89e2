import type { TreeNode } from "../model/tree";
import { arrange } from "./grow/arrange";

/** Costs closer than this are one step of the pruning path. */
export const COST_ROUNDING = 1e-9;

/**
 * Cost-complexity pruning. For each split, the cost per leaf from which it no longer pays for itself; 0 for a leaf.
 *
 * Splits that fall together form a block, worth its weighted gain per leaf added. From the bottom up, each split starts
 * a block and takes in the blocks below it that are worth more, since they cannot outlast it.
 */
export function pruningCosts(nodes: TreeNode[]): Float64Array {
  const worth = new Float64Array(nodes.length);
  const addedLeaves = new Float64Array(nodes.length);
  const heaps = new BlockHeaps(worth);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { children, weightedGain } = nodes[index];
    if (children.length === 0) continue;
    let below = children.reduce((heap, child) => (nodes[child].split ? heaps.merge(heap, child) : heap), NONE);
    let gain = weightedGain!;
    let leaves = children.length - 1;
    for (; below !== NONE && worth[below] >= gain / leaves; below = heaps.withoutTop(below)) {
      gain += worth[below] * addedLeaves[below];
      leaves += addedLeaves[below];
    }
    worth[index] = gain / leaves;
    addedLeaves[index] = leaves;
    heaps.putOnTop(index, below);
  }
  for (let index = 1; index < nodes.length; index++) worth[index] = Math.min(worth[index], worth[nodes[index].parent]);
  // What the user decided stays at any cost, and so do the splits that lead to it.
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { forced, parent } = nodes[index];
    if (forced) worth[index] = Infinity;
    if (parent >= 0 && worth[index] === Infinity) worth[parent] = Infinity;
  }
  return worth;
}

export function survives(cost: number, alpha: number): boolean {
  return cost > alpha * (1 + COST_ROUNDING);
}

export function prune(nodes: TreeNode[], costs: Float64Array, alpha: number): TreeNode[] {
  return arrange(nodes, (index) => (alpha === 0 || survives(costs[index], alpha) ? undefined : "pruned"));
}

const NONE = -1;

/** Skew heaps of blocks, the most valuable on top. They merge in logarithmic time, so a deep tree costs no more. */
class BlockHeaps {
  private readonly left: Int32Array;
  private readonly right: Int32Array;

  constructor(private readonly worth: Float64Array) {
    this.left = new Int32Array(worth.length).fill(NONE);
    this.right = new Int32Array(worth.length).fill(NONE);
  }

  putOnTop(block: number, heap: number): void {
    this.left[block] = heap;
  }

  withoutTop(heap: number): number {
    return this.merge(this.left[heap], this.right[heap]);
  }

  merge(first: number, second: number): number {
    if (first === NONE || second === NONE) return Math.max(first, second);
    const { left, right, worth } = this;
    const top = worth[first] >= worth[second] ? first : second;
    for (let node = top, other = first + second - top; other !== NONE; node = left[node]) {
      const next = right[node];
      right[node] = left[node];
      const nextLeads = next !== NONE && worth[next] >= worth[other];
      left[node] = nextLeads ? next : other;
      if (!nextLeads) other = next;
    }
    return top;
  }
}
