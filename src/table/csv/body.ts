import { kindOf, type CellKind } from "../columns/cell-kind";
import { commonest, type HeadRecord } from "./delimiter";
import { isFilled } from "./records";

export const BODY_RECORDS = 30;
/** Fewer records than this say nothing of which words a column has. */
export const FEWEST_TELLING_RECORDS = 10;

/** The body of a table, as far as the first records show it. */
export interface Body {
  width: number;
  /** The columns that hold numbers or dates. */
  typed: { column: number; kind: CellKind }[];
  /** The text columns whose words all repeat, so that a word seen only once is out of place. */
  closed: number[];
}

export function describeBody(records: HeadRecord[]): Body {
  const rows = records.slice(records.length > 1 ? Math.max(records.length >> 1, records.length - BODY_RECORDS) : 0);
  const width = commonest(rows.map(({ cells }) => cells.findLastIndex(isFilled) + 1));
  const body: Body = { width, typed: [], closed: [] };
  for (let column = 0; column < width; column++) {
    const kinds = rows.map(({ cells }) => kindOf(cells[column] ?? "")).filter((kind) => kind !== "missing");
    const kind = (["number", "date"] as const).find(
      (each) => kinds.filter((other) => other === each).length > 0.7 * kinds.length,
    );
    const repeats = (row: HeadRecord): boolean => recurs(row, column, records);
    if (kind) body.typed.push({ column, kind });
    else if (records.length >= FEWEST_TELLING_RECORDS && kinds.length > 0 && rows.every(repeats))
      body.closed.push(column);
  }
  return body;
}

/** How many of a record's cells in number and date columns fit there, and how many are something else. */
export function compare(cells: string[], { typed }: Body): { values: number; words: number } {
  const kinds = typed.map(({ column }) => kindOf(cells[column] ?? ""));
  const values = kinds.filter((kind, index) => kind === typed[index].kind).length;
  return { values, words: kinds.filter((kind) => kind !== "missing").length - values };
}

/** How many of a record's cells are words that no other record has in a closed column. */
export function countNovel(record: HeadRecord, records: HeadRecord[], { closed }: Body): number {
  return closed.filter((column) => isFilled(record.cells[column] ?? "") && !recurs(record, column, records)).length;
}

export function recurs(record: HeadRecord, column: number, records: HeadRecord[]): boolean {
  return records.some((other) => other !== record && other.cells[column] === record.cells[column]);
}

export function isComment(cells: string[]): boolean {
  return /^(#[ #]|\/\/)/.test(cells[0]);
}
