import type { BinBound } from "./bin-bound";
import type { BinnedFeature } from "./bins";
import { addRow, type RowTargets } from "./node-sample";
import type { OrderedScan } from "./ordered-scan";
import type { Sorter } from "./sorter";

/** A cell gets at least this many rows for each entry of its tally line. */
const ROWS_PER_ENTRY = 6;
/** Chance moves a side's sums by about the root of the node's rows. Cells this much smaller tell chance cuts apart. */
const CELLS_PER_ROOT = 6;

/** Where missing values may go: true for left. It is undefined when the node has none. */
export type MissingSides = (boolean | undefined)[];

/**
 * Offers the cuts inside a column's promising bins. Each bin is divided into narrow cells, which are bounded as the bins
 * were, and only the rows of the cells that could hold the best cut are sorted and scanned.
 */
export class BinRefiner {
  /** By bin: 1 if it needs a closer look. The caller sets these. */
  readonly marks = new Uint8Array(256);
  /** A marked bin's cells run from `firstCells[bin]` up to `firstCells[bin + 1]`, each `1 / scales[bin]` wide. */
  private readonly firstCells = new Int32Array(257);
  private readonly scales = new Float64Array(256);
  private cellCount = 0;

  /** By cell: its tally line, and that of all smaller values. */
  private lines = new Float64Array(0);
  private before = new Float64Array(0);
  private bounds = new Float64Array(0);
  /** By cell: where its rows start and end in the sorter. Both are -1 for one that is passed over. */
  private starts = new Int32Array(0);
  private ends = new Int32Array(0);

  /** The marked bins' rows, in the node's order. */
  private positions = new Int32Array(0);
  private values = new Float64Array(0);
  private cells = new Int32Array(0);
  /** The rows in the sorter, by their ids there, so that a sweep stays in the cache. */
  private targets = targetsFor(0);

  private readonly left: Float64Array;
  private readonly missing: Float64Array;

  constructor(
    private readonly scan: OrderedScan,
    private readonly bound: BinBound,
    private readonly sorter: Sorter,
  ) {
    [this.left, this.missing] = [0, 1].map(() => new Float64Array(scan.cuts.sample.total.length));
  }

  /** Returns whether any bin was marked. */
  refine(binned: BinnedFeature, pack: Int32Array, binLines: Float64Array, sides: MissingSides): boolean {
    const rows = this.layOutCells(binned, binLines);
    if (rows === 0) return false;
    this.collect(pack, binned.shift);
    this.gather(binned.column.values, rows);
    this.tally(binned, pack, rows);
    this.accumulate(binned, binLines);
    this.keepPromising(binned.feature, sides);
    this.deal(rows);
    for (let cell = 0; cell < this.cellCount; cell++) this.sorter.sort(this.starts[cell], this.ends[cell]);
    for (const missingLeft of sides) this.scanKept(binned, missingLeft);
    return true;
  }

  /** Returns how many rows the marked bins have. */
  private layOutCells({ firstBin, binCount, lows, highs }: BinnedFeature, binLines: Float64Array): number {
    const { marks, firstCells, scales } = this;
    const { stride, count } = this.scan.cuts.sample;
    const cellRows = Math.max(ROWS_PER_ENTRY * stride, Math.sqrt(count) / CELLS_PER_ROOT);
    let rows = 0;
    for (let bin = 0; bin < binCount; bin++) {
      firstCells[bin + 1] = firstCells[bin];
      if (!marks[bin]) continue;
      const inBin = binLines[(firstBin + bin + 1) * stride - 1];
      const cells = Math.ceil(inBin / cellRows);
      // A width past the range of floats makes this 0 or Infinity, and either puts every row in the first cell.
      scales[bin] = (cells - 0.5) / (highs[bin] - lows[bin]);
      firstCells[bin + 1] += cells;
      rows += inBin;
    }
    this.cellCount = firstCells[binCount];
    this.makeRoom(rows, this.cellCount);
    return rows;
  }

  private makeRoom(rows: number, cells: number): void {
    const { total, stride, count } = this.scan.cuts.sample;
    if (this.positions.length <= rows) {
      const room = Math.min(2 * rows, count) + 1;
      [this.positions, this.cells] = [0, 1].map(() => new Int32Array(room));
      this.values = new Float64Array(room);
    }
    if (this.starts.length < cells) {
      [this.starts, this.ends] = [0, 1].map(() => new Int32Array(2 * cells));
      this.bounds = new Float64Array(2 * cells);
      [this.lines, this.before] = [0, 1].map(() => new Float64Array(2 * cells * total.length));
    }
    this.lines.fill(0, 0, cells * stride);
  }

  /** Every position is written, and kept only if its bin is marked: a branch could not be predicted. */
  private collect(pack: Int32Array, shift: number): void {
    const { marks, positions } = this;
    const { start, count } = this.scan.cuts.sample;
    for (let i = 0, kept = 0; i < count; i++) {
      positions[kept] = i;
      kept = (kept + marks[(pack[(start + i) | 0] >>> shift) & 255]) | 0;
    }
  }

  /** In a loop of its own and in the table's order, these reads from far apart overlap instead of waiting. */
  private gather(column: Float64Array, count: number): void {
    const { positions, values } = this;
    const { rows, start } = this.scan.cuts.sample;
    for (let i = 0; i < count; i++) values[i] = column[rows[start + positions[i]]];
  }

  private tally({ shift, lows }: BinnedFeature, pack: Int32Array, count: number): void {
    const { positions, values, cells, firstCells, scales, lines } = this;
    const { sample } = this.scan.cuts;
    const { start, stride, slotCount, slots, deposits, weights, weighted, byClass } = sample;
    const isCounted = byClass && !weighted;
    for (let i = 0; i < count; i++) {
      const position = positions[i];
      const bin = (pack[(start + position) | 0] >>> shift) & 255;
      const cell = (cells[i] = (firstCells[bin] + (((values[i] - lows[bin]) * scales[bin]) | 0)) | 0);
      const offset = Math.imul(cell, stride);
      if (isCounted) lines[(offset + slots[position]) | 0]++;
      else addRow(lines, offset, slotCount, slots[position], deposits[position], weighted, weights[position]);
    }
  }

  private accumulate({ firstBin, binCount }: BinnedFeature, binLines: Float64Array): void {
    const { firstCells, lines, before, left, missing } = this;
    const { sample } = this.scan.cuts;
    const { stride } = sample;
    for (let slot = 0; slot < stride; slot++) {
      left[slot] = 0;
      missing[slot] = binLines[(firstBin + binCount) * stride + slot];
    }
    for (let bin = 0; bin < binCount; bin++) {
      for (let cell = firstCells[bin]; cell < firstCells[bin + 1]; cell++) {
        sample.complete(lines, cell * stride);
        const isFirst = cell === firstCells[bin];
        for (let slot = 0, at = cell * stride; slot < stride; slot++, at++)
          before[at] = isFirst ? left[slot] : before[at - stride] + lines[at - stride];
      }
      for (let slot = 0; slot < stride; slot++) left[slot] += binLines[(firstBin + bin) * stride + slot];
    }
  }

  /** Makes `left` the tally of the rows before a cell or, with `through` 1, up to its end. */
  private setLeft(cell: number, missingLeft: boolean | undefined, through: 0 | 1): Float64Array {
    const { left, before, lines, missing } = this;
    const { stride } = this.scan.cuts.sample;
    for (let slot = 0, at = cell * stride; slot < stride; slot++, at++)
      left[slot] = before[at] + through * lines[at] + (missingLeft ? missing[slot] : 0);
    return left;
  }

  /** A cell's ends count towards its bound, so a good cut between two cells keeps them both. */
  private keepPromising(feature: number, sides: MissingSides): void {
    const { cellCount, lines, bounds, starts, ends } = this;
    const { cuts, contest } = this.scan;
    const { stride } = cuts.sample;
    bounds.fill(-Infinity, 0, cellCount);
    let bar = contest.bar(feature);
    for (const missingLeft of sides) {
      for (let cell = 0; cell < cellCount; cell++) {
        if (lines[(cell + 1) * stride - 1] === 0) continue;
        const atEnd = cuts.ofCut(this.setLeft(cell, missingLeft, 1));
        if (contest.allows(this.left[stride - 1])) bar = Math.max(bar, atEnd - contest.tolerance);
        const left = this.setLeft(cell, missingLeft, 0);
        bounds[cell] = Math.max(bounds[cell], atEnd, cuts.ofCut(left), this.bound.inside(left, lines, cell * stride));
      }
    }
    let kept = 0;
    for (let cell = 0; cell < cellCount; cell++) {
      const rows = lines[(cell + 1) * stride - 1];
      // An empty cell must not part its neighbours.
      const isKept = rows === 0 || !(bounds[cell] < bar - contest.tolerance);
      starts[cell] = ends[cell] = isKept ? kept : -1;
      if (isKept) kept += rows;
    }
    this.sorter.reserve(kept);
    if (this.targets.slots.length < kept) this.targets = targetsFor(2 * kept);
  }

  private deal(count: number): void {
    const { positions, values, cells, ends, targets } = this;
    const { keys, ids } = this.sorter;
    const { weights, slots, amounts } = this.scan.cuts.sample;
    for (let i = 0; i < count; i++) {
      if (ends[cells[i]] < 0) continue;
      const place = ends[cells[i]]++;
      keys[place] = values[i];
      ids[place] = place;
      targets.weights[place] = weights[positions[i]];
      targets.amounts[place] = amounts[positions[i]];
      targets.slots[place] = slots[positions[i]];
    }
  }

  /** Each run of kept cells is scanned as one. It ends with its bin, since the cuts between bins have been offered. */
  private scanKept({ feature, binCount }: BinnedFeature, missingLeft: boolean | undefined): void {
    const { firstCells, starts, ends, targets } = this;
    const { keys, ids } = this.sorter;
    for (let bin = 0; bin < binCount; bin++) {
      for (let cell = firstCells[bin]; cell < firstCells[bin + 1]; cell++) {
        if (starts[cell] < 0) continue;
        const first = cell;
        while (cell + 1 < firstCells[bin + 1] && starts[cell + 1] >= 0) cell++;
        if (ends[cell] - starts[first] < 2) continue;
        const left = this.setLeft(first, missingLeft, 0);
        this.scan.offerCuts(feature, keys, targets, ids, starts[first], ends[cell], left, missingLeft);
      }
    }
  }
}

function targetsFor(rows: number): RowTargets {
  return { weights: new Float64Array(rows), slots: new Int32Array(rows), amounts: new Float64Array(rows) };
}
