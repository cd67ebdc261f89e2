import { mean, range } from "d3-array";
import { allocate, isShared, type Crew, type Trade } from "../../model/crew";
import { waitFor, type Steps } from "../steps";
import type { NumericFeature } from "./sorted-lists";
import { Sorter } from "./sorter";

/** With the bin for missing values, a bin number fits a byte. */
const MOST_BINS = 255;
const MOST_GRID_CELLS = 32768;
const TASK_CELLS = 500_000;
export const PACK_SIZE = 4;

export interface BinnedFeature extends NumericFeature {
  /** Bins 0 to `binCount - 1` hold ascending values, and bin `binCount` the missing ones. */
  binCount: number;
  /** Where this column's bins start among all columns' bins. */
  firstBin: number;
  /** The lowest and highest value in each bin, over the whole table. */
  lows: Float64Array;
  highs: Float64Array;
  /** A row's bin is `(packs[pack][row] >>> shift) & 255`. */
  pack: number;
  shift: number;
}

export interface Bins {
  features: BinnedFeature[];
  /** Four columns share a pack, so that one read serves them all. */
  packs: Int32Array[];
  /** Over all columns, bins for missing values included. */
  binCount: number;
}

interface Binning {
  values: Float64Array;
  pack: Int32Array;
  shift: number;
}

type Extents = Pick<BinnedFeature, "lows" | "highs">;

export const binning: Trade<undefined, Binning[], Extents[]> = {
  name: "bin",
  prepare() {
    const sorter = new Sorter();
    return (columns) => columns.map((column) => binColumn(column, sorter));
  },
};

/** Bins only steer the search to where the best cut can be. Wherever their edges fall, the tree is the same. */
export function* binFeatures(numeric: NumericFeature[], given?: Crew): Steps<Bins> {
  const crew = numeric.every(({ column }) => isShared(column.values)) ? given : undefined;
  const packs: Int32Array[] = [];
  const columns = numeric.map(({ column: { values } }, index): Binning => {
    const shift = 8 * (index % PACK_SIZE);
    if (shift === 0) packs.push(allocate<Int32Array>(Int32Array, values.length, crew));
    return { values, pack: packs.at(-1)!, shift };
  });
  const extents = yield* crew ? binTogether(columns, crew) : binAlone(columns);
  let binCount = 0;
  const features = numeric.map((feature, index): BinnedFeature => {
    const { lows, highs } = extents[index];
    const [pack, { shift }] = [Math.floor(index / PACK_SIZE), columns[index]];
    const firstBin = binCount;
    binCount += lows.length + 1;
    return { ...feature, binCount: lows.length, firstBin, lows, highs, pack, shift };
  });
  return { features, packs, binCount };
}

function* binAlone(columns: Binning[]): Steps<Extents[]> {
  const sorter = new Sorter();
  const extents: Extents[] = [];
  for (const column of columns) {
    extents.push(binColumn(column, sorter));
    yield;
  }
  return extents;
}

function* binTogether(columns: Binning[], crew: Crew): Steps<Extents[]> {
  const team = crew.hire(binning, undefined);
  const size = Math.ceil(TASK_CELLS / columns[0].values.length);
  // Columns of one pack start at different times, or their threads would fight over its cache lines.
  const tasks = range(0, columns.length, size).map((first) =>
    team.run(columns.slice(first, first + size), Number.MAX_SAFE_INTEGER - (first % PACK_SIZE)),
  );
  try {
    return (yield* waitFor(Promise.all(tasks))).flat();
  } finally {
    team.dismiss();
  }
}

function binColumn(column: Binning, sorter: Sorter): Extents {
  const edges = chooseEdges(sortedSample(column.values, sorter));
  const [lows, highs] = [Infinity, -Infinity].map((extreme) => new Float64Array(edges.length).fill(extreme));
  assignBins(column, edges, gridOver(edges, column.values.length), { lows, highs });
  return { lows, highs };
}

/** About how many bins a column would get, from a glance at a few. */
export function likelyBinCount(numeric: NumericFeature[]): number {
  const step = Math.ceil(numeric.length / 8);
  const glanced = numeric.filter((_, index) => index % step === 0);
  return 1 + mean(glanced, ({ column }) => new Set(column.values.subarray(0, MOST_BINS)).size)!;
}

function sortedSample(values: Float64Array, sorter: Sorter): Float64Array {
  const size = Math.min(values.length, Math.max(2048, Math.min(16384, values.length >> 4)));
  const step = values.length / size;
  sorter.reserve(size);
  let present = 0;
  for (let i = 0; i < size; i++) {
    // The golden ratio keeps the sample from falling in step with a periodic column.
    const value = values[Math.floor((i + ((i * 0.6180339887) % 1)) * step)];
    if (value === value) sorter.keys[present++] = value;
  }
  sorter.sort(0, present);
  return sorter.keys.subarray(0, present);
}

/** Each bin's inclusive upper edge, ending with Infinity. */
function chooseEdges(sample: Float64Array): Float64Array {
  const distinct: number[] = [];
  for (let i = 0; i < sample.length && distinct.length < MOST_BINS; i++) {
    if (sample[i] !== distinct.at(-1)) distinct.push(sample[i]);
  }
  if (distinct.length < MOST_BINS) return Float64Array.from([...distinct, Infinity]);

  // A bin's bound is loosest where one side of the cut is small, so bins narrow towards both ends.
  const edges = new Set<number>();
  for (let bin = 1; bin < MOST_BINS; bin++) {
    const edge = sample[Math.floor(Math.sin((bin / MOST_BINS) * (Math.PI / 2)) ** 2 * sample.length)];
    // A value that fills more than a bin gets one to itself, which then never needs a closer look.
    edges.add(edges.has(edge) ? edge - Math.max(Math.abs(edge) * Number.EPSILON, Number.MIN_VALUE) : edge);
  }
  return Float64Array.from([...edges, Infinity]).sort();
}

/** An even grid over the values narrows each one to a few bins, usually one, before a binary search. */
interface Grid {
  origin: number;
  scale: number;
  lastCell: number;
  /** A value's bin lies from `firstBins[cell]` to `firstBins[cell + 1]`. */
  firstBins: Uint8Array;
}

function gridOver(edges: Float64Array, rows: number): Grid {
  const lastCell = Math.min(MOST_GRID_CELLS, 256 + (rows >> 2));
  const inset = edges.length >> 5;
  const origin = edges.length > 1 ? edges[inset] : 0;
  const scale = (lastCell - 1) / (edges[edges.length - 2 - inset] - origin);
  const firstBins = new Uint8Array(lastCell + 2);
  for (let bin = 0; bin < edges.length - 1; bin++) firstBins[cellOf(edges[bin], origin, scale, lastCell) + 1]++;
  for (let cell = 1; cell < firstBins.length; cell++) firstBins[cell] += firstBins[cell - 1];
  return { origin, scale, lastCell, firstBins };
}

function cellOf(value: number, origin: number, scale: number, lastCell: number): number {
  const cell = (value - origin) * scale;
  return cell > 0 ? (cell < lastCell ? (cell | 0) + 1 : lastCell) : 0;
}

function assignBins({ values, pack, shift }: Binning, edges: Float64Array, grid: Grid, { lows, highs }: Extents): void {
  // Writing only this column's byte leaves the pack's others to other threads. Every platform of VS Code is little-endian.
  const bytes = new Uint8Array(pack.buffer, shift / 8);
  const { firstBins } = grid;
  // Unboxed once, here, and not at every row.
  const origin = +grid.origin;
  const scale = +grid.scale;
  const lastCell = grid.lastCell | 0;
  const missingBin = edges.length | 0;
  const rows = values.length | 0;
  for (let row = 0; row < rows; row++) {
    const value = values[row];
    let bin = missingBin;
    if (value === value) {
      const cell = cellOf(value, origin, scale, lastCell);
      bin = firstBins[cell];
      for (let span = firstBins[cell + 1] - bin; span > 0; span >>= 1) {
        bin += ((span + 1) >> 1) * +(value > edges[bin + ((span - 1) >> 1)]);
      }
      if (value < lows[bin]) lows[bin] = value;
      if (value > highs[bin]) highs[bin] = value;
    }
    bytes[row << 2] = bin;
  }
}
