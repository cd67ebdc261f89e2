import type { ReadOptions } from "../../model/read-options";
import type { ColumnReading, Reading } from "../../model/saved/reading";
import { ALWAYS, missingRules } from "../columns/cells/missing";
import type { Column, Table } from "../table";
import { parsersOf } from "../columns/cells/cell-reader";

/** How some columns of a table were read, given the options that it was read with. */
export function learnReading({ dialect, columns }: Table, options: ReadOptions, names: string[]): Reading {
  const wanted = new Set(names);
  return {
    encoding: dialect?.encoding,
    delimiter: dialect?.delimiter,
    unnamedColumns: dialect?.headerRow === 0 ? columns.map(({ name }) => name) : undefined,
    columns: columns.filter(({ name }) => wanted.has(name)).map((column) => learnColumn(column, options)),
  };
}

function learnColumn(column: Column, options: ReadOptions): ColumnReading {
  const { name, type } = column;
  const rules = missingRules(options.missing);
  if (column.type === "category") {
    const { levels, foldsCase } = column;
    const tokens = [...new Set([...ALWAYS, "NA", ...rules.given])];
    const missing = tokens.filter((token) => rules.isMissingLevel(token, levels) && !levels.includes(token));
    return { name, type, missing, foldsCase };
  }
  const { format, spelling } = column;
  const compactDates = options.types?.some((asked) => asked.column === name && asked.type === "date") || undefined;
  const reading = { name, type, format, spelling, compactDates, missing: ["", ...rules.given] };
  const [likeliest] = parsersOf(reading);
  const missingValues = rules.given
    .map((token) => [likeliest.parse(token), type === "number" ? Number(token) : NaN].find(Number.isFinite))
    .filter((value) => value !== undefined);
  return missingValues.length > 0 ? { ...reading, missingValues } : reading;
}
