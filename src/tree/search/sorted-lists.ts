import { MISSING_RANK, POSITION, RANK_SHIFT } from "./entries";
import type { OrderedScan, ScannedRows } from "./ordered-scan";

/**
 * A small node's rows in the order of each numeric column. They are sorted once, where a branch first becomes small,
 * and every node below inherits its order through a stable partition. This is plain data, so it can cross threads.
 */
export interface SortedLists {
  /** The columns that have lists. */
  features: number[];
  /** From `start`, the lists lie one after another. A branch's nodes each have their own stretch of these two. */
  entries: Int32Array;
  spare: Int32Array;
  start: number;
}

/** Offers the cuts of a node's sorted lists. */
export class ListSearch {
  private readonly rows: ScannedRows;
  private readonly nothing: Float64Array;
  private readonly missing: Float64Array;

  constructor(private readonly scan: OrderedScan) {
    const { sample } = scan.cuts;
    this.rows = { order: new Int32Array(0), mask: POSITION, values: undefined };
    [this.nothing, this.missing] = [0, 1].map(() => new Float64Array(sample.total.length));
  }

  search(lists: SortedLists, allowed: Uint8Array): void {
    const { scan, rows, nothing } = this;
    const { count } = scan.cuts.sample;
    dropConstant(lists, count);
    const { features, entries } = lists;
    rows.order = entries;
    for (let list = 0, from = lists.start; list < features.length; list++, from += count) {
      const feature = features[list];
      if (!allowed[feature]) continue;
      if (entries[from + count - 1] >>> RANK_SHIFT === MISSING_RANK)
        this.searchWithMissing(feature, from, from + count);
      else scan.offerCuts(feature, rows, from, from + count, nothing, undefined);
    }
  }

  private searchWithMissing(feature: number, from: number, to: number): void {
    const { scan, rows, nothing, missing } = this;
    const { sample } = scan.cuts;
    const { order } = rows;
    for (let slot = 0; slot < sample.stride; slot++) missing[slot] = 0;
    while (order[to - 1] >>> RANK_SHIFT === MISSING_RANK) sample.addTo(missing, 0, order[--to] & POSITION);
    scan.offerCuts(feature, rows, from, to, missing, true);
    scan.offerCuts(feature, rows, from, to, nothing, false);
    scan.offerMissingOrNot(feature, missing);
  }
}

/** A column that is constant here is constant in every node below, so its list is dropped for good. */
function dropConstant(lists: SortedLists, count: number): void {
  const { features, entries, start } = lists;
  let kept: number[] | undefined;
  for (let list = 0, from = start; list < features.length; list++, from += count) {
    if ((entries[from] ^ entries[from + count - 1]) >>> RANK_SHIFT === 0) kept ??= features.slice(0, list);
    else if (kept) {
      const to = start + count * (kept.push(features[list]) - 1);
      for (let i = 0; i < count; i++) entries[to + i] = entries[from + i];
    }
  }
  lists.features = kept ?? features;
}

/** Takes a two-way split's `children` and `bounds` from the partitioner, and overwrites the first. */
export function splitLists(lists: SortedLists, children: Int32Array, bounds: number[]): SortedLists[] {
  const { features, entries, spare, start } = lists;
  const count = bounds[2] - bounds[0];
  const middle = start + features.length * (bounds[1] - bounds[0]);
  if (features.length > 0) {
    toPlaces(children, count);
    deal(entries, spare, children, start, middle, start + features.length * count);
  }
  return [
    { features, entries: spare, spare: entries, start },
    { features, entries: spare, spare: entries, start: middle },
  ];
}

/** Replaces each row's child by the bits that turn its position into that in the child, above a last bit for the child. */
function toPlaces(children: Int32Array, count: number): void {
  for (let i = 0, rights = 0; i < count; i++) {
    const isRight = children[i];
    const place = ((i - rights) & (isRight - 1)) | (rights & (0 - isRight));
    children[i] = ((place ^ i) << 1) | isRight;
    rights += isRight;
  }
}

/** All lists are dealt in one loop, since each child's lie one after another too. A branch would be mispredicted every other row. */
function deal(from: Int32Array, to: Int32Array, places: Int32Array, start: number, middle: number, end: number): void {
  for (let i = start | 0, left = start | 0, right = middle | 0; i < end; i++) {
    const entry = from[i];
    const place = places[entry & POSITION];
    const isRight = place & 1;
    to[(left + ((right - left) & (0 - isRight))) | 0] = entry ^ (place >> 1);
    left = (left + 1 - isRight) | 0;
    right = (right + isRight) | 0;
  }
}
