import type { TreeNode } from "../../model/tree";
import { growTogether, isWorthSharing } from "./grow-in-parallel";
import { Grower, type GrowOptions } from "./grower";
import type { GraftedBranch } from "./packed-branch";
import { layOut, Site } from "./grow-context";
import type { Steps } from "../../runtime/steps";
import type { TrainingSet } from "../training-set";
import { unpackNodes } from "./unpack-tree";

export type { GrowOptions };

/** Grows a tree and returns its nodes, breadth first. */
export function* growTree(set: TrainingSet, options: GrowOptions): Steps<TreeNode[]> {
  const grown = yield* isWorthSharing(set, options) ? growTogether(set, options) : growAlone(set, options);
  return yield* unpackNodes(grown, set, options.criterion);
}

function* growAlone(set: TrainingSet, options: GrowOptions): Steps<GraftedBranch> {
  const site = new Site(set, options, yield* layOut(set, options));
  const whole = { start: 0, end: set.rows.length, depth: 0, inherited: undefined };
  return { packed: (yield* new Grower(site, options).grow(whole)).packed, grafts: [] };
}
