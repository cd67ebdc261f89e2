import { MISSING_CODE, type CategoryColumn } from "../../../table/table";
import { addRow, type NodeSample } from "../node-sample";
import type { Sorter } from "../sorter";

const RATE_ROUNDING = 1e-12;

/** A tally line for each level of one category column that reaches a node. Missing values count as a level. */
export class LevelTable {
  size = 0;
  /** Each line's category code. */
  codes = new Int32Array(0);
  lines = new Float64Array(0);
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
  ) {}

  get hasMissing(): boolean {
    return this.codes[this.byCode[0]] === MISSING_CODE;
  }

  /** Sums the levels. Call `order` before using `byCode`. */
  load(feature: number): void {
    const { count, stride, set, nodeData } = this.sample;
    const { codes, levels } = set.features[feature] as CategoryColumn;
    const lane = nodeData?.levelLanes ? nodeData.levelLanes[feature] : -1;
    const carried = lane < 0 ? undefined : nodeData!.levelPacks![lane >> 2].codes;
    const most = Math.min(count, levels.length + 1);
    if (this.lines.length < most * stride) this.lines = new Float64Array(most * stride);
    if (this.byCode.length < most) [this.byCode, this.codes] = [0, 1].map(() => new Int32Array(most));
    this.isInOrder = levels.length < count;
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
      this.size = this.sumMet(codes, carried, lane & 3);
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

  /** With more levels than rows, a level gets a line when it is first seen. Returns the number of lines. */
  private sumMet(columnCodes: Int32Array, carried: Uint16Array | undefined, lane: number): number {
    const { sample, codes, lines, lineOfCode } = this;
    const { rows, start, count, stride } = sample;
    let size = 0;
    for (let i = 0; i < count; i++) {
      const code = carried ? carried[((start + i) << 2) | lane] - 1 : columnCodes[rows[start + i]];
      let line = lineOfCode[code + 1];
      if (line < 0) {
        line = lineOfCode[code + 1] = size++;
        codes[line] = code;
        for (let slot = 0; slot < stride; slot++) lines[line * stride + slot] = 0;
      }
      sample.addTo(lines, line * stride, i);
    }
    return size;
  }

  /** Adds a level to a tally line, or with `sign` -1 takes it away. */
  addTo(tally: Float64Array, line: number, sign: number): void {
    const { stride } = this.sample;
    for (let slot = 0; slot < stride; slot++) tally[slot] += sign * this.lines[line * stride + slot];
  }

  weightOf(line: number): number {
    return this.lines[(line + 1) * this.sample.stride - 2];
  }

  rowsOf(line: number): number {
    return this.lines[(line + 1) * this.sample.stride - 1];
  }

  /** Line numbers by the share of one slot or, with two slots, by class rate or mean. Valid until the next sort. */
  orderBy(slot: number): Int32Array {
    const { sample, sorter, lines, size } = this;
    sorter.reserve(size);
    for (let i = 0; i < size; i++) {
      const line = this.byCode[i];
      const offset = line * sample.stride;
      sorter.keys[i] =
        (sample.slotCount === 2 ? sample.amountOf(lines, offset) : lines[offset + slot]) / this.weightOf(line);
      sorter.ids[i] = line;
    }
    sorter.sort(0, size);
    if (!sample.counted) this.orderEqualsByCode();
    return sorter.ids;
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
