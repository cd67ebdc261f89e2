import { mean, range, sort } from "d3-array";
import { isShared, type ThreadPool } from "../../../runtime/thread-pool";
import type { NumericColumn } from "../../../table/table";
import { LANES, newPack, type Pack } from "../../partition/pack";
import { batchTaskKind, runBatches } from "../../../runtime/batches";
import type { Steps } from "../../../runtime/steps";
import { ColumnCoder, MOST_BINS, type Coding, type Extents } from "./column-coder";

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
  /** Each of those bins' values lie within these, over the whole table. They are equal if it holds just one. */
  lows: Float64Array;
  highs: Float64Array;
}

export const binning = batchTaskKind("bin", () => {
  const coder = new ColumnCoder();
  return (column: Coding): Extents => coder.code(column);
});

/** Bins only narrow down where the best cut can be. Wherever their edges fall, the tree is the same. */
export function* binFeatures(numeric: NumericFeature[], given?: ThreadPool): Steps<Bins> {
  const pool = numeric.every(({ column }) => isShared(column.values)) ? given : undefined;
  const rows = numeric[0].column.values.length;
  const packs = range(0, numeric.length, LANES).map(() => newPack(rows, pool));
  const features = numeric.map(({ feature }, index): BinnedFeature => {
    return { feature, binCount: 0, firstBin: 0, pack: Math.floor(index / LANES), lane: index % LANES };
  });
  // Columns of one pack start at different times, or their threads would fight over its cache lines.
  const turns = pool ? sort(features.keys(), (index) => features[index].lane) : [...features.keys()];
  const columns = turns.map((index): Coding => {
    const { pack, lane } = features[index];
    return { values: numeric[index].column.values, codes: packs[pack].codes, lane };
  });
  const extents = yield* runBatches(binning, undefined, columns, rows, pool);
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

/** About how many bins a column would get, judged from the first rows of a few columns. */
export function likelyBinCount(numeric: NumericFeature[]): number {
  const step = Math.ceil(numeric.length / 8);
  const glanced = numeric.filter((_, index) => index % step === 0);
  return 1 + mean(glanced, ({ column }) => new Set(column.values.subarray(0, MOST_BINS)).size)!;
}
