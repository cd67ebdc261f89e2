import type { Job } from "../../runtime/job";
import type { Layout } from "./csv-layout";
import { paceOf } from "../../runtime/pace";
import { brokenQuote, countLineEnds, isFilled, RecordSplitter, type Records } from "./records";
import { flawOf } from "./rows";
import type { Source } from "../source";
import { readText } from "./text";

/** A file, and where its table lies. */
export interface LaidOutFile {
  source: Source;
  encoding: string;
  layout: Layout;
}

export interface RawRecord {
  /** As written, one for each column. Cells past the last column stay joined to it. */
  cells: string[];
  /** The line on which it starts, as `Table.lineOf` gives it. */
  line: number;
  /** False for a comment, the header again, or a record with too many cells. */
  isRow: boolean;
  /** The cells joined by commas, if the file has them so. */
  joined?: string;
}

/** Streams every record below the header but blank lines. In a table of one column, those between rows are rows. */
export async function* rawRecords({ source, encoding, layout }: LaidOutFile, job?: Job): AsyncGenerator<RawRecord[]> {
  const { delimiter, header, headerRow } = layout;
  const width = header.length;
  const namedWidth = header.findLastIndex(isFilled) + 1 || width;
  const splitter = new RecordSplitter(delimiter, headerRow || layout.firstDataLine);
  let blanks: RawRecord[] = [];

  const gather = ({ records, lines, misquoted, written }: Records): RawRecord[] => {
    const texts = delimiter === "," ? written?.() : undefined;
    let batch: RawRecord[] = [];
    for (const [index, cells] of records.entries()) {
      const line = lines[index];
      if (line === headerRow) continue;
      if (cells.length === 1 && !isFilled(cells[0])) {
        if (width === 1) blanks.push({ cells, line, isRow: true });
        continue;
      }
      if (blanks.length > 0) [batch, blanks] = [batch.concat(blanks), []];
      const flaw = flawOf(cells, header, namedWidth);
      if (misquoted.has(index) && (flaw || countLineEnds(cells.join()) > 0)) throw brokenQuote(line);
      const joined = cells.length === width ? texts?.[index] : undefined;
      if (flaw === "long") cells.push(cells.splice(width - 1).join(delimiter));
      while (cells.length < width) cells.push("");
      cells.length = width;
      batch.push({ cells, line, isRow: !flaw || flaw === "short", joined });
    }
    return batch;
  };

  const pace = paceOf(job, "Reading");
  for await (const { text, done } of readText(source, encoding)) {
    await pace(done);
    yield gather(splitter.push(text));
  }
  yield gather(splitter.end());
  splitter.checkQuotesClosed();
}
