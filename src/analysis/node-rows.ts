import { InputError } from "../protocol/errors";
import { pathTo } from "../model/rule";
import { Partitioner } from "../tree/partition/partitioner";
import type { Steps } from "../runtime/steps";
import type { Fit } from "./fit/fit";

const REMEMBERED = 4;
const ROWS_BETWEEN_PAUSES = 200_000;

/** By node, least recently used first. */
const recentRows = new WeakMap<Fit, Map<number, Int32Array>>();

/** The training rows that reach a node, ascending. The array is shared: copy it before changing it. */
export function* rowsOfNode(fit: Fit, id: number): Steps<Int32Array> {
  if (!fit.tree.nodes[id]) throw new InputError(`The tree has no node ${id}. Select a node again.`);
  if (id === 0) return fit.plan.set.rows;
  const recent = recentRows.get(fit) ?? new Map<number, Int32Array>();
  recentRows.set(fit, recent);
  const rows = recent.get(id) ?? (yield* followPath(fit, id));
  recent.delete(id);
  recent.set(id, rows);
  if (recent.size > REMEMBERED) recent.delete(recent.keys().next().value!);
  return rows;
}

function* followPath({ plan: { table, set }, tree }: Fit, id: number): Steps<Int32Array> {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const partitioner = new Partitioner(set.rows.slice());
  let [start, end] = [0, set.rows.length];
  let sincePause = 0;
  for (const { condition, child } of pathTo(id, (index) => tree.nodes[index])) {
    sincePause += end - start;
    [start, end] = partitioner.split(condition, columns.get(condition.column)!, start, end).slice(child);
    if (sincePause < ROWS_BETWEEN_PAUSES) continue;
    sincePause = 0;
    yield;
  }
  return partitioner.rows.slice(start, end);
}
