import type { Value } from "../../../model/condition";
import { DATE_ORDERS, DECIMAL_MARKS } from "../../../model/read-options";
import type { Input } from "../../../model/saved/portable-tree";
import { foldCase, type ColumnReading } from "../../../model/saved/reading";
import { clean } from "../category-column";
import { DateParser, TimeParser } from "./dates";
import { missingRules } from "./missing";
import { NumberParser } from "./numbers";
import type { CellParser } from "./cell-parsers";

/** Turns a cell into a value of a known column. Gives undefined for one that is neither of its type nor missing. */
export type CellReader = (cell: string) => Value | undefined;

const { isMissingValue } = missingRules();

/** The parsers for a number or date column, starting with the one that read the training file. */
export function parsersOf({ type, format, spelling, compactDates = false }: ColumnReading): CellParser[] {
  if (format?.calendar === "time") return [new TimeParser()];
  const all =
    type === "number"
      ? DECIMAL_MARKS.map((mark) => new NumberParser(mark, true))
      : DATE_ORDERS.map((order) => new DateParser(order, { order: order === spelling, type: compactDates }));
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

export function valueReader({ missing, missingValues = [] }: ColumnReading, parser: CellParser): CellReader {
  return (cell) => {
    const value = parser.parse(cell);
    if (value === value) return missingValues.includes(value) ? null : value;
    const text = cell.trim();
    return missing.includes(text) || isMissingValue(text) ? null : undefined;
  };
}
