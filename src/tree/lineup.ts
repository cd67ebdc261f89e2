import { allocateLike, type Cells, type Crew } from "../model/crew";
import type { Bins } from "./search/bins";
import type { Steps } from "./steps";
import { cellsAt, targetsOf, type TrainingSet } from "./training-set";

/**
 * What every node reads about each of its rows, kept in the rows' own order and moved along with them. A node deep in a
 * large tree then reads a stretch of memory, instead of a cache line for every cell.
 */
export interface Lineup {
  rows: Int32Array;
  /** Labels or values. */
  targets: Cells;
  weights?: Float64Array;
  packs: Int32Array[];
}

export function* lineUp({ rows, outcome, weights }: TrainingSet, bins?: Bins, crew?: Crew): Steps<Lineup> {
  const packs: Int32Array[] = [];
  for (const pack of bins?.packs ?? []) {
    packs.push(cellsAt(pack, rows, crew));
    yield;
  }
  const ownRows = allocateLike(rows, rows.length, crew);
  ownRows.set(rows);
  return {
    rows: ownRows,
    targets: cellsAt(targetsOf(outcome), rows, crew),
    weights: weights && cellsAt(weights, rows, crew),
    packs,
  };
}
