import type { NumericColumn } from "../../../table/table";
import { LANES } from "../../partition/pack";
import type { BinBound } from "./bin-bound";
import type { BinnedFeature } from "./bins";
import { BIN_STEPS } from "./column-coder";
import { addRow } from "../node-sample";
import type { OrderedScan, ScannedRows } from "../ordered-scan";
import type { BinPruner } from "./bin-pruner";
import type { Sorter } from "../sorter";

/** A cell gets at least this many rows for each entry of its tally line. */
const ROWS_PER_ENTRY = 2;
/** Noise moves a side's sums by about √rows, so cells must be this much smaller to rule out cuts in a column of noise. */
const CELLS_PER_ROOT = 8;

/** A column's bins and cells, bounded with missing values on one side. */
export interface MissingSide {
  /** Undefined when the node has none. */
  missingLeft: boolean | undefined;
  bins: BinPruner;
  cells: BinPruner;
}

/**
 * Offers the cuts inside a column's promising bins. Their codes divide each into narrow cells, which are bounded as the
 * bins were, and only the rows of the cells that could hold the best cut have their values read, sorted and scanned.
 */
export class BinRefiner {
  /** By bin: 1 if it needs a closer look. The caller sets these. */
  readonly marks = new Uint8Array(256);
  private readonly marked: number[] = [];
  /**
   * A marked bin's cells run from `firstCells[bin]` up to `endCells[bin]`, and an empty one parts them from the next
   * bin's. `scales[bin] >> 16` of them go to a step.
   */
  private readonly firstCells = new Int32Array(256);
  private readonly endCells = new Int32Array(256);
  private readonly scales = new Int32Array(256);
  private cellCount = 0;

  /** By cell: its tally line. */
  private lines = new Float64Array(0);
  private bounds = new Float64Array(0);
  /** By cell: where its rows start and end in the sorter. Both are -1 for one that is skipped. */
  private starts = new Int32Array(0);
  private ends = new Int32Array(0);

  /** The marked bins' rows, in the node's order. */
  private positions = new Int32Array(0);
  private cells = new Int32Array(0);
  private readonly kept: ScannedRows;
  private readonly left: Float64Array;

  constructor(
    private readonly scan: OrderedScan,
    private readonly bound: BinBound,
    private readonly sorter: Sorter,
  ) {
    const { sample } = scan.cuts;
    this.left = new Float64Array(sample.total.length);
    this.kept = { order: sorter.ids, mask: -1, values: sorter.keys };
  }

  refine(
    { feature, binCount, pack, lane }: BinnedFeature,
    binLines: Float64Array,
    firstLine: number,
    sides: MissingSide[],
  ): void {
    const { sample } = this.scan.cuts;
    const { codes } = sample.nodeData!.packs[pack];
    const rows = this.layOutCells(binCount, binLines, firstLine);
    if (rows === 0) return;
    this.makeRoom(rows, this.cellCount);
    this.collect(codes, lane);
    this.tally(codes, lane, rows);
    this.complete();
    for (const side of sides) this.runCellPruner(side);
    let bar = this.scan.tracker.bar(feature);
    this.bounds.fill(-Infinity, 0, this.cellCount);
    for (const { cells } of sides) if (cells.top >= 0) bar = this.raised(bar, cells, cells.top);
    for (const { cells } of sides) bar = this.boundCells(cells, bar);
    const keptRows = this.keepPromising(bar);
    if (keptRows < 2) return;
    this.sorter.reserve(keptRows);
    this.scatter(rows);
    this.gather((sample.set.features[feature] as NumericColumn).values, keptRows);
    this.sortKept();
    for (const side of sides) this.scanKept(feature, side);
  }

  /** Returns how many rows the marked bins have. */
  private layOutCells(binCount: number, binLines: Float64Array, firstLine: number): number {
    const { marks, marked, firstCells, endCells, scales } = this;
    const { stride, count } = this.scan.cuts.sample;
    const cellRows = Math.max(ROWS_PER_ENTRY * stride, Math.sqrt(count) / CELLS_PER_ROOT);
    let rows = 0;
    marked.length = this.cellCount = 0;
    for (let bin = 0; bin < binCount; bin++) {
      if (!marks[bin]) continue;
      marked.push(bin);
      const inBin = binLines[(firstLine + bin + 1) * stride - 1] | 0;
      const cells = Math.min(BIN_STEPS, Math.ceil(inBin / cellRows)) | 0;
      scales[bin] = (cells << 16) / BIN_STEPS;
      this.cellCount = (endCells[bin] = (firstCells[bin] = this.cellCount) + cells) + 1;
      rows += inBin;
    }
    return rows;
  }

  private makeRoom(rows: number, cells: number): void {
    const { total, stride, count } = this.scan.cuts.sample;
    if (this.positions.length <= rows)
      [this.positions, this.cells] = [0, 1].map(() => new Int32Array(Math.min(2 * rows, count) + 1));
    if (this.starts.length < cells) {
      [this.starts, this.ends] = [0, 1].map(() => new Int32Array(2 * cells));
      this.bounds = new Float64Array(2 * cells);
      this.lines = new Float64Array(2 * cells * total.length);
    }
    this.lines.fill(0, 0, cells * stride);
  }

  /** Every position is written, and kept only if its bin is marked: an `if` here would often be mispredicted. */
  private collect(codes: Uint16Array, lane: number): void {
    const { marks, positions } = this;
    const { start, count } = this.scan.cuts.sample;
    for (let i = 0, kept = 0, at = (LANES * start + lane) | 0; i < count; i++, at = (at + LANES) | 0) {
      positions[kept] = i;
      kept = (kept + marks[codes[at] >> 8]) | 0;
    }
  }

  private tally(codes: Uint16Array, lane: number, count: number): void {
    const { positions, cells, firstCells, scales, lines } = this;
    const { start, stride, slotCount, slots, slotAmounts, weights, weighted, counted } = this.scan.cuts.sample;
    for (let i = 0; i < count; i++) {
      const position = positions[i];
      const code = codes[((start + position) << 2) | lane];
      const cell = (cells[i] = (firstCells[code >> 8] + (Math.imul(code & 255, scales[code >> 8]) >> 16)) | 0);
      const offset = Math.imul(cell, stride);
      if (counted) lines[(offset + slots[position]) | 0]++;
      else addRow(lines, offset, slotCount, slots[position], slotAmounts[position], weighted, weights[position]);
    }
  }

  private complete(): void {
    const { sample } = this.scan.cuts;
    for (let cell = 0; cell < this.cellCount; cell++) sample.complete(this.lines, cell * sample.stride);
  }

  private runCellPruner({ bins, cells }: MissingSide): void {
    const { firstCells, endCells } = this;
    cells.reset(this.cellCount);
    for (const bin of this.marked) {
      bins.copyBefore(bin, cells.before, firstCells[bin] * this.scan.cuts.sample.stride);
      cells.run(this.lines, 0, firstCells[bin], endCells[bin]);
    }
  }

  /** The bar, given that the cut before a cell will be offered if it is the best. */
  private raised(bar: number, cells: BinPruner, cell: number): number {
    const { cuts, tracker } = this.scan;
    const left = cells.copyBefore(cell, this.left, 0);
    return tracker.allows(left[cuts.sample.stride - 1]) ? Math.max(bar, cuts.ofCut(left) - tracker.tolerance) : bar;
  }

  /** A cell's ends count towards its bound, so a good cut between two cells keeps them both. Returns the new bar. */
  private boundCells(cells: BinPruner, bar: number): number {
    const { cellCount, lines, bounds, left } = this;
    const { cuts, tracker } = this.scan;
    const { stride } = cuts.sample;
    const least = cuts.spreadFor(bar - tracker.tolerance) / cuts.totalWeight;
    for (let cell = 0; cell < cellCount; cell++) {
      if (cells.ceilings[cell] < least || lines[(cell + 1) * stride - 1] === 0) continue;
      const atEnd = cuts.ofCut(cells.copyBefore(cell + 1, left, 0));
      if (tracker.allows(left[stride - 1])) bar = Math.max(bar, atEnd - tracker.tolerance);
      const atStart = cuts.ofCut(cells.copyBefore(cell, left, 0));
      bounds[cell] = Math.max(bounds[cell], atEnd, atStart, this.bound.inside(left, lines, cell * stride));
    }
    return bar;
  }

  /** Returns how many rows are kept. */
  private keepPromising(bar: number): number {
    const { cellCount, lines, bounds, starts, ends } = this;
    const { stride } = this.scan.cuts.sample;
    const least = bar - this.scan.tracker.tolerance;
    let kept = 0;
    for (let cell = 0; cell < cellCount; cell++) {
      const rows = lines[(cell + 1) * stride - 1] | 0;
      // An empty cell must not break a run of kept cells.
      const isKept = rows === 0 || !(bounds[cell] < least);
      starts[cell] = ends[cell] = isKept ? kept : -1;
      if (isKept) kept += rows;
    }
    return kept;
  }

  private scatter(count: number): void {
    const { positions, cells, ends } = this;
    const { ids } = this.sorter;
    for (let i = 0; i < count; i++) if (ends[cells[i]] >= 0) ids[ends[cells[i]]++] = positions[i];
  }

  /** These reads miss the cache. In a loop of their own, the processor can overlap them. */
  private gather(column: Float64Array, count: number): void {
    const { keys, ids } = this.sorter;
    const { rows, start } = this.scan.cuts.sample;
    for (let i = 0; i < count; i++) keys[i] = column[rows[start + ids[i]]];
  }

  private sortKept(): void {
    const { sorter, starts, ends, kept } = this;
    kept.order = sorter.ids;
    kept.values = sorter.keys;
    for (let cell = 0; cell < this.cellCount; cell++)
      if (ends[cell] - starts[cell] > 1) sorter.sort(starts[cell], ends[cell]);
  }

  /** Each run of kept cells is scanned as one. It ends with its bin, since the cuts between bins have been offered. */
  private scanKept(feature: number, { missingLeft, cells }: MissingSide): void {
    const { firstCells, endCells, starts, ends } = this;
    for (const bin of this.marked) {
      for (let cell = firstCells[bin]; cell < endCells[bin]; cell++) {
        if (starts[cell] < 0) continue;
        const first = cell;
        while (cell + 1 < endCells[bin] && starts[cell + 1] >= 0) cell++;
        if (ends[cell] - starts[first] < 2) continue;
        const left = cells.copyBefore(first, this.left, 0);
        this.scan.offerCuts(feature, this.kept, starts[first], ends[cell], left, missingLeft);
      }
    }
  }
}
