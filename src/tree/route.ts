import type { TreeNode } from "../model/tree";
import type { Column } from "../table/table";
import { Partitioner } from "./partition/partitioner";
import { isTimeToPause, type Steps } from "../runtime/steps";

/** Rows ordered so that those which reach node i are `rows[starts[i]..ends[i])`. */
export interface Routing {
  rows: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

/** Sends rows down a tree. `columns` must have every column that it splits on, by name. */
export function* routeRows(nodes: TreeNode[], columns: Column[], rows: Int32Array): Steps<Routing> {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const partitioner = new Partitioner(rows.slice());
  const starts = new Int32Array(nodes.length);
  const ends = new Int32Array(nodes.length);
  ends[0] = rows.length;
  for (let index = 0; index < nodes.length; index++) {
    const { split, children } = nodes[index];
    if (!split || starts[index] === ends[index]) continue;
    const bounds = partitioner.split(split, byName.get(split.column)!, starts[index], ends[index]);
    children.forEach((child, position) => {
      starts[child] = bounds[position];
      ends[child] = bounds[position + 1];
    });
    if (isTimeToPause(ends[index] - starts[index], index, 256)) yield;
  }
  return { rows: partitioner.rows, starts, ends };
}
