import type { ReadOptions } from "../model/read-options";
import type { FileFormat } from "../protocol/data-profile";
import { InputError } from "../protocol/errors";
import { openCsv } from "./csv/csv-file";
import { withEncoding } from "./csv/encoding";
import { readBytes, type Source } from "./source";
import type { TableFile } from "./table-file";
import type { SheetHints } from "./xlsx/choose-sheet";

/** The first bytes of each format, which tell more than a file's name does. Anything else is text. */
const SIGNATURES: [start: RegExp, format: FileFormat][] = [
  // A zip archive, or the older container that holds .xls files and encrypted workbooks.
  [/^(504b0304|d0cf11e0a1b11ae1)/, "xlsx"],
  // PAR1 and then a page or the footer, or PARE if that is encrypted. A header such as PAR1,PAR2 goes on in text.
  [/^504152(31|45)(..){0,3}(0[0-8]|1.)/, "parquet"],
];

export async function formatOf(source: Source): Promise<FileFormat> {
  const bytes = await readBytes(source.slice(0, 8));
  const start = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (start.startsWith("1f8b")) throw new InputError("This is a gzip archive, not a text file. Unpack it first.");
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1] ?? "csv";
}

/** Opens a file of any format. Text is taken to be UTF-8, unless the options name its encoding. */
export async function openTable(source: Source, options: ReadOptions, hints?: SheetHints): Promise<TableFile> {
  const format = await formatOf(source);
  if (format === "xlsx") return (await import("./xlsx/xlsx-file")).openXlsx(source, options, hints);
  if (format === "parquet") return (await import("./parquet/parquet-file")).openParquet(source);
  return openCsv(source, options.encoding ?? "utf-8", options);
}

/** Runs `read` on a file of any format, and again if text proves to be in another encoding. */
export async function withTableFile<Result>(
  source: Source,
  options: ReadOptions,
  read: (file: TableFile) => Promise<Result>,
): Promise<Result> {
  const format = await formatOf(source);
  if (options.sheet !== undefined && format !== "xlsx")
    throw new InputError(`The file is not a workbook, so it has no sheet "${options.sheet}". Leave the sheet out.`);
  if (format !== "csv") return read(await openTable(source, options));
  return withEncoding(source, options.encoding, async (encoding) => read(await openCsv(source, encoding, options)));
}
