import { InputError } from "../../protocol/errors";
import { ReadError, type ReadNote } from "../../protocol/remedy";
import type { QuoteStyle, ReadOptions } from "../../model/read-options";
import { findDelimiter, headRecords, type Head } from "./delimiter";
import { HEAD_LINES, layOutTable, type TableLayout } from "../layout/table-layout";
import { LIMITS } from "../limits";
import { countLineEnds, RecordSplitter } from "./records";
import type { TextPiece } from "./text";

/** Wide tables make do with fewer lines. */
const HEAD_CHARACTERS = 1 << 19;
const FEWEST_HEAD_LINES = 8;
const FILLED_LINE_END = /[^\r\n,;\t ][,;\t ]*[\r\n]/g;

export interface CsvLayout extends TableLayout {
  delimiter: string;
  quotes?: QuoteStyle;
}

export async function findLayout(pieces: AsyncIterable<TextPiece>, options: ReadOptions): Promise<CsvLayout> {
  const { quotes } = options;
  const head = { ...(await readHead(pieces, options.headerRow)), quotes };
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(head.text)?.[1];
  const firstLine = options.headerRow || (declared ? 2 : longCommentLines(head.text) || 1);
  const notes: ReadNote[] = [];
  const delimiter = options.delimiter ?? declared ?? findDelimiter(head, firstLine, notes);
  const records = headRecords(head, delimiter, firstLine);
  if (records.length === 0 || !/[^\s,;|]/.test(head.text)) refuseEmpty(head, delimiter, firstLine, options);
  const layout = layOutTable(records, options, "line");
  return { ...layout, delimiter, quotes, notes: [...notes, ...layout.notes] };
}

async function readHead(pieces: AsyncIterable<TextPiece>, headerRow: number | undefined): Promise<Head> {
  let text = "";
  let filledLines = 0;
  let lines = 0;
  for await (const piece of pieces) {
    if (text.length < 1000) checkIsText(text + piece.text);
    text += piece.text;
    filledLines += piece.text.match(FILLED_LINE_END)?.length ?? 0;
    lines = filledLines - (headerRow || longCommentLines(text));
    const enough = lines > (text.length < HEAD_CHARACTERS ? HEAD_LINES : FEWEST_HEAD_LINES);
    if (enough || text.length > LIMITS.rowLength) return { text: dropSurplus(text, lines), whole: false };
  }
  return { text: dropSurplus(text, lines), whole: lines <= HEAD_LINES };
}

/** How many comment lines open the text, if there are so many that they could fill the head. The last may be the header. */
function longCommentLines(text: string): number {
  const lines = countLineEnds(/^(?:#(?:[ #\t].*)?(?:\r\n?|\n))*/.exec(text)![0]);
  return lines > FEWEST_HEAD_LINES ? lines : 0;
}

/** Cuts text to about `HEAD_LINES` lines, the same however it arrived. */
function dropSurplus(text: string, lines: number): string {
  if (lines <= HEAD_LINES) return text;
  return text.slice(0, [...text.matchAll(FILLED_LINE_END)].at(HEAD_LINES - lines)!.index);
}

function checkIsText(text: string): void {
  const start = text.slice(0, 1000);
  // eslint-disable-next-line no-control-regex
  const controls = start.match(/[\0-\x08\x0e-\x19]/g)?.length ?? 0;
  if (controls > Math.max(2, start.length / 100)) {
    throw new ReadError(
      "This looks like a binary file, not a text table. Save it as CSV; or, if it is UTF-16 text, choose that encoding.",
      { encoding: "utf-16le" },
    );
  }
  if (/^\s*(<!doctype|<html|<\?xml|(\[\s*)?\{\s*"[^"]*"\s*:)/i.test(start)) {
    throw new InputError("This looks like HTML, XML or JSON, not a table. Export the data as CSV.");
  }
}

function refuseEmpty(head: Head, delimiter: string, firstLine: number, { headerRow }: ReadOptions): never {
  const splitter = new RecordSplitter(delimiter, firstLine, 1, head.quotes);
  splitter.push(head.text);
  splitter.end();
  splitter.checkQuotesClosed();
  if (headerRow) throw new InputError(`The file has nothing from line ${headerRow} on. Choose an earlier header row.`);
  throw new InputError("The file is empty. Choose a file with a header and some rows.");
}
