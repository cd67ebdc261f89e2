import { LANES } from "../../partition/pack";
import type { BinnedFeature, Bins } from "../binned/bins";
import { MISSING_RANK, POSITION, RANK_SHIFT } from "./entries";
import type { NodeSample } from "../node-sample";
import { Sorter } from "../sorter";

const INSERTION_LIMIT = 20;

/**
 * Writes a node's rows as the entries of a sorted list. They are sorted by 16-bit codes that rise with the values, which
 * takes no comparisons, and only rows that share a code have their values compared.
 */
export class ListSorter {
  private readonly sorter = new Sorter();
  private readonly starts = new Int32Array(512);
  /** Each row's code above its position. */
  private coded = new Int32Array(0);
  private spare = new Int32Array(0);

  constructor(private readonly sample: Pick<NodeSample, "rows" | "start" | "count" | "nodeData">) {}

  /** For a node whose bin codes are in the order of its rows. */
  sortBinned(values: Float64Array, bins: Bins, binned: BinnedFeature, list: Int32Array, from: number): void {
    this.makeRoom();
    this.readCodes(this.sample.nodeData!.packs[binned.pack].codes, binned.lane);
    this.sortCodes();
    this.rank(values, binned.binCount << 8, bins, binned.firstBin, list, from);
  }

  sortPlain(values: Float64Array, list: Int32Array, from: number): void {
    this.makeRoom();
    this.scaleToCodes(this.gather(values));
    this.sortCodes();
    this.rank(values, MISSING_RANK, undefined, 0, list, from);
  }

  private makeRoom(): void {
    const { count } = this.sample;
    this.sorter.reserve(count + 2);
    if (this.coded.length < count) [this.coded, this.spare] = [0, 1].map(() => new Int32Array(2 * count));
  }

  private readCodes(codes: Uint16Array, lane: number): void {
    const { coded } = this;
    const { start, count } = this.sample;
    for (let i = 0, at = LANES * start + lane; i < count; i++, at = (at + LANES) | 0)
      coded[i] = (codes[at] << RANK_SHIFT) | i;
  }

  /** Returns the node's values, followed by the lowest and the highest. */
  private gather(values: Float64Array): Float64Array {
    const { keys } = this.sorter;
    const { rows, start, count } = this.sample;
    for (let i = 0, low = (keys[count] = Infinity), high = (keys[count + 1] = -Infinity); i < count; i++) {
      const value = (keys[i] = values[rows[start + i]]);
      if (value < low) keys[count] = low = value;
      if (value > high) keys[count + 1] = high = value;
    }
    return keys;
  }

  private scaleToCodes(values: Float64Array): void {
    const { coded } = this;
    const { count } = this.sample;
    const low = values[count];
    // A range that floats cannot hold makes this 0 or Infinity, and either gives every row the code 0.
    const scale = (MISSING_RANK - 1) / (values[count + 1] - low);
    for (let i = 0; i < count; i++) {
      const value = values[i];
      coded[i] = ((value === value ? (value - low) * scale : MISSING_RANK) << RANK_SHIFT) | i;
    }
  }

  private sortCodes(): void {
    const { coded, spare, starts } = this;
    const { count } = this.sample;
    if (count <= INSERTION_LIMIT) return insertionSort(coded, count);
    countBytes(coded, count, starts.fill(0));
    toStarts(starts);
    radixPass(coded, spare, count, starts, 0);
    radixPass(spare, coded, count, starts, 1);
  }

  private rank(
    values: Float64Array,
    missingCode: number,
    bins: Bins | undefined,
    firstBin: number,
    list: Int32Array,
    from: number,
  ): void {
    const { coded } = this;
    const { count } = this.sample;
    for (let i = 0; i < count;) {
      const entry = coded[i];
      const code = entry >>> RANK_SHIFT;
      let end = i + 1;
      while (end < count && coded[end] >>> RANK_SHIFT === code) end++;
      if (end === i + 1 && code !== missingCode) list[from + i] = (i << RANK_SHIFT) | (entry & POSITION);
      else if (code === missingCode) this.rankAlike(i, end, MISSING_RANK, list, from);
      else if (bins && bins.lows[firstBin + (code >> 8)] === bins.highs[firstBin + (code >> 8)])
        this.rankAlike(i, end, i, list, from);
      else this.rankByValue(i, end, values, list, from);
      i = end;
    }
  }

  private rankAlike(first: number, end: number, rank: number, list: Int32Array, from: number): void {
    const { coded } = this;
    for (let i = first; i < end; i++) list[from + i] = (rank << RANK_SHIFT) | (coded[i] & POSITION);
  }

  private rankByValue(first: number, end: number, values: Float64Array, list: Int32Array, from: number): void {
    const { coded, sorter } = this;
    const { keys, ids } = sorter;
    const { rows, start } = this.sample;
    for (let i = first; i < end; i++) keys[i] = values[rows[start + (ids[i] = coded[i] & POSITION)]];
    sorter.sort(first, end);
    for (let i = first, rank = first; i < end; i++) {
      if (keys[i] !== keys[rank]) rank = i;
      list[from + i] = (rank << RANK_SHIFT) | ids[i];
    }
  }
}

function insertionSort(coded: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const entry = coded[i];
    let place = i;
    for (; place > 0 && coded[place - 1] >>> RANK_SHIFT > entry >>> RANK_SHIFT; place--)
      coded[place] = coded[place - 1];
    coded[place] = entry;
  }
}

/** Counts each code's low byte in the first half of `counts`, and its high byte in the second. */
function countBytes(coded: Int32Array, count: number, counts: Int32Array): void {
  for (let i = 0; i < count; i++) {
    counts[(coded[i] >>> RANK_SHIFT) & 255]++;
    counts[256 | (coded[i] >>> 24)]++;
  }
}

function toStarts(counts: Int32Array): void {
  for (let byte = 0, low = 0, high = 0; byte < 256; byte++) {
    const lows = counts[byte];
    const highs = counts[256 | byte];
    counts[byte] = low;
    counts[256 | byte] = high;
    low = (low + lows) | 0;
    high = (high + highs) | 0;
  }
}

function radixPass(from: Int32Array, to: Int32Array, count: number, starts: Int32Array, byte: number): void {
  const shift = RANK_SHIFT + 8 * byte;
  const base = byte << 8;
  for (let i = 0; i < count; i++) {
    const entry = from[i];
    to[starts[base | ((entry >>> shift) & 255)]++] = entry;
  }
}
