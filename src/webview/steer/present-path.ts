import type { Steer } from "../../model/steering";
import type { NodeSource } from "../node-source";

/** The way to a decision's node as the tree is now. Its own path has the splits as they were before any were adjusted. */
export function presentPath(source: NodeSource, decision: Steer, index: number): Steer["path"] {
  const id = source.find(({ forced }) => forced?.steer === index);
  if (id === undefined) return decision.path;
  return source.turnsTo(id, Infinity).map(({ from, position }) => ({ split: from.split!, child: position }));
}
