import type { ColumnInfo } from "./column";
import type { DateOrder, DecimalMark } from "./read-options";

/** How a file turned out to be written, whether worked out or given. */
export interface Dialect {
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

export interface ColumnProfile extends Omit<ColumnInfo, "format"> {
  missing: number;
  distinct: number;
  /** The commonest categories and then the rest together; or values, or equal ranges of them, in order. */
  distribution: { label: string; rows: number }[];
  /** The lowest and highest values of a number or date column. */
  range?: [string, string];
}

/** What was understood of a file, as plain JSON. */
export interface DataProfile {
  rows: number;
  sampledFrom?: number;
  dialect?: Dialect;
  columns: ColumnProfile[];
  /** A missing cell is null. */
  firstRows: { line: number; cells: (string | null)[] }[];
}

export interface DataQueries {
  /** Describes the named columns, in the table's order. It needs no tree. */
  profile(request: { columns: string[] }): DataProfile;
}
