import type { TreeNode } from "../../model/tree";
import type { Column } from "../../table/table";
import { routeRows } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import type { LeafGroups } from "./report-parts";

export function* groupByLeaf(nodes: TreeNode[], columns: Column[], rows: Int32Array): Steps<LeafGroups> {
  const { rows: ordered, starts, ends } = yield* routeRows(nodes, columns, rows);
  const groups = nodes.flatMap((leaf, index) =>
    leaf.split || starts[index] === ends[index] ? [] : { leaf, rows: ordered.subarray(starts[index], ends[index]) },
  );
  return { root: nodes[0], groups };
}
