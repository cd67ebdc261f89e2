import { bisectLeft } from "d3-array";
import { childFor, type Condition } from "../../model/condition";
import type { Cells } from "../../runtime/thread-pool";
import type { CategoryColumn, Column } from "../../table/table";
import { LANES } from "./pack";
import type { BinnedFeature, Bins } from "../search/binned/bins";

/** A column's bins, with the pack's codes in the order of the rows. */
export interface Binned {
  bins: Bins;
  binned: BinnedFeature;
  codes: Uint16Array;
}

/** In place of a child, for a bin whose rows do not all go the same way. */
const MIXED = 2;

/** By a column's levels: the codes of those that have been looked up, or -1. */
const knownCodes = new WeakMap<string[], Map<string, number>>();

/** Reorders a range of rows so that each child's rows are adjacent, keeping their order. It is `childFor` for whole columns. */
export class Partitioner {
  /** After marking: each row's child, by its old place, counted from the start of the range. */
  readonly children: Int32Array;
  private spare = new Int32Array(0);
  private spareFloats = new Float64Array(0);
  private readonly childOfBin = new Uint8Array(256);
  /** By code + 1, the child's position + 1. Entries are cleared one by one after use, as a column may have a million. */
  private childOfCode = new Int32Array(0);

  constructor(readonly rows: Int32Array) {
    this.children = new Int32Array(rows.length);
  }

  /** Returns where each child's rows start, followed by `end`. */
  split(condition: Condition, column: Column, start: number, end: number): number[] {
    const bounds = this.mark(condition, column, start, end);
    this.reorder(this.rows, bounds);
    return bounds;
  }

  /** `split` without moving any row. */
  mark(condition: Condition, column: Column, start: number, end: number, binned?: Binned): number[] {
    if (column.type === "category") this.markCategories(condition, column, start, end);
    else if (binned) this.markBins(condition, column.values, binned, start, end);
    else this.markNumbers(condition, column.values, start, end);
    const childCount = condition.groups?.length ?? 2;
    if (childCount > 2) return this.boundsOf(childCount, start, end);
    return [start, end - sumOf(this.children, end - start), end];
  }

  /** Reorders an array as the rows were last marked. */
  reorder(cells: Cells, bounds: number[]): void {
    const { children } = this;
    const start = bounds[0];
    const end = bounds[bounds.length - 1];
    const isWhole = cells instanceof Int32Array;
    if (isWhole && this.spare.length < end - start) this.spare = new Int32Array(end - start);
    if (!isWhole && this.spareFloats.length < end - start) this.spareFloats = new Float64Array(end - start);
    if (isWhole && bounds.length === 3) {
      closeUpFirstChild(cells, start, end, children, this.spare);
      return copyBack(this.spare, cells, bounds[1], end);
    }
    const spare = isWhole ? this.spare : this.spareFloats;
    const next = bounds.map((bound) => bound - start);
    for (let i = start; i < end; i++) spare[next[children[i - start]]++] = cells[i];
    copyBack(spare, cells, start, end);
  }

  /** Only the rows in the threshold's own bin need their values read. */
  private markBins(condition: Condition, values: Float64Array, column: Binned, start: number, end: number): void {
    const { childOfBin } = this;
    const { lows, highs } = column.bins;
    const { binCount, firstBin } = column.binned;
    for (let bin = 0; bin < binCount; bin++) {
      const child = childFor(condition, lows[firstBin + bin]);
      childOfBin[bin] = child === childFor(condition, highs[firstBin + bin]) ? child : MIXED;
    }
    childOfBin[binCount] = condition.missing;
    this.markByBin(values, column, condition.threshold ?? NaN, start, end);
  }

  private markByBin(
    values: Float64Array,
    { codes, binned }: Binned,
    threshold: number,
    start: number,
    end: number,
  ): void {
    const { rows, children, childOfBin } = this;
    for (let i = start, at = (LANES * start + binned.lane) | 0; i < end; i++, at = (at + LANES) | 0) {
      const child = childOfBin[codes[at] >> 8];
      children[i - start] = child === MIXED ? +(values[rows[i]] > threshold) : child;
    }
  }

  private markNumbers({ threshold, missing }: Condition, values: Float64Array, start: number, end: number): void {
    const { rows, children } = this;
    // NaN fails every comparison, so the way the test is put decides where missing values go.
    if (missing === 0) {
      const limit = threshold ?? -Infinity;
      for (let i = start; i < end; i++) children[i - start] = +(values[rows[i]] > limit);
    } else {
      const limit = threshold ?? Infinity;
      for (let i = start; i < end; i++) children[i - start] = 1 - +(values[rows[i]] <= limit);
    }
  }

  private markCategories(
    condition: Condition,
    { codes, levels, order }: CategoryColumn,
    start: number,
    end: number,
  ): void {
    if (this.childOfCode.length <= levels.length) this.childOfCode = new Int32Array(levels.length + 1);
    const { childOfCode } = this;
    let known = knownCodes.get(levels);
    if (!known) knownCodes.set(levels, (known = new Map<string, number>()));
    const listed: number[] = [];
    const { groups = [] } = condition;
    for (let child = 0; child < groups.length; child++) {
      for (const level of groups[child]) {
        let code = known.get(level);
        if (code === undefined) known.set(level, (code = order ? levels.indexOf(level) : codeOf(level, levels)));
        if (code < 0) continue;
        childOfCode[code + 1] = child + 1;
        listed.push(code);
      }
    }
    childOfCode[0] = condition.missing + 1;
    // No category is blank, so a blank stands for any that is not listed.
    this.markByCode(codes, childFor(condition, "") + 1, start, end);
    for (const code of listed) childOfCode[code + 1] = 0;
  }

  private markByCode(codes: Int32Array, unlisted: number, start: number, end: number): void {
    const { rows, children, childOfCode } = this;
    for (let i = start; i < end; i++) children[i - start] = (childOfCode[codes[rows[i]] + 1] || unlisted) - 1;
  }

  private boundsOf(childCount: number, start: number, end: number): number[] {
    const bounds = new Array<number>(childCount + 1).fill(0);
    bounds[0] = start;
    for (let i = 0; i < end - start; i++) bounds[this.children[i] + 1]++;
    for (let child = 1; child <= childCount; child++) bounds[child] += bounds[child - 1];
    return bounds;
  }
}

function codeOf(level: string, levels: string[]): number {
  const code = bisectLeft(levels, level);
  return levels[code] === level ? code : -1;
}

function sumOf(children: Int32Array, count: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++) sum = (sum + children[i]) | 0;
  return sum;
}

/** The second child's cells go to `spare`. Each cell is written to both places, which is quicker than choosing. */
function closeUpFirstChild(
  cells: Int32Array,
  start: number,
  end: number,
  children: Int32Array,
  spare: Int32Array,
): void {
  for (let i = start, seconds = 0; i < end; i++) {
    spare[seconds] = cells[(i - seconds) | 0] = cells[i];
    seconds = (seconds + children[(i - start) | 0]) | 0;
  }
}

function copyBack(spare: Cells, cells: Cells, start: number, end: number): void {
  if (end - start > 64) cells.set(spare.subarray(0, end - start), start);
  else for (let i = start; i < end; i++) cells[i] = spare[i - start];
}
