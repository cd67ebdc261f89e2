import type { Condition } from "../../model/condition";
import type { TreeNode } from "../../model/tree";

/** Some rows at some depth: a node of any tree whose splits lead to them. What is learned about it serves them all. */
export interface Region {
  /** Ascending. */
  rows: Int32Array;
  depth: number;
  /** Its figures as a leaf. */
  node: TreeNode;
  /** What it adds, as a leaf, to the total that is minimised. That is in the units of weighted gain. */
  loss: number;
  /** The best subtrees found so far. */
  front: Front;
  /** The splits that have been tried. */
  trials: TriedSplit[];
  /** False if a limit or the user's decision rules out any further split. */
  isOpen: boolean;
  /** Set once it has been searched: the split with the highest gain, and the one that a greedy finish takes. */
  greedy?: { best?: TriedSplit; guide?: TriedSplit };
}

/** One split of a region. */
export interface TriedSplit {
  region: Region;
  condition: Condition;
  children: Region[];
  gain: number;
  /** The best subtrees found so far that start with this split. */
  front: Front;
  /** The most leaves that it has been grown to greedily. */
  finishedTo: number;
}

/** The splits of a subtree, apart from any rows. */
export interface SubtreeShape {
  trial?: { condition: Condition };
  children: SubtreeShape[];
}

/** Never changed, so that larger subtrees can share it. */
export interface Subtree extends SubtreeShape {
  region: Region;
  loss: number;
  leaves: number;
  trial?: TriedSplit;
  children: Subtree[];
}

/** A Pareto front: each subtree has more leaves than the one before it, and less loss. */
export type Front = Subtree[];

export function bestWithin(front: Front, leaves: number): Subtree | undefined {
  return front.findLast((subtree) => subtree.leaves <= leaves);
}

/** Of losses within `tolerance`, the one with fewer leaves stays, and then the one that was `held`. */
export function mergeFronts(held: Front, offered: Front, tolerance: number): Front {
  const merged: Front = [];
  for (const subtree of [...held, ...offered].sort((a, b) => a.leaves - b.leaves)) {
    const last = merged.at(-1);
    if (last && subtree.loss >= last.loss - tolerance) continue;
    if (last?.leaves === subtree.leaves) merged.pop();
    merged.push(subtree);
  }
  return merged;
}

/** The best ways to share up to `mostLeaves` among a split's children. */
export function joinFronts(trial: TriedSplit, mostLeaves: number, tolerance: number): Front {
  const { region } = trial;
  let joined: Front = [{ region, loss: 0, leaves: 0, trial, children: [] }];
  for (const { front } of trial.children) {
    const byLeaves: (Subtree | undefined)[] = [];
    for (const part of joined) {
      for (const child of front) {
        const leaves = part.leaves + child.leaves;
        const loss = part.loss + child.loss;
        if (leaves > mostLeaves) break;
        if (loss >= (byLeaves[leaves]?.loss ?? Infinity) - tolerance) continue;
        byLeaves[leaves] = { region, loss, leaves, trial, children: [...part.children, child] };
      }
    }
    joined = byLeaves.filter((subtree) => subtree !== undefined);
  }
  return mergeFronts([], joined, tolerance);
}

/** The subtrees that start with a split, from the top down. */
export function splitsIn(top: Subtree): Subtree[] {
  const all = [top];
  for (const { children } of all) all.push(...children);
  return all.filter(({ trial }) => trial);
}
