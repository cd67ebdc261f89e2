import type { ReadOptions } from "../../model/read-options";
import type { RowUnit } from "../../protocol/data-profile";
import type { ReadNote } from "../../protocol/remedy";
import { checkWidth } from "../limits";
import { isFilled } from "../rows";
import { commonest, describeBody, isRule, type BodyProfile, type HeadRecord } from "./body";
import { joinHeadings, nameColumns } from "./column-names";
import { findTableStart, type TableStart } from "./header";
import { learnSumLabels, type SumLabels } from "./sums";

/** About how many of a file's first lines show where its table is. */
export const HEAD_LINES = 200;

/** What the top of a file tells, in any format. */
export interface TableHead {
  /** One per column, as in the file; blank when there is no header. */
  header: string[];
  /** Unique and never blank. */
  names: string[];
  /** Enough trimmed rows for a first guess at each column's type. */
  firstRows: string[][];
  /** What was assumed in finding the table. */
  notes: ReadNote[];
}

/** Where the table lies in a text file or a sheet, and what its columns are called. */
export interface TableLayout extends TableHead {
  /** Zero when there is no header. */
  headerRow: number;
  firstDataLine: number;
  typed: BodyProfile["typed"];
  /** Set if some of the first rows add up others. */
  sums?: SumLabels;
  /** Set if subtotals, rules and a second table are to be read as rows. */
  keepsRows: boolean;
}

/** @param all The first records, from the header row on if the options give one. */
export function layOutTable(all: HeadRecord[], options: ReadOptions, unit: RowUnit): TableLayout {
  checkWidth(Math.max(...all.map(({ cells }) => cells.length)));
  const keepsRows = options.literal?.includes("rows") ?? false;
  const records = keepsRows ? all : withoutRules(all);
  const found: TableStart = options.headerRow
    ? { index: 0, isHeader: true }
    : findTableStart(upToSecondTable(records, keepsRows), keepsRows);
  const isHeader = found.isHeader && options.headerRow !== 0;
  const labelRows = (isHeader && found.labelRows) || 0;
  const first = records[found.index];
  const body = records.slice(found.index + Number(isHeader) + labelRows);
  const notes = startNotes({ ...found, isHeader, labelRows }, records, options, unit);
  const written =
    labelRows && !keepsRows
      ? joinHeadings(first.cells, records[found.index + 1].cells, found.hasNamesBelow ?? false)
      : first.cells;
  // Below two rows of headings, a third names a data frame's index.
  const named =
    labelRows > 1 ? written.map((name, at) => name || (records[found.index + labelRows].cells[at] ?? "")) : written;
  const header = isHeader ? alignHeader(named, body, notes) : blankHeader(body);
  const ownRows = upToSecondTable(body, keepsRows);
  const profile = ownRows.length > 0 ? describeBody(ownRows) : undefined;
  const isWhole = all.at(-1)!.line - all[0].line < HEAD_LINES - 1;
  return {
    headerRow: isHeader ? first.line : 0,
    // Labels end where the data starts. Without them, whatever follows the header is judged as a row.
    firstDataLine: labelRows ? (body[0]?.line ?? Infinity) : first.line,
    header,
    names: nameColumns(header, notes),
    firstRows: body.map(({ cells }) => cells),
    typed: profile?.typed ?? [],
    sums:
      profile && !keepsRows
        ? learnSumLabels(
            ownRows.map(({ cells }) => cells),
            profile,
            isWhole,
          )
        : undefined,
    keepsRows,
    notes,
  };
}

function withoutRules(records: HeadRecord[]): HeadRecord[] {
  const kept = records.filter(({ cells }) => !isRule(cells));
  return kept.length > 0 ? kept : records;
}

/** A first table is judged alone if it is longer than any title, and a blank line and another width follow it. */
function upToSecondTable(records: HeadRecord[], keepsRows: boolean): HeadRecord[] {
  if (keepsRows) return records;
  const widthOf = ({ cells }: HeadRecord): number => cells.findLastIndex(isFilled) + 1;
  let start = 0;
  for (let at = 1; at < records.length; at++) {
    if (records[at].line === records[at - 1].line + 1) continue;
    const { width, typed } = describeBody(records.slice(start, at));
    const isTable = at - start >= 4 && width > 2 && typed.length > 0;
    if (isTable && records.slice(at).every((record) => widthOf(record) < width)) return records.slice(0, at);
    start = at;
  }
  return records;
}

function startNotes(start: TableStart, records: HeadRecord[], { headerRow }: ReadOptions, unit: RowUnit): ReadNote[] {
  const { index, isHeader, labelRows, otherHeader, mayBeData } = start;
  const { line } = records[index];
  const opening = unit === "line" ? "Line" : "Row";
  const notes: ReadNote[] = [];
  if (labelRows === 1 && start.hasNamesBelow) {
    const below = records[index + 1].line;
    const message = `${opening}s ${line} and ${below} together name the columns. To use only the second, set the header row to ${below}.`;
    notes.push({ kind: "units-row", message, remedy: { headerRow: below } });
  } else if (labelRows) {
    const lines = records.slice(index + 1, index + 1 + labelRows).map((record) => record.line);
    const message =
      labelRows === 1
        ? `${opening} ${lines[0]} has units or labels rather than values, so it was left out. If it is the header, set the header row to ${lines[0]}. To keep it as a row, set the header row to ${line}.`
        : `${opening}s ${lines.slice(0, -1).join(", ")} and ${lines.at(-1)} have more headings rather than values, so they were left out. To keep them as rows, set the header row to ${line}.`;
    notes.push({ kind: "units-row", message, remedy: { headerRow: line } });
  }
  if (index > 0) {
    const message = `The table starts on ${unit} ${line}; the text above it was skipped. If that is wrong, set the header row.`;
    notes.push({ kind: "title", message, remedy: { headerRow: null } });
  }
  if (headerRow !== undefined) return notes;
  if (otherHeader !== undefined) {
    const lower = records[otherHeader].line;
    const message = `${opening} ${lower} was read as a row, but looks like a header. If the table starts there, set the header row to ${lower}.`;
    notes.push({ kind: "doubtful-header", message, remedy: { headerRow: lower } });
  } else if (isHeader && mayBeData) {
    const message = `Every column is text, so ${unit} ${line} was taken for the header. If it is a row, say that there is no header.`;
    notes.push({ kind: "doubtful-header", message, remedy: { headerRow: 0 } });
  }
  if (!isHeader) {
    const message = `${opening} ${line} looks like data, so the columns are called column 1, column 2 and so on. If it is the header, set the header row to ${line}.`;
    notes.push({ kind: "no-header", message, remedy: { headerRow: line } });
  }
  return notes;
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
