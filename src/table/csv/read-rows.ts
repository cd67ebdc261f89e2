import { RowSorter, type RowsAbove } from "../layout/row-sorter";
import { isFilled, type FileRow, type RowBatch } from "../rows";
import type { CsvLayout } from "./csv-layout";
import { brokenQuote, countLineEnds, RecordSplitter, type Records } from "./records";
import type { TextPiece } from "./text";

/** Turns CSV text into rows. */
export class RowReader {
  readonly sorter: RowSorter;
  private readonly splitter: RecordSplitter;
  private readonly startsOn?: number;

  /** @param from The line on which the text starts, and what came before it. */
  constructor(
    private readonly layout: CsvLayout,
    from: { line: number; above?: RowsAbove } = { line: 1 },
    private readonly withText: boolean = false,
  ) {
    const { delimiter, quotes, headerRow, firstDataLine } = layout;
    this.splitter = new RecordSplitter(delimiter, headerRow || firstDataLine, from.line, quotes);
    this.sorter = new RowSorter(layout, delimiter, from.above);
    this.startsOn = from.above && from.line;
  }

  /** The line after the last record that was read. */
  get line(): number {
    return this.splitter.line;
  }

  async *read(pieces: AsyncIterable<TextPiece>): AsyncGenerator<RowBatch> {
    const { splitter } = this;
    for await (const { text, done } of pieces) yield { rows: this.rowsOf(splitter.push(text)), done };
    yield { rows: this.rowsOf(splitter.end(), true), done: 1 };
    splitter.checkQuotesClosed();
    yield { rows: this.sorter.end(), done: 1 };
  }

  private rowsOf({ records, lines, misquoted, written }: Records, isEnd: boolean = false): FileRow[] {
    const { sorter, layout } = this;
    const texts = this.withText && layout.delimiter === "," ? written?.() : undefined;
    for (let index = 0; index < records.length; index++) {
      // A part of a file starts with the end of the line before, and the splitter ends the text with a line end of its own.
      if (
        lines[index] === this.startsOn ||
        (isEnd && index === records.length - 1 && records[index].join() === "" && layout.header.length > 1)
      )
        continue;
      const row = sorter.add(records[index], lines[index], texts?.[index]);
      if (row && misquoted.size > 0 && misquoted.has(index)) this.checkStrayQuote(row);
    }
    return sorter.take();
  }

  private checkStrayQuote(row: FileRow): void {
    if (row.line < this.layout.firstDataLine || !row.cells.some(isFilled)) return;
    const text = row.cells.join();
    // PapaParse reads on to the next quote that could end a cell, which may swallow cells or whole rows.
    if (row.flaw || countLineEnds(text) > 0) throw brokenQuote(row.line, text);
    row.flaw = "quote";
  }
}
