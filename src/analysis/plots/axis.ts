import { min, pairs, range } from "d3-array";
import type { PlotAxis } from "../../protocol/picture";
import type { CategoryColumn, NumericColumn } from "../../table/table";
import { chartExtent, shareBetween } from "../inspect/thin-curve";

const MOST_SLOTS = 12;
const LEAST_ROWS_PER_SLOT = 10;

/** A column laid along an axis, whose positions are from 0 to 1. */
export interface Axis {
  shown: PlotAxis;
  /** NaN for a missing value, or a category that is not shown. */
  ofRow(row: number): number;
  /** The width over which the rows of one value are scattered. */
  slot: number;
}

export interface NumericAxis extends Axis {
  ofValue(value: number): number;
}

/** At most some of the rows, evenly spaced. */
export function thinned(rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  return Int32Array.from({ length: most }, (_, step) => rows[Math.floor(((step + 0.5) * rows.length) / most)]);
}

/** Undefined if every value is missing. Far outliers lie at its ends, but it always reaches `threshold`. */
export function numericAxis(column: NumericColumn, rows: Int32Array, threshold?: number): NumericAxis | undefined {
  const sorted = Float64Array.from(rows, (row) => column.values[row])
    .filter((value) => !Number.isNaN(value))
    .sort();
  if (sorted.length === 0) return undefined;
  let [low, high] = chartExtent(sorted);
  if (threshold !== undefined && threshold < low) low = Math.min(threshold, sorted[0]);
  if (threshold !== undefined && threshold >= high) high = Math.max(threshold, sorted.at(-1)!);
  return axisBetween(column, low, high, 0);
}

function axisBetween({ name, values }: NumericColumn, low: number, high: number, slot: number): NumericAxis {
  const ofValue = (value: number): number =>
    high > low ? Math.max(0, Math.min(1, shareBetween(value, low, high))) : 0.5;
  return {
    shown: { column: name, extent: [low, high] },
    ofRow: (row) => (Number.isNaN(values[row]) ? NaN : ofValue(values[row])),
    slot,
    ofValue,
  };
}

/** For points. A few values that many rows share, such as a class of ticket, each get a slot as categories do. */
export function slottedAxis(column: NumericColumn, rows: Int32Array, threshold?: number): NumericAxis | undefined {
  const distinct = Float64Array.from(new Set(Array.from(rows, (row) => column.values[row])))
    .filter((value) => !Number.isNaN(value))
    .sort();
  const step = min(pairs(distinct, (a, b) => b - a)) ?? NaN;
  const [low, high] = [distinct[0] - step / 2, distinct.at(-1)! + step / 2];
  const slots = (high - low) / step;
  if (!(slots <= MOST_SLOTS && rows.length >= LEAST_ROWS_PER_SLOT * slots)) return numericAxis(column, rows, threshold);
  return axisBetween(column, low, high, 1 / slots);
}

/** The commonest categories, by `compare` and then by name. Undefined if every value is missing. */
export function categoryAxis(
  { name, codes, levels }: CategoryColumn,
  rows: Int32Array,
  most: number,
  compare: (a: string, b: string) => number,
): Axis | undefined {
  const counts = new Map<number, number>();
  for (const row of rows) if (codes[row] >= 0) counts.set(codes[row], (counts.get(codes[row]) ?? 0) + 1);
  if (counts.size === 0) return undefined;
  const shown = [...counts.keys()]
    .sort((a, b) => counts.get(b)! - counts.get(a)! || a - b)
    .slice(0, most)
    .sort((a, b) => compare(levels[a], levels[b]) || a - b);
  const middles = new Map(range(shown.length).map((slot) => [shown[slot], (slot + 0.5) / shown.length]));
  return {
    shown: { column: name, levels: shown.map((code) => levels[code]) },
    ofRow: (row) => middles.get(codes[row]) ?? NaN,
    slot: 1 / shown.length,
  };
}

/** A row's position as a point: rows of one category are scattered across its slot, so that they do not hide each other. */
export function scattered(axis: Axis, row: number, random: () => number): number {
  return rounded(axis.ofRow(row) + (random() - 0.5) * 0.8 * axis.slot);
}

/** Finer than any pixel, and short as JSON. */
export function rounded(position: number): number {
  return Math.round(position * 1e4) / 1e4;
}
