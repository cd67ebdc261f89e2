import { MISSING_CODE, type CategoryColumn } from "../../table/table";
import { addRow, type NodeSample } from "./node-sample";
import type { Sorter } from "./sorter";

/** A tally line for each level of one category column that reaches a node. Missing values count as a level. */
export class LevelTable {
  size = 0;
  /** Each line's category code. */
  readonly codes: number[] = [];
  lines = new Float64Array(0);
  /** Line numbers in the order of their codes, so that no result depends on the order of rows. */
  byCode = new Int32Array(0);
  /** By code + 1. It is cleared entry by entry, so that a small node never pays for a column's million levels. */
  private lineOfCode = new Int32Array(0);

  constructor(
    private readonly sample: NodeSample,
    private readonly sorter: Sorter,
  ) {}

  get hasMissing(): boolean {
    return this.codes[this.byCode[0]] === MISSING_CODE;
  }

  load({ codes, levels }: CategoryColumn): void {
    const { count, stride } = this.sample;
    const most = Math.min(count, levels.length + 1);
    if (this.lines.length < most * stride) this.lines = new Float64Array(most * stride);
    if (this.byCode.length < most) this.byCode = new Int32Array(most);
    if (levels.length < count) this.loadAll(codes, levels.length + 1);
    else this.loadMet(codes, levels.length + 1);
  }

  /** With fewer levels than rows, every level gets the line of its code, and those that stay empty are passed over. */
  private loadAll(codes: Int32Array, lineCount: number): void {
    const { sample, lines, byCode } = this;
    const { rows, start, count, stride, slots, deposits, weights, slotCount, weighted, byClass } = sample;
    for (let i = 0; i < lineCount * stride; i++) lines[i] = 0;
    if (byClass && !weighted) {
      for (let i = 0; i < count; i++) lines[(Math.imul(codes[rows[start + i]] + 1, stride) + slots[i]) | 0]++;
    } else {
      for (let i = 0; i < count; i++) {
        addRow(
          lines,
          Math.imul(codes[rows[start + i]] + 1, stride),
          slotCount,
          slots[i],
          deposits[i],
          weighted,
          weights[i],
        );
      }
    }
    this.size = 0;
    for (let line = 0; line < lineCount; line++) {
      if (sample.complete(lines, line * stride) === 0) continue;
      // Lines close up, so that the work that follows depends only on the levels that are here.
      if (line > this.size)
        for (let slot = 0; slot < stride; slot++) lines[this.size * stride + slot] = lines[line * stride + slot];
      this.codes[this.size] = line - 1;
      byCode[this.size] = this.size++;
    }
  }

  /** Otherwise a level gets a line when it is first met. */
  private loadMet(columnCodes: Int32Array, codeCount: number): void {
    if (this.lineOfCode.length < codeCount) this.lineOfCode = new Int32Array(codeCount).fill(-1);
    const { sample, sorter, codes, lines, lineOfCode } = this;
    const { rows, start, count, stride } = sample;
    let size = 0;
    for (let i = 0; i < count; i++) {
      const code = columnCodes[rows[start + i]];
      let line = lineOfCode[code + 1];
      if (line < 0) {
        line = lineOfCode[code + 1] = size++;
        codes[line] = code;
        for (let slot = 0; slot < stride; slot++) lines[line * stride + slot] = 0;
      }
      sample.addTo(lines, line * stride, i);
    }
    this.size = size;

    sorter.reserve(size);
    for (let line = 0; line < size; line++) {
      lineOfCode[codes[line] + 1] = -1;
      sorter.keys[line] = codes[line];
      sorter.ids[line] = line;
    }
    sorter.sort(0, size);
    for (let i = 0; i < size; i++) this.byCode[i] = sorter.ids[i];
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
    return sorter.ids;
  }
}
