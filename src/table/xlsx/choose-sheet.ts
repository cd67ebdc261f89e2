import { InputError } from "../../protocol/errors";
import type { ReadNote } from "../../protocol/remedy";
import { HEAD_LINES } from "../layout/table-layout";
import type { Sheet } from "./workbook";

/** For a second file: the columns that are wanted from it, and the sheet that had them in the first. */
export interface SheetHints {
  wanted: string[];
  sheet?: string;
}

const MOST_NAMED = 10;

/** The sheet that was asked for, or else the only one that fits. Throws `which-sheet` if several do. */
export function chooseSheet(
  sheets: Sheet[],
  given: string | undefined,
  hints: SheetHints | undefined,
  notes: ReadNote[],
): Sheet {
  if (sheets.length === 0) throw new InputError("The workbook is empty. Choose a file with a header and some rows.");
  if (given !== undefined) {
    // Excel itself ignores the letter case of a sheet's name.
    const sheet = sheets.find(({ name }) => name.toLowerCase() === given.toLowerCase());
    if (sheet) return sheet;
    throw whichSheet(`The workbook has no sheet "${given}" with cells in it. It has ${listed(sheets)}.`, sheets);
  }
  const tests: ((sheet: Sheet) => boolean)[] = hints
    ? [(sheet) => hasNames(sheet, hints.wanted), hasData, ({ name }) => name === hints.sheet]
    : [hasData];
  const fitting = tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), sheets);
  if (fitting.length > 1) throw whichSheet(`The workbook has several sheets of data: ${listed(fitting)}.`, fitting);
  const [sheet] = fitting;
  if (sheets.length > 1) {
    const others = listed(sheets.filter((other) => other !== sheet));
    const message = `The sheet "${sheet.name}" was read, and not ${others}. If that is wrong, choose the sheet.`;
    notes.push({ kind: "sheet", message, remedy: { sheet: null } });
  }
  return sheet;
}

/** A sheet of notes or sources is a single column, or has no column with values or with words that repeat. */
function hasData({ rows }: Sheet): boolean {
  const head = rows.slice(0, HEAD_LINES).filter((row) => row.filter((cell) => cell !== null).length > 1);
  return (head[0] ?? []).some((_, column) => {
    const cells = head.map((row) => row[column]).filter((cell) => cell !== null);
    const values = cells.filter((cell) => typeof cell !== "string" || !/\p{L}/u.test(cell));
    return cells.length > 1 && (values.length >= cells.length / 2 || new Set(cells).size <= cells.length / 2);
  });
}

function hasNames({ rows }: Sheet, names: string[]): boolean {
  const texts = new Set(rows.slice(0, HEAD_LINES).flatMap((row) => row.map((cell) => String(cell).toLowerCase())));
  return names.every((name) => texts.has(name.toLowerCase()));
}

function whichSheet(finding: string, sheets: Sheet[]): InputError {
  return new InputError(`${finding} Choose one.`, {
    code: "which-sheet",
    remedy: { sheet: null },
    sheets: sheets.map(({ name, rows }) => ({ name, rows: rows.length, columns: rows[0].length })),
  });
}

function listed(sheets: Sheet[]): string {
  const names = sheets.slice(0, MOST_NAMED).map(({ name }) => `"${name}"`);
  return names.join(", ") + (sheets.length > MOST_NAMED ? ` and ${sheets.length - MOST_NAMED} more` : "");
}
