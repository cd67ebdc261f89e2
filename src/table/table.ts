import type { ValueFormat } from "../model/column";
import type { ThreadPool } from "../runtime/thread-pool";
import type { Dialect, RowUnit } from "../protocol/data-profile";
import type { ReadNote } from "../protocol/remedy";
import type { Resemblance } from "./columns/resemblance";
import type { DateOrder, DecimalMark } from "../model/read-options";

export interface NumericColumn {
  type: "number" | "date";
  name: string;
  format?: ValueFormat;
  /** Finite, or NaN for a missing value. Never negative zero. */
  values: Float64Array;
  /** The decimal mark or date order that the file's cells were read in. Absent if no cell depended on it. */
  spelling?: DecimalMark | DateOrder;
  /** Set if some cells were neither values nor missing: a few of those that came more than once, such as "refused". */
  repeatedStrays?: string[];
  /** Set if the cells had several units, so that `format` has none. */
  mixedUnits?: true;
  /** Numbers such as -999 that were taken for missing, though the user did not list them. */
  markers?: number[];
  /** Set if cells that only the rarer spellings read were left unread. */
  plain?: true;
  missing: number;
}

export const MISSING_CODE = -1;

export interface CategoryColumn {
  type: "category";
  name: string;
  /** Each occurs in some row. Sorted by code unit or by `order`, so that nothing depends on the order of rows. */
  levels: string[];
  /** Indexes into `levels`, or `MISSING_CODE`. */
  codes: Int32Array;
  /** Set when spellings that differ only by letter case were merged. */
  foldsCase?: true;
  /** The order that the user gave, which `levels` then follow. It may have categories that no row has. */
  order?: string[];
  /** The categories that the order lacks, which were read as missing. */
  unlisted?: string[];
  resembles?: Resemblance;
  missing: number;
}

export type Column = NumericColumn | CategoryColumn;

export interface Table {
  rows: number;
  /** Names are unique and never blank. */
  columns: Column[];
  notes: ReadNote[];
  /** Set when the rows are a random sample: how many the whole file has. */
  sampledFrom?: number;
  /** Set when the table was read from a file. */
  dialect?: Dialect;
  /** Set when the table is large enough to be worth other threads, which can then see its columns. */
  pool?: ThreadPool;
  /** What `lineOf` counts. Lines, unless set. */
  unit?: RowUnit;
  /** Where a row is in its file, from 1: the line on which it starts, or its number in a sheet or a Parquet file. */
  lineOf(row: number): number;
}
