import type { ReadOptions } from "../../model/read-options";
import { streamInSlices } from "../../runtime/steps";
import type { RowBatch } from "../rows";
import type { Source } from "../source";
import type { Pass, TableFile } from "../table-file";
import { rowsIfMoreThan } from "./count-lines";
import { findLayout } from "./csv-layout";
import { canBeCut, readParts, type FilePosition } from "./parts";
import { RowReader } from "./read-rows";
import { readText } from "./text";

const FILE_START: FilePosition = { start: 0, line: 1 };

/** Finds the table in a delimited text file. */
export async function openCsv(source: Source, encoding: string, options: ReadOptions): Promise<TableFile> {
  const layout = await findLayout(readText(source, encoding), options);
  const { header, names, firstRows, notes, delimiter, headerRow } = layout;

  function rowsFrom(
    { start, ...from }: FilePosition,
    { job, stage = "Reading", withText }: Pass,
  ): AsyncIterable<RowBatch> {
    const text = readText(source.slice(start), encoding, start);
    return new RowReader(layout, from, withText).read(streamInSlices(text, stage, job));
  }
  return {
    header,
    names,
    firstRows,
    notes,
    unit: "line",
    dialect: { format: "csv", encoding, delimiter, headerRow },
    rowsIfMoreThan: canBeCut(encoding) ? (most) => rowsIfMoreThan(most, source, layout) : undefined,
    rows: (pass = {}) => rowsFrom(FILE_START, pass),
    readInParallel: async (builder, pass) =>
      rowsFrom(canBeCut(encoding) ? await readParts(source, encoding, layout, builder, pass) : FILE_START, pass),
  };
}
