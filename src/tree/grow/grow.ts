import type { TreeNode } from "../../model/tree";
import { growInParallel, isWorthParallel } from "./grow-in-parallel";
import { Grower, type GrowOptions } from "./grower";
import { nodeBudgetOf } from "./node-budget";
import type { LinkedBranch } from "./packed-branch";
import { prepareSearchData, GrowContext } from "./grow-context";
import type { Steps } from "../../runtime/steps";
import type { TrainingSet } from "../training-set";
import { unpackNodes } from "./unpack-tree";

export type { GrowOptions };

/** Grows a tree and returns its nodes, breadth first. */
export function* growTree(set: TrainingSet, options: GrowOptions): Steps<TreeNode[]> {
  const grown = yield* isWorthParallel(set, options) ? growInParallel(set, options) : growOnOneThread(set, options);
  return yield* unpackNodes(grown, set, options.criterion, options.leastImpurityShare ? nodeBudgetOf(set) : Infinity);
}

function* growOnOneThread(set: TrainingSet, options: GrowOptions): Steps<LinkedBranch> {
  const context = new GrowContext(set, options, yield* prepareSearchData(set, options));
  const whole = { start: 0, end: set.rows.length, depth: 0, inherited: undefined };
  return { packed: (yield* new Grower(context, options).grow(whole)).packed, subBranches: [] };
}
