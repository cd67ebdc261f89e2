import type { ColumnInfo } from "../model/column";
import type { DateOrder, DecimalMark } from "../model/read-options";

export type FileFormat = "csv" | "xlsx" | "parquet";

/** What a row's place is counted in: a text file's lines, or the rows of a sheet or a Parquet file. */
export type RowUnit = "line" | "row";

/** How a file turned out to be written, whether worked out or given. */
export interface Dialect {
  format: FileFormat;
  /** The sheet that was read, and every sheet that has cells. */
  sheet?: string;
  sheets?: string[];
  /** Some text with letters outside ASCII, which shows whether the encoding is right. */
  textSample?: string;
  encoding: string;
  /** Absent when the file has one column. */
  delimiter?: string;
  /** The header's line, from 1. Zero when there is none. */
  headerRow: number;
  /** Absent unless some column depends on it and all such columns agree. */
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
  /** The spellings, besides a blank, that were met and read as missing. */
  missing: string[];
}

export interface PreviewColumn extends Omit<ColumnInfo, "format"> {
  missing: number;
  /** Every category, if they are few enough to put in order by hand. */
  levels?: string[];
}

/** What takes a pass over a column to learn. */
export interface ColumnProfile {
  distinct: number;
  /** The commonest categories and then the rest together; or values, or equal ranges of them, in order. */
  distribution: { label: string; rows: number }[];
  /** The lowest and highest values of a number or date column. */
  range?: [string, string];
}

/** What was understood of a file, as plain JSON. */
export interface DataPreview {
  rows: number;
  sampledFrom?: number;
  dialect?: Dialect;
  columns: PreviewColumn[];
  /** A missing cell is null. */
  firstRows: { line: number; cells: (string | null)[] }[];
}

export interface DataQueries {
  /** Null if every leaf gets the rows that it was fitted to, as far as their counts and outcomes tell. */
  rowChange(request: Record<string, never>): { before: number; now: number } | null;
  /** This and `profile` describe the named columns, in the table's order, and need no tree. */
  preview(request: { columns: string[] }): DataPreview;
  profile(request: { columns: string[] }): ColumnProfile[];
}
