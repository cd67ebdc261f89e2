import { dequal } from "dequal/lite";
import type { Tree, TreeNode } from "../../model/tree";

/** Whether two trees ask the same questions of as many rows, with the same outcomes. */
export function isSameTree(a: Tree, b: Tree): boolean {
  const question = ({ split, rows, children }: TreeNode): string =>
    JSON.stringify([
      rows,
      children,
      split && [split.column, split.threshold, split.groups, split.missing, split.unseen],
    ]);
  return (
    dequal(a.classes, b.classes) &&
    a.nodes.length === b.nodes.length &&
    a.nodes.every(
      (node, id) => question(node) === question(b.nodes[id]) && haveSameOutcome(node, b.nodes[id], a.nodes[0]),
    )
  );
}

/** Whether two nodes have the same class counts, or the same mean to within the rounding of a sum. */
export function haveSameOutcome(a: TreeNode, b: TreeNode, root: TreeNode): boolean {
  const [first, second] = [a.prediction, b.prediction];
  if (typeof first === "string" || typeof second === "string") return dequal(a.classCounts, b.classCounts);
  return Math.abs(first - second) <= 1e-9 * Math.sqrt(root.impurity) + 1e-14 * Math.abs(first);
}
