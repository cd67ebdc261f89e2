import { countOf, formatCount } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { ReadError, type ReadNote } from "../../protocol/remedy";
import type { ReadOptions } from "../../model/read-options";
import { commonest, findDelimiter, headRecords, type Head, type HeadRecord } from "./delimiter";
import { findTableStart, type TableStart } from "./header";
import { LIMITS } from "../limits";
import type { TableFile } from "../table-file";
import { countLineEnds, isFilled, RecordSplitter } from "./records";
import type { TextPiece } from "./text";

const HEAD_LINES = 200;
/** Wide tables make do with fewer lines. */
const HEAD_CHARACTERS = 1 << 19;
const FEWEST_HEAD_LINES = 8;
const FILLED_LINE_END = /[^\r\n,;\t ][,;\t ]*[\r\n]/g;

/** Where the table lies in a file's text, and what its columns are called. */
export interface CsvLayout extends Pick<TableFile, "header" | "names" | "firstRows" | "notes"> {
  delimiter: string;
  /** Zero when there is no header. */
  headerRow: number;
  firstDataLine: number;
}

export async function findLayout(pieces: AsyncIterable<TextPiece>, options: ReadOptions): Promise<CsvLayout> {
  const head = await readHead(pieces, options.headerRow);
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(head.text)?.[1];
  const firstLine = options.headerRow || (declared ? 2 : longCommentLines(head.text) || 1);
  const notes: ReadNote[] = [];
  const delimiter = options.delimiter ?? declared ?? findDelimiter(head, firstLine, notes);
  const records = headRecords(head, delimiter, firstLine);
  if (records.length === 0 || !/[^\s,;|]/.test(head.text)) refuseEmpty(head, delimiter, firstLine, options);
  checkWidth(Math.max(...records.map(({ cells }) => cells.length)));

  const found: TableStart = options.headerRow ? { index: 0, isHeader: true } : findTableStart(records);
  const isHeader = found.isHeader && options.headerRow !== 0;
  const hasUnitsRow = isHeader && found.hasUnitsRow === true;
  const first = records[found.index];
  const body = records.slice(found.index + Number(isHeader) + Number(hasUnitsRow));
  notes.push(...startNotes({ ...found, isHeader, hasUnitsRow }, records, options));
  const header = isHeader ? alignHeader(first.cells, body, notes) : blankHeader(body);
  return {
    delimiter,
    headerRow: isHeader ? first.line : 0,
    firstDataLine: isHeader ? (body[0]?.line ?? first.line + 1 + countLineEnds(first.cells.join())) : first.line,
    header,
    names: nameColumns(header, notes),
    firstRows: body.map(({ cells }) => cells),
    notes,
  };
}

function startNotes(start: TableStart, records: HeadRecord[], { headerRow }: ReadOptions): ReadNote[] {
  const { index, isHeader, hasUnitsRow, otherHeader, mayBeData } = start;
  const { line } = records[index];
  const notes: ReadNote[] = [];
  if (hasUnitsRow) {
    const units = records[index + 1].line;
    const message = `Line ${units} has units or labels rather than values, so it was left out. If it is the header, set the header row to ${units}. To keep it as a row, set the header row to ${line}.`;
    notes.push({ kind: "units-row", message, remedy: { headerRow: line } });
  }
  if (index > 0) {
    const message = `The table starts on line ${line}; the text above it was skipped. If that is wrong, set the header row.`;
    notes.push({ kind: "title", message, remedy: { headerRow: null } });
  }
  if (headerRow !== undefined) return notes;
  if (otherHeader !== undefined) {
    const lower = records[otherHeader].line;
    const message = `Line ${lower} was read as a row, but looks like a header. If the table starts there, set the header row to ${lower}.`;
    notes.push({ kind: "doubtful-header", message, remedy: { headerRow: lower } });
  } else if (isHeader && mayBeData) {
    const message = `Every column is text, so line ${line} was taken for the header. If it is a row, say that there is no header.`;
    notes.push({ kind: "doubtful-header", message, remedy: { headerRow: 0 } });
  }
  if (!isHeader) {
    const message = `Line ${line} looks like data, so the columns are called column 1, column 2 and so on. If it is the header, set the header row to ${line}.`;
    notes.push({ kind: "no-header", message, remedy: { headerRow: line } });
  }
  return notes;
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
  if (start.startsWith("PK\x03\x04")) {
    throw new InputError("This is an Excel workbook or a zip archive, not a text file. Save or unpack it as CSV.");
  }
  if (start.startsWith("\x1f‹")) throw new InputError("This is a gzip archive, not a text file. Unpack it first.");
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
  const splitter = new RecordSplitter(delimiter, firstLine);
  splitter.push(head.text);
  splitter.end();
  splitter.checkQuotesClosed();
  if (headerRow) throw new InputError(`The file has nothing from line ${headerRow} on. Choose an earlier header row.`);
  throw new InputError("The file is empty. Choose a file with a header and some rows.");
}

function checkWidth(columns: number): void {
  if (columns <= LIMITS.columns) return;
  throw new InputError(
    `The table has ${countOf(columns, "column")}, and the limit is ${formatCount(LIMITS.columns)}. Remove the columns you do not need.`,
  );
}

function blankHeader(body: HeadRecord[]): string[] {
  return Array<string>(commonest(body.map(({ cells }) => cells.length))).fill("");
}

/** R's write.table leaves the column of row names out of the header. */
function alignHeader(header: string[], body: HeadRecord[], notes: ReadNote[]): string[] {
  const oneLonger = body.length > 1 && body.every(({ cells }) => cells.length === header.length + 1);
  if (!oneLonger || !body.some(({ cells }) => isFilled(cells[header.length]))) return header;
  if (new Set(body.map(({ cells }) => cells[0])).size < body.length) return header;
  const message =
    "The header has one name fewer than the rows have cells, so each row's first cell was taken as its name. If another name is missing, add it to the header.";
  notes.push({ kind: "row-names", message });
  return ["", ...header];
}

function nameColumns(header: string[], notes: ReadNote[]): string[] {
  const written = header.map((name) => name.replace(/\s*[\r\n]\s*/g, " ").normalize());
  const reserved = new Set(written);
  const copies = new Map<string, number>();
  return written.map((given, index) => {
    const base = given || `column ${index + 1}`;
    let copy = (copies.get(base) ?? Number(!given && reserved.has(base))) + 1;
    while (copy > 1 && reserved.has(`${base} (${copy})`)) copy++;
    copies.set(base, copy);
    if (copy === 1) return base;
    const name = `${base} (${copy})`;
    const message = `Column ${index + 1} repeats the name "${base}", so it is called "${name}".`;
    notes.push({ kind: "renamed", column: name, message });
    return name;
  });
}
