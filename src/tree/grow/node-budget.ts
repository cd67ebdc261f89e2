import type { TreeNode } from "../../model/tree";
import { InputError } from "../../protocol/errors";
import { formatCount } from "../../wording/format";
import { classCountOf, type TrainingSet } from "../training-set";

/** Nodes live on the heap, which is capped. These are counted in nodes without classes, of about 320 bytes. */
const MOST_NODES = 3_000_000;
/** For each tree of a validated fit, which holds several at once. Without classes, pruning keeps fewer anyway. */
const MOST_VALIDATED_NODES = 300_000;
const CLASS_FIGURES_A_NODE = 40;

/** How many nodes without classes take as much memory as one of this set's. */
export function nodeSizeOf({ outcome, weights }: TrainingSet): number {
  const figuresOfAClass = 1 + Number(weights !== undefined) + Number("balance" in outcome);
  return 1 + (figuresOfAClass * classCountOf(outcome)) / CLASS_FIGURES_A_NODE;
}

/** A tree that will be pruned is trimmed to this many nodes as it is unpacked, by dropping its weakest splits. */
export function nodeBudgetOf(set: TrainingSet): number {
  return Math.floor(MOST_VALIDATED_NODES / nodeSizeOf(set));
}

/** Refuses a growing tree that could not be unpacked. One that is trimmed first needs no room for all its classes. */
export function checkNodeCount(count: number, { outcome }: TrainingSet, isTrimmed: boolean): void {
  const most = Math.floor(MOST_NODES / (isTrimmed ? 1 : 1 + classCountOf(outcome) / CLASS_FIGURES_A_NODE));
  if (count <= most) return;
  throw new InputError(`The tree grew past ${formatCount(most)} nodes. Set max-depth, max-leaves or min-samples-leaf.`);
}

/** For each tree that was trimmed: the cost per leaf that it was pruned at. It says nothing of lower costs. */
export const trimmingCosts = new WeakMap<TreeNode[], number>();
