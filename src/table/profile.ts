import type { ColumnProfile, DataProfile } from "../model/data-profile";
import { countOf, formatEstimate, formatValue } from "../model/format";
import { MISSING_CODE, type CategoryColumn, type Column, type NumericColumn, type Table } from "./table";

type Distribution = ColumnProfile["distribution"];

const FIRST_ROWS = 50;
const BARS = 12;

/** How many different values a column has, not counting missing. It sorts a copy of a number or date column. */
export function distinctCount(column: Column): number {
  return column.type === "category" ? column.levels.length : countRuns(sortedValues(column));
}

/** A row as text, with null for a missing cell. */
export function rowCells(table: Table, row: number): (string | null)[] {
  return table.columns.map((column) => {
    if (column.type === "category") return column.levels[column.codes[row]] ?? null;
    return Number.isNaN(column.values[row]) ? null : formatValue(column.values[row], column.format);
  });
}

export function profileTable(table: Table): DataProfile {
  const { rows, sampledFrom, dialect, notes } = table;
  const firstRows = Array.from({ length: Math.min(rows, FIRST_ROWS) }, (_, row) => ({
    line: table.lineOf(row),
    cells: rowCells(table, row),
  }));
  return { rows, sampledFrom, dialect, columns: table.columns.map(profileColumn), firstRows, notes };
}

function profileColumn(column: Column): ColumnProfile {
  const { name, type, missing } = column;
  if (column.type === "category") {
    return { name, type, missing, distinct: column.levels.length, distribution: commonestLevels(column) };
  }
  const sorted = sortedValues(column);
  const distinct = countRuns(sorted);
  const distribution = distinct <= BARS ? eachValue(sorted, column) : equalRanges(sorted, column);
  return { name, type, format: column.format, missing, distinct, distribution };
}

function sortedValues({ values, missing }: NumericColumn): Float64Array {
  // NaN sorts last.
  return values.toSorted().subarray(0, values.length - missing);
}

function countRuns(sorted: Float64Array): number {
  let runs = Math.min(sorted.length, 1);
  for (let index = 1; index < sorted.length; index++) if (sorted[index] !== sorted[index - 1]) runs++;
  return runs;
}

function commonestLevels({ levels, codes, missing }: CategoryColumn): Distribution {
  const counts = new Int32Array(levels.length);
  for (const code of codes) if (code !== MISSING_CODE) counts[code]++;
  const bars = levels.map((label, code) => ({ label, rows: counts[code] })).sort((a, b) => b.rows - a.rows);
  if (bars.length <= BARS) return bars;
  const shown = bars.slice(0, BARS - 1);
  const rows = shown.reduce((rest, bar) => rest - bar.rows, codes.length - missing);
  return [...shown, { label: countOf(bars.length - shown.length, "other"), rows }];
}

function eachValue(sorted: Float64Array, { format }: NumericColumn): Distribution {
  return [...new Set(sorted)].map((value) => ({
    label: formatValue(value, format),
    rows: sorted.lastIndexOf(value) - sorted.indexOf(value) + 1,
  }));
}

function equalRanges(sorted: Float64Array, { format }: NumericColumn): Distribution {
  // Weighting the two ends cannot overflow, as their difference could.
  const edge = (bar: number): number => sorted[0] * (1 - bar / BARS) + sorted[sorted.length - 1] * (bar / BARS);
  let next = 0;
  return Array.from({ length: BARS }, (_, bar) => {
    const [start, low, high] = [next, edge(bar), edge(bar + 1)];
    while (next < sorted.length && sorted[next] <= high) next++;
    return { label: `${formatEstimate(low, format)} to ${formatEstimate(high, format)}`, rows: next - start };
  });
}
