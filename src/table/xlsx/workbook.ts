import { unzipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { InputError } from "../../protocol/errors";
import type { ReadNote } from "../../protocol/remedy";
import { formatCount } from "../../wording/format";
import { LIMITS } from "../limits";
import { readBytes, type Source } from "../source";

/** A formula gives its stored value, and an error such as #DIV/0! gives null. */
export type SheetCell = string | number | boolean | Date | null;

export interface Sheet {
  name: string;
  /** From the sheet's first row and column, all of one length. */
  rows: SheetCell[][];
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
/** A formula with no result, as openpyxl writes it. One whose result is empty text has the type str. */
const UNCALCULATED = /<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/;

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
    const notes = checkArchive(bytes);
    const all = await readXlsxFile(bytes.buffer);
    const sheets = all
      .map(({ sheet, data }) => ({ name: sheet, rows: data as SheetCell[][] }))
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
function checkArchive(bytes: Uint8Array): ReadNote[] {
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
  const sheets = unzipSync(bytes, { filter: ({ name }) => /^xl\/worksheets\/[^/]+\.xml$/.test(name) });
  let cells = 0;
  let uncalculated: string | undefined;
  for (const xml of Object.values(sheets)) {
    let [column, row] = ["", ""];
    const text = new TextDecoder().decode(xml);
    if (text.includes("</f>")) uncalculated ??= UNCALCULATED.exec(text)?.[1];
    for (const [, letters, digits] of text.matchAll(FILLED_CELL)) {
      if (letters.length > column.length || (letters.length === column.length && letters > column)) column = letters;
      row = digits;
    }
    cells += Number(row) * [...column].reduce((number, letter) => 26 * number + parseInt(letter, 36) - 9, 0);
    if (cells <= LIMITS.workbookCells) continue;
    throw new InputError(
      `A sheet reaches to column ${column} and row ${formatCount(Number(row))}, which passes the limit of ` +
        `${formatCount(LIMITS.workbookCells)} cells in a workbook. Delete any stray cells far from the table. ${SMALLER}`,
    );
  }
  if (uncalculated === undefined) return [];
  const message = `Some formulas, such as that in ${uncalculated}, have no stored value and are read as missing. Open the workbook in a spreadsheet, and save it again.`;
  return [{ kind: "formulas", message }];
}

function checkUnpackedSize(bytes: number): void {
  if (bytes <= LIMITS.workbookBytes) return;
  const [size, limit] = [bytes, LIMITS.workbookBytes].map((amount) => formatCount(Math.ceil(amount / MEGABYTE)));
  throw new InputError(`The workbook unpacks to ${size} MB or more, and the limit is ${limit} MB. ${SMALLER}`);
}
