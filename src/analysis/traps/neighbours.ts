import type { Cells } from "../../runtime/thread-pool";
import type { Column } from "../../table/table";
import type { Sorter } from "../../tree/search/sorter";
import { cellsOf } from "../../tree/training-set";
import { hasValue } from "../fit/target";
import type { Pairs, Targets } from "./likeness";

const MOST_PAIRS_PROBED = 200;

/** Pairs of positions in a sample, one after the other: of equal values, and of a value and the next. */
interface Neighbours {
  same: number[];
  next: number[];
}

export function neighboursIn(column: Column, rows: Int32Array, sorter: Sorter): Neighbours {
  sorter.reserve(rows.length);
  const { keys, ids } = sorter;
  const cells = cellsOf(column);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    if (!hasValue(column, rows[i])) continue;
    keys[count] = cells[rows[i]];
    ids[count++] = i;
  }
  sorter.sort(0, count);
  const neighbours: Neighbours = { same: [], next: [] };
  // The limit keeps one common value, such as zero, from speaking for the column.
  for (let i = 1, run = 0; i < count; i++) {
    const isSame = keys[i] === keys[i - 1];
    // Only the neighbours of repeated values are compared with them, since lone values may lie where targets vary more.
    if (isSame ? run < 20 : run > 0) neighbours[isSame ? "same" : "next"].push(ids[i - 1], ids[i]);
    run = isSame ? run + 1 : 0;
  }
  return neighbours;
}

export function distancesOf(pairs: number[], targets: Targets): Pairs {
  let distance = 0;
  for (let i = 0; i < pairs.length; i += 2) distance += targets.distance(pairs[i], pairs[i + 1]);
  return { count: pairs.length / 2, distance };
}

/** Whether another column keeps its value within each group, and changes between them, as a person's sex does. */
export function isAttribute(cells: Cells, rows: Int32Array, { same, next }: Neighbours): boolean {
  const shareChanging = (pairs: number[]): number => {
    const step = 2 * Math.ceil(pairs.length / (2 * MOST_PAIRS_PROBED));
    let changes = 0;
    for (let i = 0; i < pairs.length; i += step)
      changes += +!Object.is(cells[rows[pairs[i]]], cells[rows[pairs[i + 1]]]);
    return changes / Math.ceil(pairs.length / step);
  };
  const between = shareChanging(next);
  return between >= 0.3 && shareChanging(same) <= 0.15 * between;
}
