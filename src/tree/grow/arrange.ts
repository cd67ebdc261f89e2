import type { StopReason, TreeNode } from "../../model/tree";

/** Copies a tree breadth first, with each node's leaf count. A split for which `cutOff` gives a reason becomes a leaf. */
export function arrange(nodes: TreeNode[], cutOff: (index: number) => StopReason | undefined): TreeNode[] {
  const sources = [0];
  const arranged: TreeNode[] = [{ ...nodes[0] }];
  for (let index = 0; index < sources.length; index++) {
    const node = arranged[index];
    const reason = node.children.length > 0 ? cutOff(sources[index]) : undefined;
    if (reason) {
      node.stop = reason;
      node.children = [];
      node.split = node.weightedChildImpurity = node.gain = node.weightedGain = undefined;
      node.splitInformation = node.tiedWith = undefined;
    }
    node.leaves = node.children.length > 0 ? 0 : 1;
    node.children = node.children.map((child) => {
      sources.push(child);
      return arranged.push({ ...nodes[child], parent: index }) - 1;
    });
  }
  for (let index = arranged.length - 1; index > 0; index--)
    arranged[arranged[index].parent].leaves += arranged[index].leaves;
  return arranged;
}
