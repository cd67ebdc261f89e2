import type { ReadOptions } from "../../model/read-options";
import type { Source } from "../source";
import type { TableFile } from "../table-file";
import { rowsIfMoreThan } from "./count-lines";
import { findLayout } from "./csv-layout";
import { canBeCut, FileParts } from "./parts";
import { readText } from "./text";

/** Finds the table in a delimited text file. */
export async function openCsv(source: Source, encoding: string, options: ReadOptions): Promise<TableFile> {
  const layout = await findLayout(readText(source, encoding), options);
  const { header, names, firstRows, notes, delimiter, headerRow } = layout;
  const inParts = (): FileParts => new FileParts(source, { encoding, layout });
  return {
    header,
    names,
    firstRows,
    notes,
    unit: "line",
    dialect: { format: "csv", encoding, delimiter, headerRow },
    rowsIfMoreThan: canBeCut(encoding) ? (most) => rowsIfMoreThan(most, source, layout) : undefined,
    rows: (pass = {}) => inParts().rest(pass),
    inParts: canBeCut(encoding) ? inParts : undefined,
  };
}
