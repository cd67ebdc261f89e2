import { MISSING_CODE, type CategoryColumn } from "../../../table/table";
import { addRow, type NodeSample } from "../node-sample";
import type { CutScorer } from "../cut-scorer";
import type { Sorter } from "../sorter";
import { LevelClasses } from "./level-classes";

const RATE_ROUNDING = 1e-12;
/** With no more classes than this, whole tally lines are as quick as lists of classes, however empty they are. */
const FEW_CLASSES = 8;

/** A tally line for each level of one category column that reaches a node. Missing values count as a level. */
export class LevelTable {
  size = 0;
  /** Each line's category code. */
  codes = new Int32Array(0);
  /** If so, most levels lack most classes. A line then has only a weight and rows, and `classes` has the rest. */
  isSparse = false;
  readonly classes: LevelClasses;
  private lines = new Float64Array(0);
  private stride = 0;
  /** Line numbers in the order of their codes, so that no result depends on the order of rows. */
  byCode = new Int32Array(0);
  /** By code + 1. It is cleared entry by entry, so that a small node never pays for a column's million levels. */
  private lineOfCode = new Int32Array(0);
  private isInOrder = false;
  /** All zero between uses. Counting in integers is much faster than in floats. */
  private counts = new Int32Array(0);

  constructor(
    private readonly sample: NodeSample,
    private readonly sorter: Sorter,
  ) {
    this.classes = new LevelClasses(sample);
  }

  get hasMissing(): boolean {
    return this.codes[this.byCode[0]] === MISSING_CODE;
  }

  /** Sums the levels. Call `order` before using `byCode`. */
  load(feature: number): void {
    const { count, slotCount, set, nodeData } = this.sample;
    const { codes, levels } = set.features[feature] as CategoryColumn;
    const lane = nodeData?.levelLanes ? nodeData.levelLanes[feature] : -1;
    const carried = lane < 0 ? undefined : nodeData!.levelPacks![lane >> 2].codes;
    const most = Math.min(count, levels.length + 1);
    this.isSparse = slotCount > FEW_CLASSES && most * slotCount > 2 * count;
    const stride = (this.stride = this.isSparse ? 2 : this.sample.stride);
    if (this.lines.length < most * stride) this.lines = new Float64Array(most * stride);
    if (this.byCode.length < most) [this.byCode, this.codes] = [0, 1].map(() => new Int32Array(most));
    this.isInOrder = levels.length < count && !this.isSparse;
    if (this.isInOrder) {
      const length = (levels.length + 1) * stride;
      if (this.sample.counted) {
        if (this.counts.length < length) this.counts = new Int32Array(2 * length);
        if (carried) this.countCarried(carried, lane & 3);
        else this.countByRow(codes);
        this.takeCounts(length);
      } else {
        this.clear(length);
        this.sumAll(codes, carried, lane & 3);
      }
      this.closeUp(levels.length + 1);
    } else {
      if (this.lineOfCode.length <= levels.length) this.lineOfCode = new Int32Array(levels.length + 1).fill(-1);
      if (this.isSparse) this.classes.reserve();
      this.size = this.sumMet(codes, carried, lane & 3);
      if (this.isSparse) this.classes.collect(this.lines, this.size);
      for (let line = 0; line < this.size; line++) this.lineOfCode[this.codes[line] + 1] = -1;
    }
  }

  order(): void {
    const { sorter, codes, size, byCode } = this;
    if (this.isInOrder) {
      for (let line = 0; line < size; line++) byCode[line] = line;
      return;
    }
    sorter.reserve(size);
    for (let line = 0; line < size; line++) {
      sorter.keys[line] = codes[line];
      sorter.ids[line] = line;
    }
    sorter.sort(0, size);
    for (let i = 0; i < size; i++) byCode[i] = sorter.ids[i];
  }

  private clear(length: number): void {
    const { lines } = this;
    for (let i = 0; i < length; i++) lines[i] = 0;
  }

  private countCarried(carried: Uint16Array, lane: number): void {
    const { counts } = this;
    const { start, count, stride, slots } = this.sample;
    for (let i = 0; i < count; i++) counts[(Math.imul(carried[((start + i) << 2) | lane], stride) + slots[i]) | 0]++;
  }

  private countByRow(codes: Int32Array): void {
    const { counts } = this;
    const { rows, start, count, stride, slots } = this.sample;
    for (let i = 0; i < count; i++) counts[(Math.imul(codes[rows[(start + i) | 0]] + 1, stride) + slots[i]) | 0]++;
  }

  private takeCounts(length: number): void {
    const { counts, lines } = this;
    for (let i = 0; i < length; i++) {
      lines[i] = counts[i];
      counts[i] = 0;
    }
  }

  /** With fewer levels than rows, every level gets the line of its code. */
  private sumAll(codes: Int32Array, carried: Uint16Array | undefined, lane: number): void {
    const { lines } = this;
    const { rows, start, count, stride, slots, slotAmounts, weights, slotCount, weighted } = this.sample;
    for (let i = 0; i < count; i++) {
      const offset = Math.imul(carried ? carried[((start + i) << 2) | lane] : codes[rows[start + i]] + 1, stride);
      addRow(lines, offset, slotCount, slots[i], slotAmounts[i], weighted, weights[i]);
    }
  }

  /** Drops the empty lines, so that the work that follows depends only on the levels that are here. */
  private closeUp(lineCount: number): void {
    const { sample, lines, codes } = this;
    const { stride } = sample;
    for (let line = 0, size = (this.size = 0); line < lineCount; line++) {
      if (sample.complete(lines, line * stride) === 0) continue;
      if (line > size)
        for (let slot = 0; slot < stride; slot++) lines[size * stride + slot] = lines[line * stride + slot];
      codes[size] = line - 1;
      this.size = ++size;
    }
  }

  /** Otherwise a level gets a line when it is first seen. Returns the number of lines. */
  private sumMet(columnCodes: Int32Array, carried: Uint16Array | undefined, lane: number): number {
    const { sample, codes, lines, lineOfCode, stride, isSparse } = this;
    const { lineOfRow } = this.classes;
    const { rows, start, count, weights } = sample;
    let size = 0;
    for (let i = 0; i < count; i++) {
      const code = carried ? carried[((start + i) << 2) | lane] - 1 : columnCodes[rows[start + i]];
      let line = lineOfCode[code + 1];
      if (line < 0) {
        line = lineOfCode[code + 1] = size++;
        codes[line] = code;
        for (let slot = 0; slot < stride; slot++) lines[line * stride + slot] = 0;
      }
      if (isSparse) {
        lineOfRow[i] = line;
        lines[2 * line] += weights[i];
        lines[2 * line + 1]++;
      } else sample.addTo(lines, line * stride, i);
    }
    return size;
  }

  /** Adds a level to a tally line, or with `sign` -1 takes it away. */
  addTo(tally: Float64Array, line: number, sign: number): void {
    const { stride } = this;
    const first = this.sample.stride - stride;
    for (let i = 0; i < stride; i++) tally[first + i] += sign * this.lines[line * stride + i];
    if (!this.isSparse) return;
    const { starts, ends, slots, amounts } = this.classes;
    for (let entry = starts[line]; entry < ends[line]; entry++) tally[slots[entry]] += sign * amounts[entry];
  }

  /** A level's score as a child of its own. */
  scoreOf(line: number, cuts: CutScorer): number {
    if (!this.isSparse) return cuts.ofSide(this.lines, line * this.stride);
    const { starts, ends, amounts } = this.classes;
    let tally = 0;
    for (let entry = starts[line]; entry < ends[line]; entry++) tally = cuts.scorer.tally(tally, 0, amounts[entry]);
    return cuts.ofTally(tally, this.weightOf(line));
  }

  /** Whether a child for each level would have this much spread. No grouping has more. */
  hasSpread(least: number, cuts: CutScorer): boolean {
    if (this.isSparse) return this.sparseSpread() + 8 * cuts.tolerance >= least;
    let spread = 0;
    for (let line = 0; line < this.size && spread < least; line++)
      spread += cuts.spreadOf(this.lines, line * this.stride);
    return !(spread < least);
  }

  /** The levels' squared class weights over their weights, less the node's. The two nearly cancel, so it is rounded. */
  private sparseSpread(): number {
    const { starts, ends, amounts } = this.classes;
    const { total, slotCount, weight } = this.sample;
    let spread = 0;
    for (let slot = 0; slot < slotCount; slot++) spread -= (total[slot] * total[slot]) / weight;
    for (let line = 0; line < this.size; line++) {
      let squares = 0;
      for (let entry = starts[line]; entry < ends[line]; entry++) squares += amounts[entry] * amounts[entry];
      spread += squares / this.weightOf(line);
    }
    return spread;
  }

  weightOf(line: number): number {
    return this.lines[(line + 1) * this.stride - 2];
  }

  rowsOf(line: number): number {
    return this.lines[(line + 1) * this.stride - 1];
  }

  /** Line numbers by the share of one slot or, with two slots, by class rate or mean. Valid until the next sort. */
  orderBy(slot: number): Int32Array {
    const { sample, sorter, size } = this;
    sorter.reserve(size);
    for (let i = 0; i < size; i++) {
      const line = this.byCode[i];
      sorter.keys[i] = this.amountOf(line, slot) / this.weightOf(line);
      sorter.ids[i] = line;
    }
    sorter.sort(0, size);
    if (!sample.counted) this.orderEqualsByCode();
    return sorter.ids;
  }

  private amountOf(line: number, slot: number): number {
    const { sample, lines, stride } = this;
    if (this.isSparse) return this.classes.amountOf(line, slot);
    return sample.slotCount === 2 ? sample.amountOf(lines, line * stride) : lines[line * stride + slot];
  }

  /** Sums of floats depend on the order of rows, which must not decide between levels whose rates are really equal. */
  private orderEqualsByCode(): void {
    const { sample, sorter, codes, size } = this;
    const { keys, ids } = sorter;
    const furthest = Math.max(-sample.lowestDeviation, sample.highestDeviation);
    for (let first = 0, end = 1; first < size; first = end++) {
      const limit = keys[first] + RATE_ROUNDING * (sample.byClass ? keys[first] : furthest);
      while (end < size && keys[end] <= limit) end++;
      if (keys[end - 1] === keys[first]) continue;
      for (let i = first; i < end; i++) keys[i] = codes[ids[i]];
      sorter.sort(first, end);
    }
  }
}
