import type { ReadNote } from "../../protocol/remedy";

/** Cells that are merged down several rows. Positions count from zero. */
export interface Merge {
  /** Such as A2:A9. */
  range: string;
  column: number;
  top: number;
  bottom: number;
}

/** What a sheet's XML says of its rows, and the library does not pass on. */
export interface SheetMarks {
  merges: Merge[];
  /** The total rows of Excel's own tables, from zero. */
  totalRows: Set<number>;
}

const MERGE = /<mergeCell ref="(([A-Z]+)(\d+):[A-Z]+(\d+))"/g;
const TABLE_TOTAL = /<c r="[A-Z]+(\d+)"[^>]*><f>SUBTOTAL\(1\d\d,[^[\]<]*\[[^[\]<]+\]\)<\/f>/g;
/** A formula with no result, as openpyxl writes it. One whose result is empty text has the type str. */
const UNCALCULATED = /<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/;
const ZERO_RESULT = /<c r="([A-Z]+\d+)"[^>]*><f[^>]*>(?!SUBTOTAL)[^<]*<\/f><v>0<\/v>/;

/** A is 1. */
export function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => 26 * number + parseInt(letter, 36) - 9, 0);
}

export function marksOf(sheet: string): SheetMarks {
  const merges = Array.from(sheet.matchAll(MERGE), ([, range, letters, top, bottom]) => ({
    range,
    column: columnNumber(letters) - 1,
    top: Number(top) - 1,
    bottom: Number(bottom) - 1,
  }));
  const totals = sheet.includes("<f>SUBTOTAL(") ? [...sheet.matchAll(TABLE_TOTAL)] : [];
  return {
    merges: merges.filter(({ top, bottom }) => bottom > top),
    totalRows: new Set(totals.map(([, row]) => Number(row) - 1)),
  };
}

/** A script writes formulas without their results: none at all, or zeros and a request to calculate them. */
export function formulaNotes(sheet: string, book: string): ReadNote[] {
  if (!sheet.includes("</f>")) return [];
  const blank = UNCALCULATED.exec(sheet)?.[1];
  const areZeros = book.includes('fullCalcOnLoad="1"') && !/<\/f><v>(?!0<)/.test(sheet);
  const cell = blank ?? (areZeros ? ZERO_RESULT.exec(sheet)?.[1] : undefined);
  if (!cell) return [];
  const outcome = blank ? "have no stored value and are read as missing" : "were never calculated and are read as 0";
  const message = `Some formulas, such as that in ${cell}, ${outcome}. Open the workbook in a spreadsheet, and save it again.`;
  return [{ kind: "formulas", message }];
}

/** Where each sheet lies in the archive, in the workbook's order. */
export function sheetPaths(book: string, relationships: string): string[] {
  const targets = new Map(
    Array.from(relationships.matchAll(/<Relationship\s[^>]*>/g), ([tag]) => [
      /\sId="([^"]*)"/.exec(tag)?.[1],
      /\sTarget="(?:\/xl\/)?([^"]*)"/.exec(tag)?.[1],
    ]),
  );
  return Array.from(book.matchAll(/<(?:\w+:)?sheet\s[^<]*?:id="([^"]*)"/g), ([, id]) => `xl/${targets.get(id)}`);
}
