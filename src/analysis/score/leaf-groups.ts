import type { TreeNode } from "../../model/tree";
import type { Column } from "../../table/table";
import { prune } from "../../tree/prune";
import { routeRows } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import type { LeafGroups } from "./report-parts";

export function* groupByLeaf(nodes: TreeNode[], columns: Column[], rows: Int32Array): Steps<LeafGroups> {
  const { rows: ordered, starts, ends } = yield* routeRows(nodes, columns, rows);
  const groups = nodes.flatMap((leaf, index) =>
    leaf.split || starts[index] === ends[index] ? [] : { leaf, rows: ordered.subarray(starts[index], ends[index]) },
  );
  return { root: nodes[0], groups };
}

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
