import Papa from "papaparse";
import { InputError } from "../model/input-error";
import type { Job } from "../model/job";
import type { ReadOptions } from "../model/read-options";
import type { Source } from "./source";
import { MISSING_CODE, type Column, type Table } from "./table";

export async function readTable(source: Source, options: ReadOptions, job?: Job): Promise<Table> {
  const text = await new Response(source.stream()).text();
  job?.signal?.throwIfAborted();
  const [names, ...records] = Papa.parse<string[]>(text, { delimiter: options.delimiter, skipEmptyLines: true }).data;
  if (!names) throw new InputError("The file is empty. Choose a file with a header and some rows.");
  if (records.length === 0) throw new InputError("The file has a header but no rows. Add rows below it.");
  const columns = names.map((name, index) =>
    toColumn(
      name.trim() || `column ${index + 1}`,
      records.map((record) => record[index]?.trim() ?? ""),
    ),
  );
  return { rows: records.length, columns, notes: [], lineOf: (row) => row + 2 };
}

function toColumn(name: string, cells: string[]): Column {
  if (cells.every((cell) => cell === "NA" || Number.isFinite(Number(cell)))) {
    const values = Float64Array.from(cells, (cell) => (cell === "" ? NaN : Number(cell) + 0));
    return { type: "number", name, values, missing: values.filter(Number.isNaN).length };
  }
  const levels = [...new Set(cells)].filter((cell) => cell !== "").sort();
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = Int32Array.from(cells, (cell) => codeOf.get(cell) ?? MISSING_CODE);
  return { type: "category", name, levels, codes, missing: codes.filter((code) => code === MISSING_CODE).length };
}
