import type { Tree, TreeNode } from "../../model/tree";
import type { Table } from "../../table/table";
import { routeRows, type Routing } from "../../tree/route";
import type { Steps } from "../../runtime/steps";

/** A tree and where it sends some rows, whether or not it was fitted to them. */
export class RoutedTree {
  /** By table row: the leaf it ends in. */
  private readonly leafIds: Int32Array;

  private constructor(
    readonly tree: Tree,
    private readonly routing: Routing,
    tableRows: number,
  ) {
    const { rows, starts, ends } = routing;
    const leafIds = (this.leafIds = new Int32Array(tableRows));
    tree.nodes.forEach(({ split }, id) => {
      if (!split) for (let i = starts[id]; i < ends[id]; i++) leafIds[rows[i]] = id;
    });
  }

  static *of(tree: Tree, table: Table, rows: Int32Array): Steps<RoutedTree> {
    return new RoutedTree(tree, yield* routeRows(tree.nodes, table.columns, rows), table.rows);
  }

  /** In no particular order. The array is shared: copy it before changing it. */
  rowsOf(id: number): Int32Array {
    const { rows, starts, ends } = this.routing;
    return rows.subarray(starts[id], ends[id]);
  }

  /** The children that some row reaches. */
  childrenOf(id: number): number[] {
    const { starts, ends } = this.routing;
    return this.tree.nodes[id].children.filter((child) => ends[child] > starts[child]);
  }

  leafOf(row: number): TreeNode {
    return this.tree.nodes[this.leafIds[row]];
  }
}
