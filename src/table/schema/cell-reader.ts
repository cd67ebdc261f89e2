import type { Value } from "../../model/condition";
import { DATE_ORDERS, DECIMAL_MARKS } from "../../model/read-options";
import type { Input } from "../../model/saved/portable-tree";
import { foldCase, type ColumnReading } from "../../model/saved/reading";
import { clean } from "../columns/category-column";
import { DateSpelling, TimeSpelling } from "../columns/dates";
import { missingRules } from "../columns/missing";
import { NumberSpelling } from "../columns/numbers";
import type { Spelling } from "../columns/cell-parsers";

/** Gives undefined for a cell that is neither a value of the column's type nor a spelling of missing. */
export type CellReader = (cell: string) => Value | undefined;

const { isMissingValue } = missingRules();

/** The ways to write a number or date column, the learned one first. */
export function spellingsOf({ type, format, spelling, compactDates = false }: ColumnReading): Spelling[] {
  if (format?.calendar === "time") return [new TimeSpelling()];
  const all =
    type === "number"
      ? DECIMAL_MARKS.map((mark) => new NumberSpelling(mark, true))
      : DATE_ORDERS.map((order) => new DateSpelling(order, { order: order === spelling, type: compactDates }));
  return all.toSorted((a, b) => Number(b.name === spelling) - Number(a.name === spelling));
}

export function categoryReader({ missing, foldsCase, levels, keepCase }: Input): CellReader {
  const tokens = new Set(missing);
  const folded = new Map(
    levels.filter((level) => foldsCase && !keepCase.has(level)).map((level) => [foldCase(level), level]),
  );
  return (cell) => {
    const text = clean(cell);
    if (tokens.has(text)) return null;
    return foldsCase ? (folded.get(foldCase(text)) ?? text) : text;
  };
}

export function valueReader({ missing, missingValues = [] }: ColumnReading, spelling: Spelling): CellReader {
  return (cell) => {
    const value = spelling.parse(cell);
    if (value === value) return missingValues.includes(value) ? null : value;
    const text = cell.trim();
    return missing.includes(text) || isMissingValue(text) ? null : undefined;
  };
}
