import type { TreeColumn } from "../../model/tree";

/** Columns by importance. Those whose box the user has just used keep their place in the list before, so that they stay in sight. */
export function orderColumns(columns: TreeColumn[], before: string[], held: ReadonlySet<string>): TreeColumn[] {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const places = new Map(before.map((name, place) => [name, place]));
  const stays = (name: string): boolean => held.has(name) && places.has(name) && byName.has(name);
  const ordered = columns.filter(({ name }) => !stays(name)).sort((a, b) => b.importance - a.importance);
  for (const name of before.filter(stays)) ordered.splice(places.get(name)!, 0, byName.get(name)!);
  return ordered;
}
