import type { TreeNode } from "../../model/tree";

/** Some rows, grouped by the leaves of one tree. Its root gives the baseline's guess. */
export interface LeafGroups {
  root: TreeNode;
  groups: { leaf: TreeNode; rows: Int32Array }[];
}
