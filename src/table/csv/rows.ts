import { countOf, formatCount } from "../../wording/format";
import { ReadError, type ReadNote } from "../../protocol/remedy";
import type { Layout } from "./csv-layout";
import { brokenQuote, countLineEnds, isFilled, RecordSplitter, type Records } from "./records";
import type { TextPiece } from "./text";

export interface Rows {
  /** Each has at least a cell for every column. */
  rows: string[][];
  lines: number[];
  /** The share of the file read so far. */
  done: number;
}

type Flaw = "short" | "long" | "remark" | "header" | "quote" | "total";
type Flaws = Map<Flaw, { count: number; lines: number[] }>;

const LINES_NAMED = 5;
const FLAW_WORDING: Record<Flaw, [kind: string, found: string, outcome: string]> = {
  short: ["ragged", "Too few cells", "The cells at the end were read as missing; check that none has slipped left."],
  long: ["ragged", "Too many cells", "Such rows were left out. Put quotes around any cell that holds the delimiter."],
  remark: ["ragged", "A single cell", "Such lines were left out, as comments or footnotes."],
  header: ["repeated-header", "The header again", "Such lines were left out."],
  total: ["total-row", "A total", "It was left out. If it is an ordinary row, move it up from the end."],
  quote: ["quote", "A stray quote", 'It was kept as text. Write a quote inside a quoted cell twice ("").'],
};

/** Streams the rows of the table. At the end, `notes` gains a note for each kind of irregular record. */
export async function* readRows(
  pieces: AsyncIterable<TextPiece>,
  layout: Layout,
  notes: ReadNote[],
  splitter: RecordSplitter = new RecordSplitter(layout.delimiter, layout.firstDataLine),
  rowsBefore: number = 0,
): AsyncGenerator<Rows> {
  const flaws: Flaws = new Map();
  let kept = rowsBefore;
  let totals = 0;
  // A row called Total is held back until another follows, since only a last one is a sum.
  let held: { row: string[]; line: number } | undefined;
  const sift = (records: Records, done: number): Rows => {
    const { rows, lines } = keepRows(records, layout, flaws);
    if (rows.length === 0) return { rows, lines, done };
    for (const row of rows) if (isTotal(row)) totals++;
    if (held) {
      rows.unshift(held.row);
      lines.unshift(held.line);
    }
    held = totals === 1 && isTotal(rows.at(-1)!) ? { row: rows.pop()!, line: lines.pop()! } : undefined;
    kept += rows.length;
    return { rows, lines, done };
  };
  for await (const { text, done } of pieces) yield sift(splitter.push(text), done);
  yield sift(splitter.end(), 1);
  splitter.checkQuotesClosed();
  if (held) flaws.set("total", { count: 1, lines: [held.line] });

  const long = flaws.get("long");
  // Leaving out many rows would bias the tree.
  if (long && (long.count > Math.max(3, kept / 20) || long.count >= kept)) {
    throw new ReadError(
      `${countOf(long.count, "row has", "rows have")} more than the table's ${countOf(layout.names.length, "column")}, ` +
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

function keepRows({ records, lines, misquoted }: Records, { header }: Layout, flaws: Flaws): Omit<Rows, "done"> {
  const kept: Omit<Rows, "done"> = { rows: [], lines: [] };
  const namedWidth = header.findLastIndex(isFilled) + 1 || header.length;
  for (let index = 0; index < records.length; index++) {
    const record = records[index];
    if (!record.some(isFilled)) continue;
    let flaw = flawOf(record, header, namedWidth);
    if (misquoted.size > 0 && misquoted.has(index)) {
      // PapaParse reads on to the next quote that could end a cell, which may swallow cells or whole rows.
      if (flaw || countLineEnds(record.join()) > 0) throw brokenQuote(lines[index]);
      flaw = "quote";
    }
    if (flaw) {
      const found = flaws.get(flaw) ?? { count: 0, lines: [] };
      if (found.count++ < LINES_NAMED) found.lines.push(lines[index]);
      flaws.set(flaw, found);
      if (flaw !== "short" && flaw !== "quote") continue;
    }
    while (record.length < header.length) record.push("");
    kept.rows.push(record);
    kept.lines.push(lines[index]);
  }
  return kept;
}

export function isTotal(row: string[]): boolean {
  const first = row[0] || (row.find(isFilled) ?? "");
  // The first letter spares most rows the pattern.
  return row.length > 1 && first.charCodeAt(0) > 64 && /^(grand )?totals?:?\s*$/i.test(first);
}

export function flawOf(record: string[], header: string[], namedWidth: number): Flaw | undefined {
  if (record.length < namedWidth) {
    return (record.length === 1 && (namedWidth > 2 || record[0].startsWith("#"))) || record[0].startsWith("# ")
      ? "remark"
      : "short";
  }
  if (record.length > header.length && record.findLastIndex(isFilled) >= header.length) return "long";
  if (namedWidth < 2 || record[1].trim() !== header[1]) return undefined;
  return header.every((name, column) => (record[column] ?? "").trim() === name) ? "header" : undefined;
}
