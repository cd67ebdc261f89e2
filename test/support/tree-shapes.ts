import type { Tree, TreeNode } from "../../src/model/tree";

/** A breadth-first tree in which `childCount` decides each node's children. Only shape and gains are filled in. */
export function treeOfShape(childCount: (id: number, depth: number) => number, gain = (id: number) => 1 / (id + 1)) {
  const nodes = [{ parent: -1, depth: 0, children: [], prediction: "é 0" } as unknown as TreeNode];
  for (const [id, node] of nodes.entries()) {
    for (let left = childCount(id, node.depth); left > 0; left--) {
      node.weightedGain = gain(id);
      node.split = { column: "x", threshold: 1, missing: 0 };
      node.children.push(nodes.length);
      nodes.push({ parent: id, depth: node.depth + 1, children: [], prediction: `é ${nodes.length}` } as never);
    }
  }
  return { nodes, nodeCount: nodes.length, columns: [] } as Tree;
}
