import type { NodeAddress } from "../../protocol/comparison";
import type { Tree } from "../../model/tree";
import type { Table } from "../../table/table";
import type { Steps } from "../../runtime/steps";
import { RoutedTree } from "./routed-tree";

/** Nodes of two or more trees that hold the same rows, and were reached by the same divisions. */
export interface AlignedNodes {
  /** The nodes, grouped by what they do with the rows. With more than one group, this is a fork. */
  splitGroups: NodeAddress[][];
  rows: number;
  /** Whether some of these trees differ further down. */
  leadsToFork?: boolean;
}

export interface Alignment {
  routed: RoutedTree[];
  /** By tree, then by node. It is undefined for a node that only one tree has. */
  alignedNodes: (AlignedNodes | undefined)[][];
  /** Most rows first. */
  forks: AlignedNodes[];
  /** The rows on which the predictions are not all equal, in the order given. */
  changedRows: Int32Array;
}

/**
 * Walks trees together over the same rows. Two splits are the same when they divide the rows the same way, whatever
 * their columns, thresholds or order of children. Trees that diverge from the others go on being compared with each other.
 */
export function* alignTrees(table: Table, rows: Int32Array, trees: Tree[]): Steps<Alignment> {
  const routed: RoutedTree[] = [];
  for (const tree of trees) routed.push(yield* RoutedTree.of(tree, table, rows));
  const alignedNodes = trees.map(({ nodes }) => new Array<AlignedNodes | undefined>(nodes.length));
  const forks: AlignedNodes[] = [];
  const matcher = new ChildMatcher(routed, table.rows);

  const pending = [trees.map((_, pane): NodeAddress => ({ pane, id: 0 }))];
  for (let nodes = pending.pop(); nodes; nodes = pending.pop()) {
    const aligned: AlignedNodes = { splitGroups: [], rows: routed[nodes[0].pane].rowsOf(nodes[0].id).length };
    for (const { pane, id } of nodes) alignedNodes[pane][id] = aligned;
    for (let rest = nodes; rest.length > 0;) {
      const matches = matcher.match(rest);
      const group = rest.filter((node) => matches.has(node));
      rest = rest.filter((node) => !matches.has(node));
      aligned.splitGroups.push(group);
      if (group.length < 2) continue;
      for (let child = matches.get(group[0])!.length - 1; child >= 0; child--)
        pending.push(group.map((node) => ({ pane: node.pane, id: matches.get(node)![child] })));
    }
    if (aligned.splitGroups.length > 1) forks.push(aligned);
    yield;
  }
  for (const { pane, id } of forks.map(({ splitGroups }) => splitGroups[0][0])) {
    const { nodes } = trees[pane];
    for (
      let above = nodes[id].parent;
      above >= 0 && !alignedNodes[pane][above]!.leadsToFork;
      above = nodes[above].parent
    )
      alignedNodes[pane][above]!.leadsToFork = true;
  }
  forks.sort((a, b) => b.rows - a.rows);
  return { routed, alignedNodes, forks, changedRows: yield* findChanged(routed, rows) };
}

class ChildMatcher {
  /** By table row: which child of the first node it goes to. */
  private readonly positionOf: Int32Array;

  constructor(
    private readonly routed: RoutedTree[],
    tableRows: number,
  ) {
    this.positionOf = new Int32Array(tableRows);
  }

  /** The nodes that divide the rows as the first does, each with its children in the order of the first's. */
  match([first, ...others]: NodeAddress[]): Map<NodeAddress, number[]> {
    const leader = this.routed[first.pane];
    const children = leader.childrenOf(first.id);
    const matches = new Map([[first, children]]);
    if (others.length === 0) return matches;
    children.forEach((child, position) => {
      for (const row of leader.rowsOf(child)) this.positionOf[row] = position;
    });
    for (const other of others) {
      const matched = this.arrange(other, children.length);
      if (matched) matches.set(other, matched);
    }
    return matches;
  }

  /** With as many children, and each inside one of the first node's, the two divisions are equal. */
  private arrange({ pane, id }: NodeAddress, count: number): number[] | undefined {
    const { positionOf } = this;
    const children = this.routed[pane].childrenOf(id);
    if (children.length !== count) return undefined;
    const arranged: number[] = [];
    for (const child of children) {
      const rows = this.routed[pane].rowsOf(child);
      const position = positionOf[rows[0]];
      for (let i = 1; i < rows.length; i++) if (positionOf[rows[i]] !== position) return undefined;
      arranged[position] = child;
    }
    return arranged;
  }
}

function* findChanged([first, ...others]: RoutedTree[], rows: Int32Array): Steps<Int32Array> {
  // The same mean, summed over other rows, can come out a rounding error away.
  const noise = 1e-13 * Math.sqrt(first.tree.nodes[0].impurity);
  const differ = (a: string | number, b: string | number): boolean =>
    typeof a === "number" ? Math.abs(a - (b as number)) > noise + Number.EPSILON * Math.abs(a) : a !== b;
  const changed = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const prediction = first.leafOf(rows[i]).prediction;
    if (others.some((other) => differ(prediction, other.leafOf(rows[i]).prediction))) changed[count++] = rows[i];
    if (i % 50_000 === 0) yield;
  }
  return changed.slice(0, count);
}
