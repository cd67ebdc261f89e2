import { allocate } from "../../../runtime/thread-pool";
import type { SwapPartitioner } from "../../partition/swap-partitioner";
import { MISSING_RANK, POSITION, RANK_SHIFT } from "./entries";
import type { OrderedScan, ScannedRows } from "../ordered-scan";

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

export function newLists(features: number[], rows: number, isShared: boolean): SortedLists {
  const [entries, spare] = [0, 1].map(() => allocate<Int32Array>(Int32Array, features.length * rows, isShared));
  return { features, entries, spare, start: 0 };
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

/** A cut of one list. Rows up to its entry `last` go to the first child. */
export interface ListCut {
  feature: number;
  last: number;
  /** The child that takes missing values. */
  missing: number;
}

/** Writes each position's child for a cut, without reading any value. Returns how many go to the second. */
export function markCut(lists: SortedLists, count: number, cut: ListCut, children: Int32Array): number {
  const { entries } = lists;
  const from = lists.start + count * lists.features.indexOf(cut.feature);
  const lastRank = cut.last >>> RANK_SHIFT;
  let seconds = 0;
  for (let i = from; i < from + count; i++) {
    const rank = entries[i] >>> RANK_SHIFT;
    seconds += children[entries[i] & POSITION] = rank === MISSING_RANK ? cut.missing : +(rank > lastRank);
  }
  return seconds;
}

/** The lists of a node's two children, whose rows have been through `swapper`. `places` is room to work in. */
export function splitLists(
  lists: SortedLists,
  swapper: SwapPartitioner,
  bounds: number[],
  places: Int32Array,
): SortedLists[] {
  const { features, entries, spare, start } = lists;
  const count = bounds[2] - bounds[0];
  const leftCount = bounds[1] - bounds[0];
  const middle = start + features.length * leftCount;
  if (features.length > 0) {
    writePlaces(places, swapper, leftCount, count);
    scatter(entries, spare, places, start, middle, start + features.length * count);
  }
  return [
    { features, entries: spare, spare: entries, start },
    { features, entries: spare, spare: entries, start: middle },
  ];
}

/** By position: `(old position XOR position in its child) << 1`, with the child in the lowest bit. */
function writePlaces(places: Int32Array, swapper: SwapPartitioner, leftCount: number, count: number): void {
  const { lows, highs } = swapper;
  for (let i = 0; i < leftCount; i++) places[i] = 0;
  for (let i = leftCount; i < count; i++) places[i] = (((i - leftCount) ^ i) << 1) | 1;
  for (let pair = 0; pair < swapper.count; pair++) {
    const low = lows[pair];
    const high = highs[pair];
    places[low] = (((high - leftCount) ^ low) << 1) | 1;
    places[high] = (low ^ high) << 1;
  }
}

/** Partitions all the lists in one loop. It has no `if`, which would be mispredicted every other row. */
function scatter(
  from: Int32Array,
  to: Int32Array,
  places: Int32Array,
  start: number,
  middle: number,
  end: number,
): void {
  for (let i = start | 0, left = start | 0, right = middle | 0; i < end; i++) {
    const entry = from[i];
    const place = places[entry & POSITION];
    const isRight = place & 1;
    to[(left + ((right - left) & (0 - isRight))) | 0] = entry ^ (place >> 1);
    left = (left + 1 - isRight) | 0;
    right = (right + isRight) | 0;
  }
}
