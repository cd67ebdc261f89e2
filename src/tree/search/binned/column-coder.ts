import { bisectLeft, bisectRight, pairs } from "d3-array";
import { LANES, SAFE_LOW_BYTES } from "../../partition/pack";
import { Sorter } from "../sorter";

/** With the bin for missing values, a bin number fits a byte. */
export const MOST_BINS = 255;
/** A code's high byte is its value's bin, and the low byte says which of this many even steps of the bin holds it. */
export const BIN_STEPS = SAFE_LOW_BYTES;

const BLOCK_ROWS = 2048;
const MOST_GRID_CELLS = 65_536;
/** In a bin of fewer cells than this, one code for each would tell too few of its values apart. */
const LEAST_CELLS_A_BIN = 12;
/** Low bytes that no code has. They mark a cell whose values' codes must be worked out, and one whose bin may be pure. */
const UNKNOWN = 0xff;
const WATCHED = 0xfe;

/** A column's values, and the lane that their codes go to. */
export interface Coding {
  values: Float64Array;
  codes: Uint16Array;
  lane: number;
}

/** For each of a column's bins a value that none in it is below, and then for each one that none is above. */
export type Extents = Float64Array;

/** Chooses a column's bins from a sample, and gives every value its code. Most codes are looked up in an even grid. */
export class ColumnCoder {
  private readonly sorter = new Sorter();
  private sampled: { of: number; rows: Int32Array } | undefined;
  /** Each bin's inclusive upper edge, ending with Infinity. */
  private edges: Float64Array = new Float64Array(0);
  /** By bin: the lows, and from 256 the highs. */
  private readonly extents = new Float64Array(512);
  /** By bin: how many steps there are to a unit. It is 0 in a bin that may be pure, and in one without bounds. */
  private readonly stepScales = new Float64Array(MOST_BINS);

  private origin = NaN;
  private scale = NaN;
  private lastCell = 0;
  /** A value's bin lies from `firstBins[cell]` to `firstBins[cell + 1]`. */
  private readonly firstBins = new Uint8Array(MOST_GRID_CELLS + 2);
  private readonly cellCodes = new Uint16Array(MOST_GRID_CELLS + 1);
  private readonly unfinished = new Int32Array(BLOCK_ROWS);

  code(column: Coding): Extents {
    const sample = this.sorter.sortRows(column.values, this.rowsToSample(column.values.length));
    const distinct = firstDistinctOf(sample, MOST_BINS);
    if (distinct.length < MOST_BINS) {
      // An edge halfway between two values shares a cell of the grid with neither.
      this.codeBy(Float64Array.from([...pairs(distinct, (a, b) => a / 2 + b / 2), Infinity]), sample, column);
    }
    if (distinct.length === MOST_BINS || this.hasSpoiltBin(sample)) this.codeBy(quantileEdges(sample), sample, column);
    const { length } = this.edges;
    return this.extents.filter((_, index) => (index & 255) < length);
  }

  private codeBy(edges: Float64Array, sample: Float64Array, column: Coding): void {
    this.edges = edges;
    this.extents.fill(Infinity).fill(-Infinity, 256);
    this.chooseSteps(sample);
    this.layOutGrid(sample, column.values.length);
    this.writeCodes(column);
  }

  /** Whether a value that the sample missed shares its bin with a common one, whose rows would be sorted at every node. */
  private hasSpoiltBin(sample: Float64Array): boolean {
    const { edges, extents } = this;
    return edges.some((_, bin) => {
      const [low, high] = [extents[bin], extents[256 | bin]];
      return low < high && bisectRight(sample, high) - bisectLeft(sample, low) > sample.length / 32;
    });
  }

  private rowsToSample(rows: number): Int32Array {
    if (this.sampled?.of === rows) return this.sampled.rows;
    const size = Math.min(rows, Math.max(1024, Math.min(8192, rows >> 5)));
    // The golden ratio keeps the sample from falling in step with a periodic column.
    const chosen = new Int32Array(size).map((_, i) => (i + ((i * 0.6180339887) % 1)) * (rows / size));
    this.sampled = { of: rows, rows: chosen };
    return chosen;
  }

  /** A bin with two values in the sample is not pure, so its edges will do as its extents. */
  private chooseSteps(sample: Float64Array): void {
    const { edges, extents, stepScales } = this;
    for (let bin = 0, first = 0, end = 0; bin < edges.length; bin++, first = end) {
      while (end < sample.length && sample[end] <= edges[bin]) end++;
      const isMixed = bin > 0 && end > first && sample[first] < sample[end - 1];
      const scale = isMixed ? (BIN_STEPS - 0.5) / (edges[bin] - edges[bin - 1]) : 0;
      if ((stepScales[bin] = scale < Infinity ? scale : 0) === 0) continue;
      extents[bin] = edges[bin - 1];
      extents[256 | bin] = edges[bin];
    }
  }

  private layOutGrid(sample: Float64Array, rows: number): void {
    const { edges, firstBins, cellCodes, stepScales } = this;
    const lastCell = (this.lastCell = Math.min(MOST_GRID_CELLS, 256 + (rows >> 2)));
    // Outliers are left off the grid, and the values at its ends well inside it.
    const [low, high] = [sample.at(sample.length >> 9) ?? 0, sample.at(-1 - (sample.length >> 9)) ?? 0];
    const origin = (this.origin = low - (high - low) / 64);
    const scale = (this.scale = (lastCell - 1) / (1.04 * (high - low)));
    cellCodes.fill(UNKNOWN, 0, lastCell + 1);
    for (let bin = 0, start = 0; bin < edges.length; bin++) {
      // The cell that holds an edge belongs to no one bin.
      const end = bin + 1 < edges.length ? cellOf(edges[bin], origin, scale, lastCell) : lastCell + 1;
      firstBins.fill(bin, start, end + 1);
      // Missing values fall in the first cell.
      if (stepScales[bin] === 0) cellCodes.fill((bin << 8) | WATCHED, Math.max(1, start), end);
      else if (end - start >= LEAST_CELLS_A_BIN) this.codeCells(bin, start, end);
      start = end + 1;
    }
  }

  /** A cell takes the code of a value in it, which keeps the codes in order. */
  private codeCells(bin: number, start: number, end: number): void {
    const { cellCodes, origin, scale, lastCell } = this;
    const width = 1 / scale;
    for (let cell = start; cell < end; cell++) {
      const middle = origin + (cell - 0.5) * width;
      if (cellOf(middle, origin, scale, lastCell) === cell) cellCodes[cell] = this.codeIn(bin, middle);
    }
  }

  private codeIn(bin: number, value: number): number {
    const scale = this.stepScales[bin];
    return scale === 0 ? bin << 8 : (bin << 8) | ((value - this.edges[bin - 1]) * scale);
  }

  /** The few rows that need more than the grid are dealt with apart, which makes the loop over all rows twice as fast. */
  private writeCodes(column: Coding): void {
    const rows = column.values.length;
    for (let start = 0; start < rows; start += BLOCK_ROWS)
      this.finishCodes(column, this.lookUpCodes(column, start, Math.min(rows, start + BLOCK_ROWS)));
  }

  /** Returns how many rows it put in `unfinished`. */
  private lookUpCodes({ values, codes, lane }: Coding, start: number, end: number): number {
    const { cellCodes, unfinished } = this;
    // Unboxed once, here, and not at every row.
    const origin = +this.origin;
    const scale = +this.scale;
    const lastCell = this.lastCell | 0;
    let count = 0;
    for (let row = start; row < end; row++) {
      const code = (codes[(LANES * row + lane) | 0] = cellCodes[cellOf(values[row], origin, scale, lastCell)]);
      if ((code & 255) >= WATCHED) unfinished[count++] = row;
    }
    return count;
  }

  private finishCodes({ values, codes, lane }: Coding, count: number): void {
    const { unfinished, extents } = this;
    for (let i = 0; i < count; i++) {
      const value = values[unfinished[i]];
      const at = (LANES * unfinished[i] + lane) | 0;
      const code = (codes[at] = (codes[at] & 255) === WATCHED ? codes[at] ^ WATCHED : this.codeOf(value));
      // A missing value fails both tests, whatever it is compared with.
      const bin = code >> 8;
      if (value < extents[bin]) extents[bin] = value;
      if (value > extents[256 | bin]) extents[256 | bin] = value;
    }
  }

  private codeOf(value: number): number {
    const { edges, firstBins } = this;
    if (value !== value) return edges.length << 8;
    const cell = cellOf(value, this.origin, this.scale, this.lastCell);
    return this.codeIn(binAmong(edges, value, firstBins[cell], firstBins[cell + 1]), value);
  }
}

/** A bin's bound is loosest where one side of the cut is small, so bins narrow towards both ends. */
function quantileEdges(sample: Float64Array): Float64Array {
  const edges = new Set<number>();
  for (let bin = 1; bin < MOST_BINS; bin++) {
    const edge = sample[Math.floor(Math.sin((bin / MOST_BINS) * (Math.PI / 2)) ** 2 * sample.length)];
    // A value that fills more than a bin gets one to itself, which then never needs a closer look.
    edges.add(edges.has(edge) ? edge - Math.max(Math.abs(edge) * Number.EPSILON, Number.MIN_VALUE) : edge);
  }
  return Float64Array.from([...edges, Infinity]).sort();
}

export function firstDistinctOf(sorted: Float64Array, most: number): number[] {
  const distinct: number[] = [];
  for (let i = 0; i < sorted.length && distinct.length < most; i++)
    if (i === 0 || sorted[i] !== sorted[i - 1]) distinct.push(sorted[i]);
  return distinct;
}

/** Never falls as the value rises, whatever the scale. */
function cellOf(value: number, origin: number, scale: number, lastCell: number): number {
  const cell = (value - origin) * scale;
  return cell > 0 ? (cell < lastCell ? (cell | 0) + 1 : lastCell) : 0;
}

/** The first edge from `first` to `last` that is not below the value. It takes no branch that could be mispredicted. */
export function binAmong(edges: Float64Array, value: number, first: number, last: number): number {
  let bin = first;
  for (let span = last - first; span > 0; span >>= 1)
    bin += ((span + 1) >> 1) * +(value > edges[bin + ((span - 1) >> 1)]);
  return bin;
}
