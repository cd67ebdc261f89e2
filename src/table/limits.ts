import { countOf, formatCount } from "../wording/format";
import { InputError } from "../protocol/errors";
import { ReadError } from "../protocol/remedy";

export const LIMITS = {
  cells: 400_000_000,
  columns: 50_000,
  /** Characters in one row, and so in one field. */
  rowLength: 16_000_000,
  /** Different texts, over all category columns. They live on the JavaScript heap, which is capped. */
  texts: 12_000_000,
  textCharacters: 800_000_000,
  /** A workbook is held whole, on the same heap: its unpacked text, and a cell for each place in its sheets. */
  workbookBytes: 400_000_000,
  workbookCells: 50_000_000,
  /** So is a row group of a Parquet file, in which a column may be an ordinary array. */
  rowGroupCells: 250_000_000,
  rowGroupRows: 50_000_000,
};

/** Refuses a table that has, or is on course to have, too much of something. */
export function checkSize(amount: number, limit: number, unit: string, rows: number): void {
  if (amount <= limit) return;
  const fitting = Math.max(1, Math.min(1_000_000, (rows * limit) / amount / 4));
  const sample = Math.round(Number(fitting.toPrecision(1)));
  const rounded = Number(amount.toPrecision(2));
  throw new ReadError(
    `The table has ${rounded > limit ? "about" : "just over"} ${formatCount(rounded)} ${unit}, and the limit is ` +
      `${formatCount(limit)}. Use a random sample of its rows.`,
    { sample },
  );
}

export function checkWidth(columns: number): void {
  if (columns <= LIMITS.columns) return;
  throw new InputError(
    `The table has ${countOf(columns, "column")}, and the limit is ${formatCount(LIMITS.columns)}. Remove the columns you do not need.`,
  );
}
