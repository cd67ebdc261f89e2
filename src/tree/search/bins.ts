import { mean, pairs, range, sort } from "d3-array";
import { isShared, type Crew } from "../../model/crew";
import type { NumericColumn } from "../../table/table";
import { LANES, newPack, SAFE_LOW_BYTES, type Pack } from "../pack";
import { inBatches, shareOut } from "../share-out";
import type { Steps } from "../steps";
import { Sorter } from "./sorter";

/** With the bin for missing values, a bin number fits a byte. */
const MOST_BINS = 255;
const MOST_GRID_CELLS = 32768;
/** A code's high byte is its value's bin, and the low byte says which of this many even steps of the bin holds it. */
export const BIN_STEPS = SAFE_LOW_BYTES;

export interface NumericFeature {
  /** Index into the training set's features. */
  feature: number;
  column: NumericColumn;
}

export interface BinnedFeature {
  feature: number;
  /** Bins 0 to `binCount - 1` hold ascending values, and bin `binCount` the missing ones. */
  binCount: number;
  /** Where this column's bins start among all columns' bins. */
  firstBin: number;
  /** Where its codes are. A larger value never has a smaller code. */
  pack: number;
  lane: number;
}

export interface Bins {
  features: BinnedFeature[];
  packs: Pack[];
  /** Over all columns, bins for missing values included. */
  binCount: number;
  /** The lowest and highest value in each of those bins, over the whole table. */
  lows: Float64Array;
  highs: Float64Array;
}

interface Binning {
  values: Float64Array;
  codes: Uint16Array;
  lane: number;
}

/** A column's lows, and then its highs. */
type Extents = Float64Array;

export const binning = inBatches("bin", () => {
  const sorter = new Sorter();
  return (column: Binning): Extents => binColumn(column, sorter);
});

/** Bins only steer the search to where the best cut can be. Wherever their edges fall, the tree is the same. */
export function* binFeatures(numeric: NumericFeature[], given?: Crew): Steps<Bins> {
  const crew = numeric.every(({ column }) => isShared(column.values)) ? given : undefined;
  const rows = numeric[0].column.values.length;
  const packs = range(0, numeric.length, LANES).map(() => newPack(rows, crew));
  const features = numeric.map(({ feature }, index): BinnedFeature => {
    return { feature, binCount: 0, firstBin: 0, pack: Math.floor(index / LANES), lane: index % LANES };
  });
  // Columns of one pack start at different times, or their threads would fight over its cache lines.
  const turns = crew ? sort(features.keys(), (index) => features[index].lane) : [...features.keys()];
  const columns = turns.map((index): Binning => {
    const { pack, lane } = features[index];
    return { values: numeric[index].column.values, codes: packs[pack].codes, lane };
  });
  const extents = yield* shareOut(binning, undefined, columns, rows, crew);
  turns.forEach((index, turn) => (features[index].binCount = extents[turn].length / 2));
  let binCount = 0;
  for (const binned of features) binCount = (binned.firstBin = binCount) + binned.binCount + 1;
  const [lows, highs] = [0, 1].map((half) => {
    const all = new Float64Array(binCount);
    turns.forEach((index, turn) => {
      const { firstBin, binCount: count } = features[index];
      all.set(extents[turn].subarray(half * count, (half + 1) * count), firstBin);
    });
    return all;
  });
  return { features, packs, binCount, lows, highs };
}

function binColumn(column: Binning, sorter: Sorter): Extents {
  const edges = chooseEdges(sortedSample(column.values, sorter));
  const extents = new Float64Array(2 * edges.length).fill(Infinity).fill(-Infinity, edges.length);
  assignCodes(column, edges, gridOver(edges, column.values.length), stepsOver(edges), extents);
  return extents;
}

/** About how many bins a column would get, from a glance at a few. */
export function likelyBinCount(numeric: NumericFeature[]): number {
  const step = Math.ceil(numeric.length / 8);
  const glanced = numeric.filter((_, index) => index % step === 0);
  return 1 + mean(glanced, ({ column }) => new Set(column.values.subarray(0, MOST_BINS)).size)!;
}

function sortedSample(values: Float64Array, sorter: Sorter): Float64Array {
  const size = Math.min(values.length, Math.max(1024, Math.min(8192, values.length >> 5)));
  sorter.reserve(size);
  const present = drawSample(values, size, sorter.keys);
  sorter.sort(0, present);
  return sorter.keys.subarray(0, present);
}

function drawSample(values: Float64Array, size: number, sample: Float64Array): number {
  const step = values.length / size;
  let present = 0;
  for (let i = 0; i < size; i++) {
    // The golden ratio keeps the sample from falling in step with a periodic column.
    const turns = i * 0.6180339887;
    const value = values[Math.floor((i + turns - Math.floor(turns)) * step)];
    if (value === value) sample[present++] = value;
  }
  return present;
}

/** Each bin's inclusive upper edge, ending with Infinity. */
function chooseEdges(sample: Float64Array): Float64Array {
  const distinct: number[] = [];
  for (let i = 0; i < sample.length && distinct.length < MOST_BINS; i++) {
    if (sample[i] !== distinct.at(-1)) distinct.push(sample[i]);
  }
  // An edge halfway between two values shares a cell of the grid with neither.
  if (distinct.length < MOST_BINS) return Float64Array.from([...pairs(distinct, (a, b) => a / 2 + b / 2), Infinity]);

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
  for (let bin = edges.length - 1, end = firstBins.length; bin > 0; bin--) {
    const start = cellOf(edges[bin - 1], origin, scale, lastCell) + 1;
    firstBins.fill(bin, start, end);
    end = start;
  }
  return { origin, scale, lastCell, firstBins };
}

function cellOf(value: number, origin: number, scale: number, lastCell: number): number {
  const cell = (value - origin) * scale;
  return cell > 0 ? (cell < lastCell ? (cell | 0) + 1 : lastCell) : 0;
}

/** For each bin, where its steps start and how many there are to a unit. The unbounded bins have a single step. */
function stepsOver(edges: Float64Array): Float64Array {
  const steps = new Float64Array(2 * edges.length);
  for (let bin = 1; bin < edges.length - 1; bin++) {
    const scale = (BIN_STEPS - 0.5) / (edges[bin] - edges[bin - 1]);
    steps[2 * bin] = edges[bin - 1];
    steps[2 * bin + 1] = scale < Infinity ? scale : 0;
  }
  return steps;
}

function assignCodes(column: Binning, edges: Float64Array, grid: Grid, steps: Float64Array, extents: Extents): void {
  const { values, codes } = column;
  const { firstBins } = grid;
  // Unboxed once, here, and not at every row.
  const origin = +grid.origin;
  const scale = +grid.scale;
  const lastCell = grid.lastCell | 0;
  const binCount = edges.length | 0;
  const rows = values.length | 0;
  for (let row = 0, at = column.lane | 0; row < rows; row++, at = (at + LANES) | 0) {
    const value = values[row];
    let code = binCount << 8;
    if (value === value) {
      const cell = cellOf(value, origin, scale, lastCell);
      let bin = firstBins[cell];
      for (let span = firstBins[cell + 1] - bin; span > 0; span >>= 1) {
        bin += ((span + 1) >> 1) * +(value > edges[bin + ((span - 1) >> 1)]);
      }
      if (value < extents[bin]) extents[bin] = value;
      if (value > extents[(binCount + bin) | 0]) extents[(binCount + bin) | 0] = value;
      code = (bin << 8) | ((value - steps[bin << 1]) * steps[(bin << 1) | 1]);
    }
    codes[at] = code;
  }
}
