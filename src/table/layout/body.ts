import { kindOf, type CellKind } from "../columns/cells/cell-kind";
import { isFilled } from "../rows";

/** One of a file's first records that is not blank. Its cells are trimmed. */
export interface HeadRecord {
  cells: string[];
  line: number;
}

export const BODY_RECORDS = 30;
/** Fewer records than this cannot show which words belong in a column. */
export const FEWEST_RECORDS_TO_JUDGE = 10;

/** The body of a table, as far as the first records show it. */
export interface BodyProfile {
  width: number;
  /** The columns that hold numbers or dates. */
  typed: { column: number; kind: CellKind }[];
  /** The text columns whose words all repeat, so that a word seen only once is out of place. */
  categorical: number[];
}

export function describeBody(records: HeadRecord[]): BodyProfile {
  const rows = records.slice(records.length > 1 ? Math.max(records.length >> 1, records.length - BODY_RECORDS) : 0);
  const width = commonest(rows.map(({ cells }) => cells.findLastIndex(isFilled) + 1));
  const body: BodyProfile = { width, typed: [], categorical: [] };
  for (let column = 0; column < width; column++) {
    const kinds = rows.map(({ cells }) => kindOf(cells[column] ?? "")).filter((kind) => kind !== "missing");
    const kind = (["number", "date"] as const).find(
      (each) => kinds.filter((other) => other === each).length > 0.7 * kinds.length,
    );
    const repeats = (row: HeadRecord): boolean => recurs(row, column, records);
    if (kind) body.typed.push({ column, kind });
    else if (records.length >= FEWEST_RECORDS_TO_JUDGE && kinds.length > 0 && rows.every(repeats))
      body.categorical.push(column);
  }
  return body;
}

/** How many of a record's cells in number and date columns fit there, and how many are something else. */
export function countMatches(cells: string[], { typed }: BodyProfile): { values: number; words: number } {
  const kinds = typed.map(({ column }) => kindOf(cells[column] ?? ""));
  const values = kinds.filter((kind, index) => kind === typed[index].kind).length;
  return { values, words: kinds.filter((kind) => kind !== "missing").length - values };
}

/** How many of a record's cells are words that no other record has in a categorical column. */
export function countUnique(record: HeadRecord, records: HeadRecord[], { categorical }: BodyProfile): number {
  return categorical.filter((column) => isFilled(record.cells[column] ?? "") && !recurs(record, column, records))
    .length;
}

export function recurs(record: HeadRecord, column: number, records: HeadRecord[]): boolean {
  return records.some((other) => other !== record && other.cells[column] === record.cells[column]);
}

export function isComment(cells: string[]): boolean {
  return /^(#[ #]|\/\/)/.test(cells[0]);
}

/** A line that is only drawn: dashes under a header, or the fence of a Markdown code block. */
export function isRule(cells: string[]): boolean {
  const filled = cells.filter(isFilled).map((cell) => cell.trim());
  if (filled.length === 1 && /^(```|~~~)/.test(filled[0])) return true;
  return filled.every((cell) => /^[-=_+:| ]+$/.test(cell)) && filled.some((cell) => /[-=_]{3}/.test(cell));
}

/** Of equally common numbers, the first to reach that count. */
export function commonest(numbers: number[]): number {
  const counts = new Map<number, number>();
  let best = numbers[0];
  for (const number of numbers) {
    counts.set(number, (counts.get(number) ?? 0) + 1);
    if (counts.get(number)! > counts.get(best)!) best = number;
  }
  return best;
}
