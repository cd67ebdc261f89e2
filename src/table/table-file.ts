import type { ColumnType } from "../model/column";
import type { Dialect, RowUnit } from "../protocol/data-profile";
import type { FileParts } from "./csv/parts";
import type { TableHead } from "./layout/table-layout";
import type { ColumnBatch, Pass, RowBatch } from "./rows";

/** An opened file of any format. Fitting, predicting, test sets and saving a segment all read their rows through this. */
export interface TableFile extends TableHead {
  unit: RowUnit;
  /** A format that is not text has the encoding and delimiter of the CSV that would hold its cells. */
  dialect: Pick<Dialect, "format" | "encoding" | "headerRow" | "sheet" | "sheets"> & { delimiter: string };
  /** The types that the format itself gives columns. Such numbers have decimal points, and such dates are ISO 8601. */
  storedTypes?: (ColumnType | undefined)[];
  /** Set if the format says how many rows there are. */
  rowCount?: number;
  /** For a format that does not: about how many there are, if a quick look shows that it is more than this. */
  rowsIfMoreThan?(most: number): Promise<number | undefined>;
  /** Streams the rows below the header, in order. Each call reads the file anew. */
  rows(pass?: Pass): AsyncIterable<RowBatch>;
  /** The same rows, all of them data, where the format keeps columns apart. It spares turning values into text. */
  columns?(indexes: number[], pass: Pass): AsyncIterable<ColumnBatch>;
  /** Starts a pass that other threads can share, where the format allows. */
  inParts?(): FileParts;
}
