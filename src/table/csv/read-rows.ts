import type { FileRow, RowBatch, RowFlaw } from "../rows";
import type { CsvLayout } from "./csv-layout";
import { brokenQuote, countLineEnds, isFilled, RecordSplitter, type Records } from "./records";
import type { TextPiece } from "./text";

const [T, G] = [..."tg"].map((letter) => letter.charCodeAt(0));
const LOWER_CASE = 0x20;

/** Turns CSV text into rows, and is the one place that decides what kind each row is. */
export class RowReader {
  /** How many rows of data were called Total. */
  totals = 0;
  private readonly splitter: RecordSplitter;
  /** The number of columns, up to the last that has a name. */
  private readonly namedWidth: number;
  /** Rows held back because what they are depends on whether more follow. */
  private held: FileRow[] = [];

  /** @param line The line on which the text starts. */
  constructor(
    private readonly layout: Pick<CsvLayout, "delimiter" | "header" | "headerRow" | "firstDataLine">,
    line: number = 1,
    private readonly withText: boolean = false,
  ) {
    const { delimiter, header, headerRow, firstDataLine } = layout;
    this.splitter = new RecordSplitter(delimiter, headerRow || firstDataLine, line);
    this.namedWidth = header.findLastIndex(isFilled) + 1 || header.length;
  }

  /** The line after the last record that was read. */
  get line(): number {
    return this.splitter.line;
  }

  /** Blank lines are dropped, except that in a table of one column those before a row are empty rows. */
  async *read(pieces: AsyncIterable<TextPiece>): AsyncGenerator<RowBatch> {
    const { splitter } = this;
    for await (const { text, done } of pieces) yield { rows: this.rowsOf(splitter.push(text)), done };
    yield { rows: this.rowsOf(splitter.end()), done: 1 };
    splitter.checkQuotesClosed();
    if (this.held[0]?.kind !== "data") return;
    this.held[0].kind = "total";
    yield { rows: this.held, done: 1 };
  }

  private rowsOf({ records, lines, misquoted, written }: Records): FileRow[] {
    const { delimiter, header, headerRow } = this.layout;
    const isOneColumn = header.length === 1;
    const texts = this.withText && delimiter === "," ? written?.() : undefined;
    const rows = this.held;
    let holdFrom = rows.length > 0 ? 0 : -1;
    for (let index = 0; index < records.length; index++) {
      const cells = records[index];
      const isBlank = cells.length === 1 && !isFilled(cells[0]);
      if (lines[index] === headerRow || (isBlank && !isOneColumn)) continue;
      const row = this.rowOf(cells, lines[index], misquoted.size > 0 && misquoted.has(index), texts?.[index]);
      if (isOneColumn) holdFrom = !isBlank ? -1 : holdFrom < 0 ? rows.length : holdFrom;
      else if (row.kind === "data") holdFrom = isTotal(cells) && ++this.totals === 1 ? rows.length : -1;
      rows.push(row);
    }
    if (holdFrom === 0) return [];
    this.held = holdFrom < 0 ? [] : rows.splice(holdFrom);
    return rows;
  }

  private rowOf(cells: string[], line: number, isMisquoted: boolean, text?: string): FileRow {
    const { delimiter, header, firstDataLine } = this.layout;
    const width = header.length;
    const isEmpty = !cells.some(isFilled);
    const flaw = isEmpty ? undefined : this.flawOf(cells);
    const kind = isEmpty ? "empty" : flaw && flaw !== "short" ? "malformed" : line < firstDataLine ? "units" : "data";
    const row: FileRow = { cells, line, kind, flaw, text };
    // The layout's notes already cover what lies above the data.
    if (line < firstDataLine) row.flaw = undefined;
    else if (isMisquoted && !isEmpty) {
      // PapaParse reads on to the next quote that could end a cell, which may swallow cells or whole rows.
      if (flaw || countLineEnds(cells.join()) > 0) throw brokenQuote(line);
      row.flaw = "quote";
    }
    if (cells.length !== width) {
      if (flaw === "long") cells.push(cells.splice(width - 1).join(delimiter));
      while (cells.length < width) cells.push("");
      cells.length = width;
      row.text = undefined;
    }
    return row;
  }

  private flawOf(cells: string[]): RowFlaw | undefined {
    const { header } = this.layout;
    const { namedWidth } = this;
    if (cells.length < namedWidth) {
      const isLoneComment = cells.length === 1 && (namedWidth > 2 || cells[0].startsWith("#"));
      return isLoneComment || cells[0].startsWith("# ") ? "comment" : "short";
    }
    if (cells.length > header.length && cells.findLastIndex(isFilled) >= header.length) return "long";
    if (namedWidth < 2 || cells[1].trim() !== header[1]) return undefined;
    return header.every((name, column) => (cells[column] ?? "").trim() === name) ? "header" : undefined;
  }
}

function isTotal(cells: string[]): boolean {
  const first = cells[0] || (cells.find(isFilled) ?? "");
  // Testing the first letter spares most rows the regular expression.
  const letter = first.charCodeAt(0) | LOWER_CASE;
  return (letter === T || letter === G) && /^(grand )?totals?:?\s*$/i.test(first);
}
