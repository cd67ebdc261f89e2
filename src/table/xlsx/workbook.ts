import { unzipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { InputError } from "../../protocol/errors";
import type { ReadNote } from "../../protocol/remedy";
import { formatCount } from "../../wording/format";
import { LIMITS } from "../limits";
import { readBytes, type Source } from "../source";
import { columnNumber, formulaNotes, marksOf, sheetPaths, type SheetMarks } from "./sheet-xml";

/** A formula gives its stored value, and an error such as #DIV/0! gives null. */
export type SheetCell = string | number | boolean | Date | null;

export interface Sheet {
  name: string;
  /** From the sheet's first row and column, all of one length. */
  rows: SheetCell[][];
  marks: SheetMarks;
}

export interface Workbook {
  /** Those that have cells. */
  sheets: Sheet[];
  notes: ReadNote[];
}

const MEGABYTE = 1_000_000;
const SMALLER = "Save the sheet as CSV or Parquet, which have far higher limits.";
/** The address of a cell that has content, in a sheet's XML. */
const FILLED_CELL = / r="([A-Z]+)(\d+)"[^>/]*>/g;

/** Finding a second file's columns opens it many times. */
const workbooks = new WeakMap<Source, Promise<Workbook>>();

export function readWorkbook(source: Source): Promise<Workbook> {
  if (!workbooks.has(source)) workbooks.set(source, readSheets(source));
  return workbooks.get(source)!;
}

async function readSheets(source: Source): Promise<Workbook> {
  checkUnpackedSize(source.size);
  const bytes = await readBytes(source);
  if (bytes[0] !== "P".charCodeAt(0)) refuseOlderContainer(bytes);
  try {
    const { notes, marks } = surveyArchive(bytes);
    const all = await readXlsxFile(bytes.buffer);
    // A sheet that is only a chart has no data at all.
    const sheets = all
      .map(({ sheet, data = [] }, at) => ({
        name: sheet,
        rows: data as SheetCell[][],
        marks: marks[at] ?? marksOf(""),
      }))
      .filter(({ rows }) => rows.length > 0);
    return { sheets, notes };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The Excel workbook is damaged or incomplete (${(error as Error).message}). Open it in a spreadsheet, and save it again.`,
    );
  }
}

/** Excel keeps both an .xls file and an encrypted .xlsx file in this container, whose directory is in UTF-16. */
function refuseOlderContainer(bytes: Uint8Array): never {
  throw new InputError(
    new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage")
      ? "The workbook is encrypted with a password. Save a copy without one."
      : "This is an old .xls workbook, or another Office 97–2003 file. Save it as .xlsx or CSV.",
  );
}

/** The library unpacks everything and fills out every row, so the limits are checked before it starts. */
function surveyArchive(bytes: Uint8Array): { notes: ReadNote[]; marks: SheetMarks[] } {
  const sizes = new Map<string, number>();
  unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  if (!sizes.has("xl/workbook.xml")) {
    throw new InputError(
      sizes.has("xl/workbook.bin") || sizes.has("content.xml")
        ? "This is an .xlsb or OpenDocument file. Save it as .xlsx or CSV."
        : "This is a zip archive, but not an Excel workbook. Unpack it first.",
    );
  }
  checkUnpackedSize([...sizes.values()].reduce((sum, size) => sum + size));
  const files = unzipSync(bytes, {
    filter: ({ name }) => /^xl\/(worksheets\/[^/]+\.xml|(_rels\/)?workbook\.xml.*)$/.test(name),
  });
  const textOf = (path: string): string => new TextDecoder().decode(files[path]);
  const book = textOf("xl/workbook.xml");
  const marks = new Map<string, SheetMarks>();
  let cells = 0;
  let notes: ReadNote[] = [];
  for (const path of Object.keys(files).filter((name) => name.startsWith("xl/worksheets/"))) {
    let [column, row] = ["", ""];
    const text = textOf(path);
    marks.set(path, marksOf(text));
    if (notes.length === 0) notes = formulaNotes(text, book);
    for (const [, letters, digits] of text.matchAll(FILLED_CELL)) {
      if (letters.length > column.length || (letters.length === column.length && letters > column)) column = letters;
      row = digits;
    }
    cells += Number(row) * columnNumber(column);
    if (cells <= LIMITS.workbookCells) continue;
    throw new InputError(
      `A sheet reaches to column ${column} and row ${formatCount(Number(row))}, which passes the limit of ` +
        `${formatCount(LIMITS.workbookCells)} cells in a workbook. Delete any stray cells far from the table. ${SMALLER}`,
    );
  }
  const paths = sheetPaths(book, textOf("xl/_rels/workbook.xml.rels"));
  return { notes, marks: paths.map((path) => marks.get(path) ?? marksOf("")) };
}

function checkUnpackedSize(bytes: number): void {
  if (bytes <= LIMITS.workbookBytes) return;
  const [size, limit] = [bytes, LIMITS.workbookBytes].map((amount) => formatCount(Math.ceil(amount / MEGABYTE)));
  throw new InputError(`The workbook unpacks to ${size} MB or more, and the limit is ${limit} MB. ${SMALLER}`);
}
