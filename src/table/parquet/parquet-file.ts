import { parquetMetadataAsync, parquetScan, parquetSchema, type AsyncBuffer, type FileMetaData } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { InputError } from "../../protocol/errors";
import type { ReadNote } from "../../protocol/remedy";
import { streamInSlices } from "../../runtime/steps";
import { nameColumns } from "../layout/column-names";
import { HEAD_LINES } from "../layout/table-layout";
import { countOf, formatCount } from "../../wording/format";
import { checkWidth, LIMITS } from "../limits";
import type { ColumnBatch, FileRow, Pass, RowBatch } from "../rows";
import { readBytes, type Source } from "../source";
import type { TableFile } from "../table-file";
import { durationUnits } from "./arrow-schema";
import { durationType, PARSERS, storedCells, typeOf, type ParquetType } from "./parquet-types";

/** Few enough that a batch's text stays in the garbage collector's young generation. */
const TEXT_BATCH_CELLS = 1 << 13;
const BATCH_CELLS = 1 << 18;
/** Where pandas keeps a data frame's unnamed index. */
const PANDAS_INDEX = /^__index_level_\d+__$/;

interface ParquetColumn extends ParquetType {
  name: string;
}

/** Reads a Parquet file a row group at a time. */
export async function openParquet(source: Source): Promise<TableFile> {
  const file: AsyncBuffer = {
    byteLength: source.size,
    slice: async (start, end) => (await readBytes(source.slice(start, end))).buffer,
  };
  const metadata = await readMetadata(source, file);
  const rowCount = Number(metadata.num_rows);
  const notes: ReadNote[] = [];
  const columns = usableColumns(metadata, notes);
  const all = [...columns.keys()];

  async function* batchesOf(indexes: number[], cells: number, rowEnd: number = rowCount): AsyncGenerator<ColumnBatch> {
    const wanted = indexes.map((index) => columns[index]);
    const options = {
      file,
      metadata,
      compressors: { ...compressors, ...source.decompressors },
      parsers: PARSERS,
      rowEnd,
      useOffsetIndex: false,
    };
    const scan = await parquetScan({ ...options, columns: wanted.map(({ name }) => name) }).catch(refuse);
    const batchRows = Math.ceil(cells / wanted.length);
    for (const range of scan.ranges) {
      const { rowStart } = range;
      const rows = range.rowEnd - rowStart;
      const decoded = [];
      for (const { name } of wanted) {
        decoded.push(await scan.readColumn({ column: name, ...range }).catch(refuse));
        if (decoded.at(-1)!.length !== rows) refuse(new Error(`"${name}" lacks some rows`));
        // No rows yet, but a chance to cancel between the columns of a large group.
        yield { firstLine: rowStart + 1, rows: 0, columns: [], done: rowStart / rowCount };
      }
      for (let start = 0; start < rows; start += batchRows) {
        const end = Math.min(rows, start + batchRows);
        const batch = decoded.map((data, at) => storedCells(wanted[at], data, start));
        yield { firstLine: rowStart + start + 1, rows: end - start, columns: batch, done: (rowStart + end) / rowCount };
      }
    }
  }
  async function* paced(
    batches: AsyncIterable<ColumnBatch>,
    { job, stage = "Reading" }: Pass,
  ): AsyncGenerator<ColumnBatch> {
    for await (const batch of streamInSlices(batches, stage, job)) if (batch.rows > 0) yield batch;
  }

  const firstRows: string[][] = [];
  const head = batchesOf(all, BATCH_CELLS, Math.min(rowCount, HEAD_LINES));
  for await (const { rows } of asRows(head))
    firstRows.push(...rows.map(({ cells }) => cells.map((cell) => cell.trim())));
  const header = columns.map(({ name }) => name.trim());
  return {
    header,
    names: nameColumns(header, notes),
    firstRows,
    notes,
    unit: "row",
    dialect: { format: "parquet", encoding: "utf-8", delimiter: ",", headerRow: 1 },
    storedTypes: columns.map(({ type }, index) => type ?? (areDigits(firstRows, index) ? "category" : undefined)),
    rowCount,
    rows: (pass = {}) => asRows(paced(batchesOf(all, TEXT_BATCH_CELLS), pass)),
    columns: (indexes, pass) => paced(batchesOf(indexes, BATCH_CELLS), pass),
  };
}

async function readMetadata(source: Source, file: AsyncBuffer): Promise<FileMetaData> {
  const encrypted = new InputError("The Parquet file is encrypted. Write a copy without encryption.");
  const ending = new TextDecoder().decode(await readBytes(source.slice(source.size - 4)));
  if (ending === "PARE") throw encrypted;
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  if (metadata.row_groups[0]?.columns.some((column) => column.crypto_metadata)) throw encrypted;
  if (metadata.num_rows === 0n) throw new InputError("The Parquet file has no rows. Choose a file with some.");
  for (const { num_rows, columns } of metadata.row_groups) {
    const cells = Number(num_rows) * columns.length;
    if (cells <= LIMITS.rowGroupCells && num_rows <= LIMITS.rowGroupRows) continue;
    throw new InputError(
      `A row group of the Parquet file has ${formatCount(Number(num_rows))} rows of ${countOf(columns.length, "column")}, which is more ` +
        "than can be unpacked at once. Write the file with smaller row groups.",
    );
  }
  return metadata;
}

function usableColumns(metadata: FileMetaData, notes: ReadNote[]): ParquetColumn[] {
  const columns = new Map<string, ParquetColumn>();
  const durations = durationUnits(metadata);
  for (const [at, { element, children }] of parquetSchema(metadata).children.entries()) {
    const { name } = element;
    const isNested = children.length > 0 || element.repetition_type === "REPEATED";
    const perSecond = element.type === "INT64" ? durations.get(at) : undefined;
    const type = isNested ? undefined : perSecond ? durationType(perSecond) : typeOf(element);
    if (type && !PANDAS_INDEX.test(name) && !columns.has(name)) {
      columns.set(name, { ...type, name });
      continue;
    }
    const reason = isNested
      ? "is nested: a list, a map or a struct. To use its parts, write them as columns of their own"
      : !type
        ? "holds neither numbers, dates nor text"
        : columns.has(name)
          ? "has the name of an earlier one"
          : "is the index of a pandas data frame";
    notes.push({ kind: "left-out-column", message: `The column "${name}" was left out, because it ${reason}.` });
  }
  checkWidth(columns.size);
  if (columns.size === 0)
    throw new InputError("The Parquet file has no column of numbers, dates or text. Flatten its nested columns.");
  return [...columns.values()];
}

/** Digits that were stored as text are codes. Other text may be dates or amounts that their writer never parsed. */
function areDigits(rows: string[][], column: number): boolean {
  return rows.some((row) => row[column] !== "") && rows.every((row) => /^\d*$/.test(row[column]));
}

async function* asRows(batches: AsyncIterable<ColumnBatch>): AsyncGenerator<RowBatch> {
  for await (const { firstLine, rows, columns, done } of batches) {
    const rowAt = (row: number): FileRow => ({
      cells: columns.map(({ textAt }) => textAt(row)),
      line: firstLine + row,
      kind: "data",
    });
    yield { rows: Array.from({ length: rows }, (_, row) => rowAt(row)), done };
  }
}

function refuse(error: Error): never {
  if (error instanceof InputError) throw error;
  throw new InputError(`The Parquet file is damaged or incomplete (${error.message}). Write or download it again.`);
}
