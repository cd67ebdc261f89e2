import { closest, distance } from "fastest-levenshtein";
import { InputError } from "../../protocol/errors";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import type { Reading } from "../../model/saved/reading";
import { withEncoding } from "./encoding";
import { streamInSlices } from "../../runtime/steps";
import type { TableFile } from "../table-file";
import { formatOf, openTable } from "../open-table";
import type { Source } from "../source";
import { readText } from "./text";

const HEADER_LINES_TRIED = 20;
const MOST_NAMED = 10;

export interface FoundColumns {
  file: TableFile;
  /** Where each wanted column is. */
  positions: number[];
}

/**
 * Opens a second file and finds the wanted columns in it. The search for a header can go wrong on a few rows, so if
 * a name is absent, other header rows and the first file's delimiter are tried until one has them all.
 */
export async function findColumns(
  source: Source,
  reading: Reading,
  target: string,
  options: ReadOptions,
  job?: Job,
): Promise<FoundColumns> {
  const wanted = reading.columns.map(({ name }) => name);
  const format = await formatOf(source);
  const encoding = format === "csv" ? await findEncoding(source, reading, options, job) : "utf-8";
  const open = async (tried: ReadOptions): Promise<FoundColumns> => {
    const opened = await openTable(source, { ...tried, ...options, encoding }, { wanted, sheet: reading.sheet });
    const file = opened.dialect.headerRow === 0 ? nameByPosition(opened, reading, target) : opened;
    return { file, positions: wanted.map((name) => positionOf(name, file.names)) };
  };
  const absent = ({ positions }: FoundColumns): string[] => wanted.filter((_, index) => positions[index] < 0);

  let best = await open({});
  const lines = Array.from({ length: HEADER_LINES_TRIED }, (_, index) => index + 1);
  for (const headerRow of format === "parquet" ? [] : reading.unnamedColumns ? [0] : lines) {
    for (const delimiter of [undefined, reading.delimiter]) {
      if (absent(best).length === 0) return best;
      const other = await open({ headerRow, delimiter }).catch((error) => {
        if (error instanceof InputError) return best;
        throw error;
      });
      if (absent(other).length < absent(best).length) best = other;
    }
  }
  if (absent(best).length > 0) throw missingColumns(absent(best), best, wanted);
  return best;
}

/** Decodes the whole file first, since output that has begun cannot be taken back for another encoding. */
async function findEncoding(source: Source, reading: Reading, options: ReadOptions, job?: Job): Promise<string> {
  const check = async (encoding: string): Promise<string> => {
    const pieces = streamInSlices(readText(source, encoding), "Checking", job);
    while (!(await pieces.next()).done);
    return encoding;
  };
  const found = await withEncoding(source, options.encoding, check);
  const learned = reading.encoding ?? "utf-8";
  if (options.encoding || found === learned || found.startsWith("utf") || learned.startsWith("utf")) return found;
  // Older encodings can only be guessed, and the first file's is the better guess.
  return check(learned).catch(() => found);
}

/** Without a header, the columns are the first file's, with or without its target. */
function nameByPosition(file: TableFile, { unnamedColumns }: Reading, target: string): TableFile {
  if (file.names.length + 1 !== unnamedColumns?.length) return file;
  return { ...file, names: unnamedColumns.filter((name) => name !== target) };
}

/** Where a column is, or -1. Letter case is ignored, and a space may be written _, if only one name then matches. */
export function positionOf(name: string, names: string[]): number {
  if (names.includes(name)) return names.indexOf(name);
  const loosely = (text: string): string => text.toLowerCase().replaceAll(" ", "_");
  const alike = names.filter((other) => loosely(other) === loosely(name));
  return alike.length === 1 ? names.indexOf(alike[0]) : -1;
}

function missingColumns(absent: string[], { file }: FoundColumns, wanted: string[]): InputError {
  const named = absent.slice(0, MOST_NAMED).map((name) => `"${name}"`);
  const list = named.join(", ") + (absent.length > MOST_NAMED ? ` and ${absent.length - MOST_NAMED} more` : "");
  const spare = file.names.filter((name) => !wanted.includes(name));
  const near = closest(absent[0], spare) as string | undefined;
  const advice =
    near !== undefined && distance(near, absent[0]) <= absent[0].length / 3
      ? `If "${near}" is ${named[0]}, rename it.`
      : `Add ${absent.length > 1 ? "them" : "it"}, with blank cells where values are unknown.`;
  return new InputError(
    `The file lacks the ${absent.length > 1 ? "columns" : "column"} ${list}, which the tree needs. ${advice}`,
  );
}
