import {
  BODY_RECORDS,
  countMatches,
  countUnique,
  describeBody,
  FEWEST_RECORDS_TO_JUDGE,
  isComment,
  type BodyProfile,
  type HeadRecord,
} from "./body";
import { kindOf } from "../columns/cells/cell-kind";
import { headerBelowMetadata } from "./metadata";
import { isFilled } from "../rows";

/** Where a table starts among a file's first records. */
export interface TableStart {
  index: number;
  isHeader: boolean;
  /** How many records below the header give units or more headings. */
  labelRows?: number;
  /** Set when the first of those has the columns' own names, and the header only groups them. */
  hasNamesBelow?: boolean;
  /** A later record that may be the real header. */
  otherHeader?: number;
  /** Set when nothing shows that the header is not a row. */
  mayBeData?: boolean;
}

const MOST_LABEL_ROWS = 3;

/** @param keepsRows Takes only one row of units for more than a header. */
export function findTableStart(records: HeadRecord[], keepsRows: boolean): TableStart {
  const body = describeBody(records);
  const lower = headerBelowMetadata(records, body);
  if (lower?.isSure && (keepsRows || !isHeaderAbove(lower.index, records)))
    return { index: lower.index, isHeader: true };
  const first = firstHeader(records, body);
  const start = first.isHeader && !keepsRows ? withAllHeadings(first, records, body) : first;
  return lower && lower.index > start.index + (start.labelRows ?? 0) ? { ...start, otherHeader: lower.index } : start;
}

/** Whether the lines above a record are full of words, with no gap and no key, and so are headings too. */
function isHeaderAbove(index: number, records: HeadRecord[]): boolean {
  return records
    .slice(0, index)
    .every(
      ({ cells, line }, at) =>
        records[at + 1].line === line + 1 &&
        cells.length > 2 &&
        cells.every((cell) => kindOf(cell) === "text" && !/[:=]$/.test(cell)),
    );
}

/** Surveys and reports give a column two or three headings, one below the other. */
function withAllHeadings(start: TableStart, records: HeadRecord[], body: BodyProfile): TableStart {
  let { index, labelRows = 0 } = start;
  const [above, { cells, line }] = [records[index - 1] as HeadRecord | undefined, records[index]];
  // Names such as Min and Max, or Response, mean nothing without the row above them.
  const names = cells.filter(isFilled);
  const isPartial = new Set(names).size < names.length || cells.some((cell, column) => !cell && above?.cells[column]);
  const hasNamesBelow =
    isPartial && above?.line === line - 1 && !isComment(above.cells) && above.cells.filter(isFilled).length > 1;
  if (hasNamesBelow) [index, labelRows] = [index - 1, labelRows + 1];
  const isLabelRow = (record: HeadRecord): boolean =>
    namesBlanks(record, records[index].cells, records, body, labelRows) ||
    ((isUnitsRow(record.cells, body) || isOutOfPlace(record, records, body)) &&
      !recursBelow(record.cells, records.slice(index + MOST_LABEL_ROWS + 1)));
  // With no row of data below them, they are the data.
  while (labelRows < MOST_LABEL_ROWS && records[index + labelRows + 2] && isLabelRow(records[index + labelRows + 1]))
    labelRows++;
  return { ...start, index, labelRows, hasNamesBelow, mayBeData: start.mayBeData && labelRows === 0 };
}

/**
 * Whether a record has no value, and names the columns that the header left blank: the choices of a survey's question,
 * though they come again as answers, or the index of a data frame below its other headings.
 */
function namesBlanks(
  record: HeadRecord,
  header: string[],
  records: HeadRecord[],
  body: BodyProfile,
  labelRows: number,
): boolean {
  const { cells } = record;
  const { values, words } = countMatches(cells, body);
  // An index stands on the left. Other blanks there are under a heading that spans columns.
  const width = labelRows > 0 ? Math.max(0, header.findIndex(isFilled)) : body.width;
  const blanks = [...Array(width).keys()].filter((column) => !header[column]);
  if (values > 0 || blanks.length === 0 || !blanks.every((column) => cells[column])) return false;
  if (labelRows > 0) return body.typed.length > 0 && cells.filter(isFilled).length === blanks.length;
  return (
    blanks.at(-1)! > 0 &&
    (words + countUnique(record, records, body) > 0 || (blanks.length > 1 && body.typed.length > 0))
  );
}

/** Whether a record has no number or date, and a foreign word in most columns of categories. */
function isOutOfPlace(record: HeadRecord, records: HeadRecord[], body: BodyProfile): boolean {
  const hasValue = record.cells.some((cell) => kindOf(cell) === "number" || kindOf(cell) === "date");
  return !hasValue && countUnique(record, records, body) > Math.max(1, body.categorical.length / 2);
}

function firstHeader(records: HeadRecord[], body: BodyProfile): TableStart {
  const header = headerAboveValues(records, body);
  if (header !== undefined) {
    const { cells } = records[header + 1];
    const hasUnits = isUnitsRow(cells, body) && !recursBelow(cells, records.slice(header + MOST_LABEL_ROWS + 1));
    return { index: header, isHeader: true, labelRows: Number(hasUnits) };
  }
  const index = Math.max(
    0,
    records.findIndex((record, at) => !isTitle(record, records[at + 1], body)),
  );
  const { cells } = records[index];
  const { values, words } = countMatches(cells, body);
  const below = records.slice(index + 1);
  if (words > 0 || values > 0) return { index, isHeader: words > 0 || isSeries(cells, below, body) };
  const isMarkedMissing = body.typed.length > 1 && body.typed.every(({ column }) => isFilled(cells[column] ?? ""));
  const recurring = countRecurring(cells, below);
  const filled = cells.filter(isFilled).length;
  // A column may be named after one of its values, as smoker is, so a word out of place outweighs one that recurs.
  const hasName = countUnique(records[index], records, body) > 0;
  const isData = hasName ? recurring > filled / 2 : recurring > 1 || (recurring > 0 && recurring >= filled / 2);
  const mayBeData = !hasName && body.typed.length === 0 && records.length >= FEWEST_RECORDS_TO_JUDGE;
  return { index, isHeader: !isMarkedMissing && !isData, mayBeData };
}

/** The first full record with words where the body has values, in the last block of lines above those values. */
function headerAboveValues(records: HeadRecord[], body: BodyProfile): number | undefined {
  let header: number | undefined;
  const lastBlock = records.findLastIndex(
    (record, at) =>
      at > 0 &&
      record.line > records[at - 1].line + 1 &&
      at < BODY_RECORDS &&
      countMatches(record.cells, body).values === 0,
  );
  for (const [index, { cells, line }] of records.entries()) {
    if (cells.length < body.width || cells.filter(isFilled).length <= body.width / 2) continue;
    const { values, words } = countMatches(cells, body);
    // A metadata line such as "Elevation,23" has a value and a misplaced word, and a blank line parts it from the header.
    const isMetadata = words > 0 && index < lastBlock;
    if (values > 0 && !isComment(cells) && !isMetadata) return header;
    const setApart = index > 0 && line > records[index - 1].line + 1;
    if (values > 0 || words === 0) continue;
    if (header === undefined) header = index;
    else if (setApart || isAboveHeader(records[header].cells, cells)) {
      if (!recursBelow(cells, records.slice(index + 1))) header = index;
    }
  }
  return undefined;
}

/** A comment, or group names that each span several columns. */
function isAboveHeader(upper: string[], lower: string[]): boolean {
  const filled = (cells: string[]): number => cells.filter(isFilled).length;
  return isComment(upper) || (isFilled(upper[0]) && filled(upper) < filled(lower));
}

/** One word among otherwise ordinary cells is only an invalid cell. */
function isUnitsRow(cells: string[], body: BodyProfile): boolean {
  const { values, words } = countMatches(cells, body);
  const typed = new Set(body.typed.map(({ column }) => column));
  const hasText = cells.some((cell, column) => !typed.has(column) && kindOf(cell) !== "missing");
  return values === 0 && words > (hasText ? 1 : 0);
}

function isTitle({ cells, line }: HeadRecord, next: HeadRecord | undefined, body: BodyProfile): boolean {
  if (!next) return false;
  const setApart = next.line > line + 1;
  if (cells.length < next.cells.length && cells.length < body.width && setApart) return true;
  if (isComment(cells) && (cells.length !== next.cells.length || setApart || body.width === 1)) return true;
  if (body.width === 1 || countMatches(cells, body).values > 0) return false;
  return cells.findLastIndex(isFilled) === 0 || cells.length <= body.width / 2;
}

/** Whether numbers are names after all: years, the 0, 1, 2 of unnamed pandas columns, or even steps above fractions. */
function isSeries(cells: string[], below: HeadRecord[], { typed }: BodyProfile): boolean {
  const columns = typed.map(({ column }) => column).filter((column) => isFilled(cells[column] ?? ""));
  if (!columns.every((column) => /^\d+$/.test(cells[column]))) return false;
  const numbers = columns.map((column) => Number(cells[column]));
  const isYear = (number: number): boolean => number >= 1900 && number < 2100;
  const areYears = numbers.every(isYear);
  const areYearsBelow = below.some((record) => columns.some((column) => isYear(Number(record.cells[column]))));
  if (areYears && numbers.length > 1 && new Set(numbers).size === numbers.length && !areYearsBelow) return true;
  const step = numbers.length > 1 ? numbers[1] - numbers[0] : 1;
  if (step === 0 || numbers.some((number, index) => number !== numbers[0] + index * step)) return false;
  const aboveFractions = columns.every(
    (column) => below.filter((record) => /[.,]\d/.test(record.cells[column])).length > below.length / 2,
  );
  if (areYears) return aboveFractions || (numbers.length > 1 && [1, -1, 5, 10].includes(step));
  return numbers.length > 2 && (aboveFractions || (numbers[0] === 0 && step === 1));
}

/** A record of words is data if most of its cells come again in their columns. */
function recursBelow(cells: string[], below: HeadRecord[]): boolean {
  const recurring = countRecurring(cells, below);
  return recurring > 0 && recurring >= cells.filter(isFilled).length / 2;
}

function countRecurring(cells: string[], below: HeadRecord[]): number {
  // One exact copy is more likely the header again, from joining two files.
  const copy = below.find((record) => cells.every((cell, column) => record.cells[column] === cell));
  return cells.filter(
    (cell, column) => isFilled(cell) && below.some((record) => record !== copy && record.cells[column] === cell),
  ).length;
}
