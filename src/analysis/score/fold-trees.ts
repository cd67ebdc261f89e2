import type { TreeNode } from "../../model/tree";
import { prune } from "../../tree/prune";
import type { Fit } from "../fit/fit";

/** Each fold's tree, pruned like the tree on screen, and the rows it was grown without. */
export function foldTrees({
  validation,
  size,
}: NonNullable<Fit["validated"]>): { nodes: TreeNode[]; rows: Int32Array }[] {
  // The first size is the root alone in every fold, whatever their splits are worth.
  const alpha = size === 0 ? Infinity : validation.sizes[size].alpha;
  return validation.folds.map(({ nodes, costs, heldOut }) => ({
    nodes: prune(nodes, costs, alpha),
    rows: heldOut.rows,
  }));
}
