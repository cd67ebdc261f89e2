import type { CurveSide } from "./gain-curve";

/** Where a value lies between two others, from 0 to 1. Halving keeps the widest range of floats finite. */
export function shareBetween(value: number, low: number, high: number): number {
  return (value / 2 - low / 2) / (high / 2 - low / 2) || 0;
}

const TAIL = 0.005;

/** The ends of a chart of sorted values. A few far outliers, which would squash all the rest, are left beyond them. */
export function chartExtent(values: Float64Array): [number, number] {
  const [low, high] = [values[0], values[values.length - 1]];
  const tail = Math.floor(values.length * TAIL);
  const [from, to] = [values[tail], values[values.length - 1 - tail]];
  const filled = shareBetween(to, low, high) - shareBetween(from, low, high);
  return from < to && filled < 0.4 ? [from, to] : [low, high];
}

export interface Thinned {
  /** Indexes into the side's scores, in no order and with repeats. */
  kept: number[];
  count: number;
  highest: number;
}

/**
 * Keeps at most about `most` cuts: both ends, the first of the best, and the highest and lowest of each stretch of
 * values. The highest of each stretch of rows is kept too, so that a skewed column has cuts where its rows are.
 */
export function thinSide({ scores }: CurveSide, values: Float64Array, most: number, tolerance: number): Thinned {
  const intervals = Math.floor(most / 3);
  const [peaks, troughs, rowPeaks] = [0, 1, 2].map(() => new Int32Array(intervals + 1).fill(-1));
  const [low, high] = chartExtent(values);
  const first: number[] = [];
  let [count, last, best, highest] = [0, -1, -1, -Infinity];
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index];
    if (score === -Infinity) continue;
    if (count++ < most) first.push(index);
    last = index;
    if (best < 0 || score > scores[best] + tolerance) best = index;
    if (score > highest) highest = score;
    const byValue = (Math.max(0, Math.min(1, shareBetween(values[index], low, high))) * intervals) | 0;
    const byRow = ((index / scores.length) * intervals) | 0;
    if (peaks[byValue] < 0 || score > scores[peaks[byValue]]) peaks[byValue] = index;
    if (troughs[byValue] < 0 || score < scores[troughs[byValue]]) troughs[byValue] = index;
    if (rowPeaks[byRow] < 0 || score > scores[rowPeaks[byRow]]) rowPeaks[byRow] = index;
  }
  const kept = count <= most ? first : [first[0], last, best, ...peaks, ...troughs, ...rowPeaks];
  return { kept: kept.filter((index) => index >= 0), count, highest };
}
