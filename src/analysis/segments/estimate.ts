import { sum } from "d3-array";

/** The normal quantile that leaves 2.5% in each tail. */
const Z = 1.959963984540054;
/** Student's t for the same tails, from 1 degree of freedom. */
const T_TABLE = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624];

/** Some rows' values, summed up. */
export interface Moments {
  rows: number;
  weight: number;
  /** Kish's effective sample size: how many equally weighted rows would be as precise. */
  effectiveRows: number;
  mean: number;
  /** The weighted mean squared distance from `mean`. */
  variance: number;
}

/** @param copies By row: how many rows like it are worth one independent row. */
export function momentsOf(
  rows: Int32Array,
  valueOf: (row: number) => number,
  weights?: Float64Array,
  copies?: ArrayLike<number>,
): Moments {
  let [weight, squaredWeight, sum, squares] = [0, 0, 0, 0];
  for (let i = 0; i < rows.length; i++) {
    const rowWeight = weights ? weights[rows[i]] : 1;
    weight += rowWeight;
    squaredWeight += rowWeight * rowWeight * (copies ? copies[rows[i]] : 1);
    sum += rowWeight * valueOf(rows[i]);
  }
  const mean = sum / weight;
  for (let i = 0; i < rows.length; i++)
    squares += ((weights ? weights[rows[i]] : 1) / weight) * (valueOf(rows[i]) - mean) ** 2;
  return { rows: rows.length, weight, effectiveRows: weight / (squaredWeight / weight), mean, variance: squares };
}

/** The moments of several sets of rows together. */
export function pooled(all: Moments[]): Moments {
  const parts = all.filter(({ rows }) => rows > 0);
  const weight = sum(parts, (part) => part.weight);
  const average = (figure: (part: Moments) => number): number =>
    sum(parts, (part) => (part.weight / weight) * figure(part));
  const mean = average((part) => part.mean);
  return {
    rows: sum(parts, ({ rows }) => rows),
    weight,
    effectiveRows: 1 / average((part) => part.weight / weight / part.effectiveRows),
    mean,
    variance: average((part) => part.variance + (part.mean - mean) ** 2),
  };
}

/** Wilson's score interval, which stays inside 0 to 1 and is sound for small or pure leaves. */
export function rateInterval({ mean: rate, effectiveRows: n }: Moments): [number, number] {
  const scale = 1 + (Z * Z) / n;
  const centre = (rate + (Z * Z) / (2 * n)) / scale;
  const half = (Z * Math.sqrt((rate * (1 - rate)) / n + (Z * Z) / (4 * n * n))) / scale;
  return [rate === 0 ? 0 : centre - half, rate === 1 ? 1 : centre + half];
}

/** Student's t interval. */
export function meanInterval({ mean, variance, effectiveRows }: Moments): [number, number] | undefined {
  const freedom = effectiveRows - 1;
  // Equal weights may sum to a hair under a whole number of rows.
  const wholeFreedom = Math.floor(freedom + 1e-9);
  if (wholeFreedom < 1) return undefined;
  const half = tQuantile(wholeFreedom) * Math.sqrt(variance / freedom);
  return [mean - half, mean + half];
}

/** Past the table, Fisher's expansion in 1 ÷ freedom is right to four digits. */
function tQuantile(freedom: number): number {
  if (freedom <= T_TABLE.length) return T_TABLE[freedom - 1];
  const first = (Z ** 3 + Z) / 4;
  const second = (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96;
  const third = (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384;
  return Z + first / freedom + second / freedom ** 2 + third / freedom ** 3;
}
