import type { ColumnProfile, DataPreview } from "../protocol/data-profile";
import { countOf, formatEstimate, formatValue } from "../wording/format";
import { inBlocks, runNow, type Steps } from "../runtime/steps";
import { countDistinct } from "./columns/distinct";
import { MISSING_CODE, type CategoryColumn, type Column, type NumericColumn, type Table } from "./table";

type Spread = Pick<ColumnProfile, "distribution" | "range">;

const FIRST_ROWS = 50;
const BARS = 16;
/** So few values each get a bar, since ranges would hold uneven numbers of them. */
const FEW_VALUES = 32;
const LEVELS = 4;
const LONGEST_TEXT = 200;

const profiles = new WeakMap<Column, ColumnProfile>();

/** `countDistinct` without its pauses. */
export function distinctCount(column: Column): number {
  return runNow(countDistinct(column));
}

/** A row as text, with null for a missing cell. */
export function rowCells({ columns }: Pick<Table, "columns">, row: number): (string | null)[] {
  return columns.map((column) => {
    if (column.type === "category") return column.levels[column.codes[row]] ?? null;
    return Number.isNaN(column.values[row]) ? null : formatValue(column.values[row], column.format);
  });
}

export function previewTable(table: Table, names: string[]): DataPreview {
  const chosen = columnsNamed(table, names);
  const columns = chosen.map((column) => ({
    name: column.name,
    type: column.type,
    missing: column.missing,
    levels: levelsToOrder(column),
  }));
  const firstRows = Array.from({ length: Math.min(table.rows, FIRST_ROWS) }, (_, row) => ({
    line: table.lineOf(row),
    cells: rowCells({ columns: chosen }, row).map((cell) => cell && shortened(cell)),
  }));
  return { rows: table.rows, sampledFrom: table.sampledFrom, dialect: table.dialect, columns, firstRows };
}

export function* profileTable(table: Table, names: string[]): Steps<ColumnProfile[]> {
  const chosen = columnsNamed(table, names);
  for (const [index, column] of chosen.entries()) {
    if (!profiles.has(column)) profiles.set(column, yield* profileColumn(column));
    yield (index + 1) / chosen.length;
  }
  return chosen.map((column) => profiles.get(column)!);
}

function levelsToOrder(column: Column): string[] | undefined {
  if (column.type !== "category" || column.levels.length < 2 || column.levels.length > FEW_VALUES) return undefined;
  return column.order ? [...column.order, ...column.unlisted!.slice(0, FEW_VALUES)] : column.levels;
}

function columnsNamed({ columns }: Table, names: string[]): Column[] {
  const wanted = new Set(names);
  return columns.filter(({ name }) => wanted.has(name));
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

function* profileColumn(column: Column): Steps<ColumnProfile> {
  const distinct = yield* countDistinct(column);
  const spread = column.type === "category" ? yield* commonestLevels(column) : yield* histogram(column, distinct);
  return { distinct, ...spread };
}

function* commonestLevels({ levels, codes, missing }: CategoryColumn): Steps<Spread> {
  const counts = new Int32Array(levels.length);
  yield* inBlocks(codes.length, (start, end) => {
    for (let row = start; row < end; row++) if (codes[row] !== MISSING_CODE) counts[codes[row]]++;
  });
  const named = levels.length > LEVELS ? LEVELS - 1 : LEVELS;
  let top: number[] = [];
  for (let code = 0; code < counts.length; code++) {
    if (top.length === named && counts[code] <= counts[top[named - 1]]) continue;
    top = [...top, code].sort((a, b) => counts[b] - counts[a]).slice(0, named);
  }
  const distribution = top.map((code) => ({ label: shortened(levels[code]), rows: counts[code] }));
  const rows = distribution.reduce((rest, bar) => rest - bar.rows, codes.length - missing);
  if (rows > 0) distribution.push({ label: countOf(levels.length - named, "other"), rows });
  return { distribution };
}

/** A bar for each of a few values, or else for each of equal ranges. */
function* histogram({ values, format }: NumericColumn, distinct: number): Steps<Spread> {
  if (distinct === 0) return { distribution: [] };
  const few = new Set<number>();
  let [low, high] = [Infinity, -Infinity];
  yield* inBlocks(values.length, (start, end) => {
    for (let row = start; row < end; row++) {
      const value = values[row];
      if (value < low) low = value;
      if (value > high) high = value;
      if (distinct <= FEW_VALUES && few.size < distinct && value === value) few.add(value);
    }
  });
  // Weighting the two ends cannot overflow, as their difference could.
  const edge = (bar: number): number => low * (1 - bar / BARS) + high * (bar / BARS);
  const tops = few.size > 0 ? Float64Array.from(few).sort() : new Float64Array(BARS).map((_, bar) => edge(bar + 1));
  const counts = new Int32Array(tops.length);
  const barsPerUnit = (tops.length - 0.001) / (high - low);
  yield* inBlocks(values.length, (start, end) => {
    for (let row = start; row < end; row++) {
      if (values[row] !== values[row]) continue;
      // An estimate, which the loops correct for rounding and for unevenly spaced bars.
      let bar = ((values[row] - low) * barsPerUnit) | 0;
      while (bar > 0 && values[row] <= tops[bar - 1]) bar--;
      while (values[row] > tops[bar]) bar++;
      counts[bar]++;
    }
  });
  const labelOf = (bar: number): string =>
    few.size > 0
      ? formatValue(tops[bar], format)
      : `${formatEstimate(edge(bar), format)} to ${formatEstimate(tops[bar], format)}`;
  return {
    distribution: Array.from(counts, (rows, bar) => ({ label: labelOf(bar), rows })),
    range: [formatValue(low, format), formatValue(high, format)],
  };
}
