import { formatValue } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import type { ReadOptions } from "../../model/read-options";
import type { ColumnReading } from "../../model/saved/reading";
import { hasStrangeUnit, parsersOf } from "../../table/columns/cells/cell-reader";
import { learnReading } from "../../table/schema/learn";
import type { CellParser } from "../../table/columns/cells/cell-parsers";
import type { NumericColumn, Table } from "../../table/table";

const DAY = 86_400_000;

/** The parsers that can read typed text, the likeliest first. The tree shows decimal points whatever the file has. */
export function parsersOfTyped(column: ColumnReading, text: string): CellParser[] {
  const able = parsersOf(column).filter(
    (parser) => Number.isFinite(parser.parse(text)) && !hasStrangeUnit(column, parser),
  );
  const point = able.filter(({ name }) => name === "point" && /\.\d/.test(text));
  return point.length > 0 ? point : able;
}

/** A threshold typed as the tree shows it or as the file spells its cells, with or without the unit. */
export function readThreshold(table: Table, read: ReadOptions, column: NumericColumn, text: string): number {
  const parsers = parsersOfTyped(learnReading(table, read, [column.name]).columns[0], text);
  const values = [...new Set(parsers.map((parser) => parser.parse(text)))];
  const shown = (value: number): string => formatValue(value, column.format);
  if (values.length === 0) {
    const kind = column.format?.calendar === "time" ? "time of day" : column.type;
    throw new InputError(
      `"${text}" is not a ${kind}. Type one such as ${shown(column.values.find(Number.isFinite) ?? 0)}.`,
    );
  }
  if (values.length > 1 && parsers[0].name !== (column.spelling ?? "point"))
    throw new InputError(`"${text}" could be ${values.map(shown).join(" or ")}. Type the one you mean.`);
  const [value] = values;
  // A time of day would not be shown, and divides whole days no differently.
  return column.format?.calendar === "date" ? Math.floor(value / DAY) * DAY : value;
}
