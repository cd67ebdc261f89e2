import { bisectLeft } from "d3-array";
import { childFor, type Condition } from "../model/condition";
import type { Cells } from "../model/crew";
import type { CategoryColumn, Column } from "../table/table";
import type { BinnedFeature } from "./search/bins";

/** A column's bins, with the pack that holds them in the order of the rows. */
export type Binned = BinnedFeature & { words: Int32Array };

/** In place of a child, for a bin whose rows do not all go the same way. */
const MIXED = 2;

/**
 * Reorders a range of rows so that each child's rows are adjacent, keeping their order. It is `childFor` for whole columns.
 *
 * Each long loop ends its function, here and in the search. V8 compiles a loop while it first runs, knowing nothing of
 * the code after it, and would fall back to the interpreter there on every later call.
 */
export class Partitioner {
  /** After a split: each row's new place, by its old one, both counted from the start of the range. */
  readonly moved: Int32Array;
  private readonly spare: Int32Array;
  private spareNumbers?: Float64Array;
  private readonly childOfBin = new Uint8Array(256);
  /** By code + 1, the child's position + 1. Entries are cleared one by one after use, as a column may have a million. */
  private childOfCode = new Int32Array(0);

  constructor(readonly rows: Int32Array) {
    this.moved = new Int32Array(rows.length);
    this.spare = new Int32Array(rows.length);
  }

  /** Returns where each child's rows start, followed by `end`. */
  split(condition: Condition, column: Column, start: number, end: number, binned?: Binned): number[] {
    if (column.type === "category") this.markCategories(condition, column, start, end);
    else if (binned) this.markBins(condition, binned, start, end);
    else this.markNumbers(condition, column.values, start, end);
    const childCount = condition.groups?.length ?? 2;
    const count = end - start;
    let bounds: number[];
    if (childCount === 2) {
      const leftCount = count - sumOf(this.moved, count);
      placeTwo(this.moved, count, leftCount);
      bounds = [start, start + leftCount, end];
    } else bounds = this.placeMany(childCount, start, end);
    this.carry(this.rows, start, end);
    return bounds;
  }

  /** Reorders a range of another array as the last split reordered the rows. */
  carry(cells: Cells, start: number, end: number): void {
    const spare =
      cells instanceof Int32Array ? this.spare : (this.spareNumbers ??= new Float64Array(this.spare.length));
    scatter(cells, start, end - start, this.moved, spare);
    copyBack(spare, cells, start, end);
  }

  /** Only the rows in the threshold's own bin need their values read. */
  private markBins(condition: Condition, binned: Binned, start: number, end: number): void {
    const { childOfBin } = this;
    const { binCount, lows, highs } = binned;
    for (let bin = 0; bin < binCount; bin++) {
      const child = childFor(condition, lows[bin]);
      childOfBin[bin] = child === childFor(condition, highs[bin]) ? child : MIXED;
    }
    childOfBin[binCount] = condition.missing;
    this.markByBin(binned, condition.threshold ?? NaN, start, end);
  }

  private markByBin({ words, shift, column: { values } }: Binned, threshold: number, start: number, end: number): void {
    const { rows, moved, childOfBin } = this;
    for (let i = start; i < end; i++) {
      const child = childOfBin[(words[i] >>> shift) & 255];
      moved[i - start] = child === MIXED ? +(values[rows[i]] > threshold) : child;
    }
  }

  private markNumbers({ threshold, missing }: Condition, values: Float64Array, start: number, end: number): void {
    const { rows, moved } = this;
    // NaN fails every comparison, so the way the test is put decides where missing values go.
    if (missing === 0) {
      const limit = threshold ?? -Infinity;
      for (let i = start; i < end; i++) moved[i - start] = +(values[rows[i]] > limit);
    } else {
      const limit = threshold ?? Infinity;
      for (let i = start; i < end; i++) moved[i - start] = 1 - +(values[rows[i]] <= limit);
    }
  }

  private markCategories(condition: Condition, { codes, levels }: CategoryColumn, start: number, end: number): void {
    if (this.childOfCode.length <= levels.length) this.childOfCode = new Int32Array(levels.length + 1);
    const { rows, moved, childOfCode } = this;
    const listed: number[] = [];
    condition.groups?.forEach((group, child) => {
      for (const level of group) {
        const code = bisectLeft(levels, level);
        if (levels[code] !== level) continue;
        childOfCode[code + 1] = child + 1;
        listed.push(code);
      }
    });
    childOfCode[0] = condition.missing + 1;
    // No category is blank, so a blank stands for any that is not listed.
    const unlisted = childFor(condition, "") + 1;
    for (let i = start; i < end; i++) moved[i - start] = (childOfCode[codes[rows[i]] + 1] || unlisted) - 1;
    for (const code of listed) childOfCode[code + 1] = 0;
  }

  private placeMany(childCount: number, start: number, end: number): number[] {
    const { moved } = this;
    const next = new Int32Array(childCount + 1);
    for (let i = 0; i < end - start; i++) next[moved[i] + 1]++;
    for (let child = 1; child <= childCount; child++) next[child] += next[child - 1];
    const bounds = Array.from(next, (place) => start + place);
    for (let i = 0; i < end - start; i++) moved[i] = next[moved[i]]++;
    return bounds;
  }
}

function sumOf(children: Int32Array, count: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++) sum = (sum + children[i]) | 0;
  return sum;
}

/** Replaces each row's child, 0 or 1, by its new place. */
function placeTwo(moved: Int32Array, count: number, leftCount: number): void {
  for (let i = 0, rights = 0; i < count; i++) {
    const child = moved[i];
    const left = (i - rights) | 0;
    moved[i] = (left + ((leftCount + rights - left) & (0 - child))) | 0;
    rights = (rights + child) | 0;
  }
}

function scatter(cells: Cells, start: number, count: number, places: Int32Array, into: Cells): void {
  for (let i = 0; i < count; i++) into[places[i]] = cells[(start + i) | 0];
}

function copyBack(spare: Cells, cells: Cells, start: number, end: number): void {
  if (end - start > 64) cells.set(spare.subarray(0, end - start), start);
  else for (let i = start; i < end; i++) cells[i] = spare[i - start];
}
