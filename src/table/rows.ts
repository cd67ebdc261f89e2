import { ReadError, type ReadNote } from "../protocol/remedy";
import { countOf, formatCount } from "../wording/format";

/**
 * What a row is. Only `data` is fitted or tested on, while every kind but `malformed` gets a prediction.
 *
 * - `empty`: no cell is filled.
 * - `units`: units or labels between the header and the data.
 * - `total`: the only row called Total, if no data follows it.
 * - `malformed`: its cells do not belong to the columns: a comment, the header again, or too many cells.
 */
export type RowKind = "data" | "empty" | "units" | "total" | "malformed";

/** What a note says is irregular about a row. */
export type RowFlaw = "short" | "long" | "comment" | "header" | "quote";

export interface FileRow {
  /** As written, one for each column. Cells past the last column stay joined to it. */
  cells: string[];
  /** The line on which it starts, as `Table.lineOf` gives it. */
  line: number;
  kind: RowKind;
  flaw?: RowFlaw;
  /** The cells joined by commas, if that was asked for and the file has them so. */
  text?: string;
}

export interface RowBatch {
  rows: FileRow[];
  /** The share of the file read so far. */
  done: number;
}

const LINES_NAMED = 5;
const FLAW_WORDING: Record<RowFlaw | "total", [kind: string, found: string, outcome: string]> = {
  short: ["ragged", "Too few cells", "The cells at the end were read as missing; check that none has slipped left."],
  long: ["ragged", "Too many cells", "Such rows were left out. Put quotes around any cell that holds the delimiter."],
  comment: ["ragged", "A single cell", "Such lines were left out, as comments or footnotes."],
  header: ["repeated-header", "The header again", "Such lines were left out."],
  total: ["total-row", "A total", "It was left out. If it is an ordinary row, move it up from the end."],
  quote: ["quote", "A stray quote", 'It was kept as text. Write a quote inside a quoted cell twice ("").'],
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
): AsyncGenerator<RowBatch> {
  const flaws = new Map<keyof typeof FLAW_WORDING, { count: number; lines: number[] }>();
  let kept = rowsBefore;
  let totalLine: number | undefined;
  for await (const batch of batches) {
    let hasOthers = false;
    for (const { kind, flaw, line } of batch.rows) {
      if (kind === "total") totalLine = line;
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
        `first on line ${long.lines[0]}. Put quotes around cells that hold the delimiter, or set the delimiter or header row.`,
      { delimiter: null, headerRow: null },
    );
  }
  for (const [flaw, { count, lines }] of flaws) {
    const [kind, found, outcome] = FLAW_WORDING[flaw];
    const more = count > lines.length ? ` and ${formatCount(count - lines.length)} more` : "";
    notes.push({ kind, message: `${found} on ${count > 1 ? "lines" : "line"} ${lines.join(", ")}${more}. ${outcome}` });
  }
}
