import { stores } from "../model/imported";
import type { Tree, TreeNode } from "../model/tree";

/** The tree as `fit` prints it. One from another library has only the figures that its file stores. */
export function jsonOf(tree: Tree): object {
  if (!tree.imported) return tree;
  const { limits: _limits, trainingScore: _score, predictionRange: _range, imported, nodes, ...summary } = tree;
  const stored = ({ rows, impurity, prediction, ...node }: TreeNode): Partial<TreeNode> => ({
    ...(stores(tree, "rows") && { rows }),
    ...(stores(tree, "impurity") && { impurity }),
    ...((!node.split || stores(tree, "splitValues")) && { prediction }),
    ...node,
    ...(!stores(tree, "impurity") && { weightedGain: undefined }),
  });
  const { title, index, count } = imported;
  return { model: { title, tree: index, trees: count }, ...summary, nodes: nodes.map(stored) };
}
