import type { ColumnType } from "../model/column";
import type { RowUnit } from "../protocol/data-profile";
import { ReadError, type ReadNote } from "../protocol/remedy";
import type { Job } from "../runtime/job";
import { countOf, formatCount } from "../wording/format";

/**
 * What a row is. Only `data` is fitted or tested on, while every kind but `malformed` gets a prediction.
 *
 * - `empty`: no cell is filled.
 * - `units`: units or labels between the header and the data.
 * - `total`: a sum of other rows.
 * - `malformed`: its cells do not belong to the columns: a comment, a rule, the header again, a second table, or too
 *   many cells.
 */
export type RowKind = "data" | "empty" | "units" | "total" | "malformed";

/** What a note says is irregular about a row. */
export type RowFlaw = "short" | "long" | "comment" | "header" | "quote" | "rule" | "subtotal" | "other-table";

export interface FileRow {
  /** As written, one for each column. Cells past the last column stay joined to it. */
  cells: string[];
  /** Its place in the file, as `Table.lineOf` gives it. */
  line: number;
  kind: RowKind;
  flaw?: RowFlaw;
  /** The cells joined by commas, if that was asked for and the file has them so. */
  text?: string;
}

/** One pass over a file's rows. */
export interface Pass {
  job?: Job;
  /** What progress reports call it. "Reading" by default. */
  stage?: string;
  /** Asks for `FileRow.text`. */
  withText?: boolean;
}

export interface RowBatch {
  rows: FileRow[];
  /** The share of the file read so far. */
  done: number;
}

/** Some rows of a column, as the file stores them. */
export interface StoredCells {
  textAt(row: number): string;
  /** What the column's text would be parsed as, or NaN where only parsing can tell. */
  valueAt(row: number): number;
  /** The same values, if the file has them as floats, but for any that are infinite or negative zero. */
  floats?: Float64Array;
  /** The type of those values. */
  type: ColumnType;
}

/** Rows in a run, as the columns that were asked for. */
export interface ColumnBatch {
  firstLine: number;
  rows: number;
  columns: StoredCells[];
  done: number;
}

const LINES_NAMED = 5;
const LEFT_OUT = "not-data";
const TO_KEEP = "If that is wrong, read rows literally.";
const FLAW_WORDING: Record<RowFlaw | "total", [kind: string, found: string, outcome: string]> = {
  short: ["ragged", "Too few cells", "The cells at the end were read as missing; check that none has slipped left."],
  long: ["ragged", "Too many cells", "Such rows were left out. Put quotes around any cell that holds the delimiter."],
  comment: ["ragged", "A single cell", "Such lines were left out, as comments or footnotes."],
  header: ["repeated-header", "The header again", "Such lines were left out."],
  total: ["total-row", "A total", "It was left out. If it is an ordinary row, move it up from the end."],
  quote: ["quote", "A stray quote", 'It was kept as text. Write a quote inside a quoted cell twice ("").'],
  rule: [LEFT_OUT, "Only dashes or a code fence", `It was left out. ${TO_KEEP}`],
  subtotal: [LEFT_OUT, "A total", `Totals were left out. ${TO_KEEP}`],
  "other-table": [LEFT_OUT, "A second table or other text", `It was left out. ${TO_KEEP}`],
};

/**
 * Keeps the rows of data. At the end, `notes` gains a note for each kind of irregular row.
 * @param rowsBefore How many rows of data came before these batches.
 */
export async function* dataRows(
  batches: AsyncIterable<RowBatch>,
  columns: number,
  notes: ReadNote[] = [],
  rowsBefore: number = 0,
  unit: RowUnit = "line",
): AsyncGenerator<RowBatch> {
  const flaws = new Map<keyof typeof FLAW_WORDING, { count: number; lines: number[] }>();
  let kept = rowsBefore;
  let totalLine: number | undefined;
  for await (const batch of batches) {
    let hasOthers = false;
    for (const { kind, flaw, line } of batch.rows) {
      if (kind === "total" && !flaw) totalLine = line;
      hasOthers ||= kind !== "data";
      if (!flaw) continue;
      const found = flaws.get(flaw) ?? { count: 0, lines: [] };
      if (found.count++ < LINES_NAMED) found.lines.push(line);
      flaws.set(flaw, found);
    }
    const rows = hasOthers ? batch.rows.filter(({ kind }) => kind === "data") : batch.rows;
    kept += rows.length;
    yield { rows, done: batch.done };
  }
  if (totalLine) flaws.set("total", { count: 1, lines: [totalLine] });

  const long = flaws.get("long");
  // Leaving out many rows would bias the tree.
  if (long && (long.count > Math.max(3, kept / 20) || long.count >= kept)) {
    throw new ReadError(
      `${countOf(long.count, "row has", "rows have")} more than the table's ${countOf(columns, "column")}, ` +
        `first on ${unit} ${long.lines[0]}. Put quotes around cells that hold the delimiter, or set the delimiter or header row.`,
      { delimiter: null, headerRow: null },
    );
  }
  for (const [flaw, { count, lines }] of flaws) {
    const [kind, found, outcome] = FLAW_WORDING[flaw];
    const more = count > lines.length ? ` and ${formatCount(count - lines.length)} more` : "";
    const message = `${found} on ${unit}${count > 1 ? "s" : ""} ${lines.join(", ")}${more}. ${outcome}`;
    notes.push({ kind, message, ...(kind === LEFT_OUT && { remedy: { literal: ["rows"] } }) });
  }
}

export function isFilled(cell: string): boolean {
  // Most cells start with a visible ASCII character, which spares trimming them.
  return cell !== "" && ((cell.charCodeAt(0) > 32 && cell.charCodeAt(0) < 127) || cell.trim() !== "");
}
