import { kindOf } from "../columns/cells/cell-kind";
import { isFilled, type FileRow, type RowFlaw } from "../rows";
import { FEWEST_RECORDS_TO_JUDGE, isRule } from "./body";
import { areSummaries, mayBeSummary } from "./summaries";
import { hasSumLabel, isUnlabelledSum } from "./sums";
import type { TableLayout } from "./table-layout";
import { isGrandTotal, isLastTotal, isOrdinary, isSubtotal, mayBeTotal } from "./totals";

/** What the rows so far say about the next one. It is plain data, so that one thread can go on from another's part. */
export interface RowsAbove {
  /** The last row of data. */
  cells?: string[];
  /** Whether a blank line came before that row. */
  isSpaced: boolean;
  /** Whether a blank line came after it. */
  hasGap: boolean;
}

/** For a part of a file. It assumes a blank line above, so that whatever might start a second table is noticed. */
export const UNKNOWN_ROWS: RowsAbove = { cells: [], isSpaced: false, hasGap: true };

const SUBTOTAL: Pick<FileRow, "kind" | "flaw"> = { kind: "total", flaw: "subtotal" };
/** A longer run of rows called Mean or Max is data. */
const MOST_SUMMARIES = 12;

/** The one place that decides what kind each record of a text file or a sheet is. */
export class RowSorter {
  /** Whether some row may be a total. */
  mayHaveTotals = false;
  readonly above: RowsAbove;
  private rows: FileRow[] = [];
  /** Rows from this one on are held back, because what they are depends on whether more data follows. */
  private holdFrom = -1;
  private lastTotals = 0;
  /** The width of the second table that is being passed over, or zero. */
  private otherWidth = 0;
  /** The number of columns, up to the last that has a name. */
  private readonly namedWidth: number;
  /** The texts that start several of the first rows. Among them, Average is a rating. */
  private readonly categories: Set<string>;

  /** @param delimiter Joins the cells past the last column. */
  constructor(
    private readonly layout: TableLayout,
    private readonly delimiter: string,
    above?: RowsAbove,
  ) {
    this.namedWidth = layout.header.findLastIndex(isFilled) + 1 || layout.header.length;
    const labels = layout.firstRows.map(([label]) => label);
    this.categories = new Set(labels.filter((label, at) => labels.indexOf(label) < at));
    this.above = { cells: above?.cells, isSpaced: above?.isSpaced ?? false, hasGap: above?.hasGap ?? false };
  }

  /**
   * Blank lines give no row, except that in a table of one column those before a row are empty rows.
   * @param isTotal Set if the file itself says that the row is one.
   */
  add(cells: string[], line: number, text?: string, isTotal: boolean = false): FileRow | undefined {
    const { header, headerRow } = this.layout;
    const isOneColumn = header.length === 1;
    const isBlank = cells.length === 1 && !isFilled(cells[0]);
    if (isBlank && !isOneColumn) this.above.hasGap = true;
    if (line === headerRow || (isBlank && !isOneColumn)) return undefined;
    const row = this.rowOf(cells, line, text);
    if (isOneColumn) this.holdFrom = !isBlank ? -1 : this.holdFrom < 0 ? this.rows.length : this.holdFrom;
    else if (row.kind === "data" && isTotal && !this.layout.keepsRows) Object.assign(row, SUBTOTAL);
    else if (row.kind === "data") this.sortData(row);
    this.rows.push(row);
    return row;
  }

  /** The rows added since the last call whose kinds are settled. */
  take(): FileRow[] {
    const { rows, holdFrom } = this;
    if (holdFrom === 0) return [];
    this.rows = holdFrom < 0 ? [] : rows.splice(holdFrom);
    this.holdFrom = Math.min(holdFrom, 0);
    return rows;
  }

  /** The rows that are left when the records end. Call `take` first. */
  end(): FileRow[] {
    const { layout } = this;
    if (this.rows[0]?.kind !== "data") return [];
    const held = this.rows.filter(({ kind }) => kind === "data");
    const labelled = held.map(({ cells }) => cells).filter((cells) => mayBeSummary(cells) || isLastTotal(cells));
    const areFigures = labelled.some(mayBeSummary) && areSummaries(labelled, layout);
    for (const row of held) {
      const { cells } = row;
      const isLast = row === held.at(-1);
      if (areFigures && labelled.includes(cells)) Object.assign(row, SUBTOTAL);
      else if (isLast && isLastTotal(cells)) row.kind = isOrdinary(cells, layout) ? "data" : "total";
      else if (isLast && (isGrandTotal(cells, layout) || isUnlabelledSum(cells, layout.firstRows, layout.typed)))
        Object.assign(row, SUBTOTAL);
    }
    return this.rows;
  }

  private rowOf(cells: string[], line: number, text?: string): FileRow {
    const width = this.layout.header.length;
    const isEmpty = !cells.some(isFilled);
    const isLabel = line < this.layout.firstDataLine;
    const flaw = isEmpty ? undefined : this.flawOf(cells);
    const kind = isEmpty ? "empty" : flaw && flaw !== "short" ? "malformed" : isLabel ? "units" : "data";
    if (isEmpty) this.above.hasGap = true;
    // The layout's notes already cover what lies above the data.
    const row: FileRow = { cells, line, kind, flaw: isLabel ? undefined : flaw, text };
    if (cells.length !== width) {
      if (cells.findLastIndex(isFilled) >= width) cells.push(cells.splice(width - 1).join(this.delimiter));
      while (cells.length < width) cells.push("");
      cells.length = width;
      row.text = undefined;
    }
    return row;
  }

  private flawOf(cells: string[]): RowFlaw | undefined {
    const { header, keepsRows } = this.layout;
    const { namedWidth } = this;
    const isShort = cells.length < namedWidth;
    if (!keepsRows && mayBeRule(cells) && isRule(cells)) return "rule";
    if (isShort && cells.length === 1 && (namedWidth > 2 || cells[0].startsWith("#"))) return "comment";
    if (isShort && cells[0].startsWith("# ")) return "comment";
    if (isShort && cells.length === 1 && !keepsRows && this.isFootnote(cells[0])) return "comment";
    if (!isShort && namedWidth > 1 && cells[1].trim() === header[1] && isHeaderAgain(cells, header)) return "header";
    if ((this.above.hasGap || this.otherWidth > 0) && !keepsRows && this.isInOtherTable(cells)) return "other-table";
    if (cells[1] === "" && namedWidth > 2 && !keepsRows && this.isPaddedNote(cells)) return "comment";
    if (isShort) return "short";
    return cells.length > header.length && cells.findLastIndex(isFilled) >= header.length ? "long" : undefined;
  }

  /** In a table of two columns a lone cell may be a row, unless it is words that are set apart or stand among numbers. */
  private isFootnote(cell: string): boolean {
    const isSetApart = this.above.hasGap && !this.above.isSpaced && /\s/.test(cell.trim());
    return kindOf(cell.trim()) === "text" && (isSetApart || this.layout.typed[0]?.column === 0);
  }

  /** A spreadsheet fills out a footnote with empty cells. A lone name may be a row, but not "Source: …" or words among numbers. */
  private isPaddedNote(cells: string[]): boolean {
    if (cells.findLastIndex(isFilled) > 0) return false;
    const { typed, firstRows } = this.layout;
    const isRemark = (text: string): boolean => /^\p{L}+ ?: \S|^[*†]+ ?\p{L}+ |^page \d+ of \d+$/iu.test(text);
    if (typed[0]?.column === 0) return /\p{L}{2}.* .*\p{L}{2}/u.test(cells[0]) && kindOf(cells[0].trim()) === "text";
    return isRemark(cells[0]) && !firstRows.some((row) => isRemark(row[0]) && row.findLastIndex(isFilled) > 0);
  }

  /** A second table starts with a row of words below a blank line, and lasts while its rows are no wider than that. */
  private isInOtherTable(cells: string[]): boolean {
    const width = cells.findLastIndex(isFilled) + 1;
    if (width > this.otherWidth) this.otherWidth = this.above.hasGap && this.isHeading(cells, width) ? width : 0;
    return this.otherWidth > 0;
  }

  private isHeading(cells: string[], width: number): boolean {
    const { typed, firstRows } = this.layout;
    if (!this.above.cells || this.above.isSpaced || typed.length === 0) return false;
    const words = cells.map((cell) => cell.trim());
    const filled = words.filter(isFilled);
    // As with a comment, a lone cell says little in a table of two columns.
    if (filled.length === 1 && this.namedWidth <= 2) return false;
    // Where the first rows are whole, one that is cut short needs no more words than its label.
    const areWhole = firstRows.slice(0, FEWEST_RECORDS_TO_JUDGE).every((row) => row.length >= this.namedWidth);
    const isCutShort = cells.length < this.namedWidth && areWhole;
    const labels = isCutShort ? filled.slice(0, 1) : filled;
    if (new Set(labels).size < labels.length || labels.some((word) => kindOf(word) !== "text")) return false;
    // A row of data may have words for numbers, but its categories come in other rows too.
    const recurs = (word: string, column: number): boolean =>
      word !== "" &&
      firstRows.some(
        (row) =>
          row[column] === word &&
          !(isCutShort && row.length < this.namedWidth) &&
          typed.some(({ column, kind }) => kindOf(row[column] ?? "") === kind),
      );
    if (words.some((word, column) => labels.includes(word) && recurs(word, column))) return false;
    // Among names a new one is no heading, unless the table's first column has few.
    if (labels.length < filled.length && filled.some((word) => kindOf(word) !== "text"))
      return this.categories.size > 0 || typed[0].column === 0;
    // Rows that are as wide as the table may be lost by mistake, so they need more evidence.
    const reachesValues = typed.at(-1)!.column < width;
    return width > this.namedWidth || !reachesValues || typed.filter(({ column }) => words[column]).length > 1;
  }

  private sortData(row: FileRow): void {
    const { above, layout } = this;
    const { cells } = row;
    const isCalledTotal = mayBeTotal(cells);
    const isCalledSummary = mayBeSummary(cells) && !layout.keepsRows && !this.categories.has(cells[0]);
    this.mayHaveTotals ||= isCalledTotal || isCalledSummary || layout.sums !== undefined;
    const isSum = layout.sums && above.cells && hasSumLabel(cells, above.cells, layout.sums);
    if (isSum || (isCalledTotal && !layout.keepsRows && isSubtotal(cells, above.cells, layout))) {
      Object.assign(row, SUBTOTAL);
      return;
    }
    const mayBeLast =
      isCalledTotal && isLastTotal(cells)
        ? ++this.lastTotals === 1
        : isCalledSummary || ((isCalledTotal || cells[0] === "") && !layout.keepsRows);
    const joinsRun =
      (isCalledSummary || isCalledTotal) && this.holdFrom >= 0 && this.rows.length - this.holdFrom < MOST_SUMMARIES;
    this.holdFrom = !mayBeLast ? -1 : joinsRun ? this.holdFrom : this.rows.length;
    above.isSpaced = above.hasGap && above.cells !== UNKNOWN_ROWS.cells;
    above.cells = cells;
    above.hasGap = false;
  }
}

function isHeaderAgain(cells: string[], header: string[]): boolean {
  return (
    cells.findLastIndex(isFilled) < header.length &&
    header.every((name, column) => (cells[column] ?? "").trim() === name)
  );
}

/** Spares most rows a closer look: a rule starts with neither a letter nor a digit, and nor does it go on with one. */
function mayBeRule([first]: string[]): boolean {
  const isSign = (code: number): boolean =>
    !((code >= 48 && code <= 57) || (code >= 65 && code <= 90) || (code > 96 && code < 126));
  return isSign(first.charCodeAt(0)) && isSign(first.charCodeAt(1));
}
