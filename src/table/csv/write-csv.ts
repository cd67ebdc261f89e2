/** What makes a spreadsheet take a cell for a formula. Some trim it first, or read full-width signs. */
const FORMULA_START = /^(?:[\t\r]|\s*[-+=@＝＋－＠])/;
/** A signed number, perhaps with a unit, or a dash that stands for none. */
const HARMLESS = /^ *(?:[-+] ?\p{Sc}?[.,]?\d[\d.,'’\p{Zs}]*(?:[eE][-+]?\d+)?[%\p{Sc}]?|-+) *$/u;
/** Semicolons and tabs are quoted too, since a spreadsheet may split on them and find a formula behind. */
const NEEDS_QUOTES = /[",;\t\r\n]/;
/** A cell that is sure to need neither quotes nor an apostrophe. */
const PLAIN = String.raw`(?:[^-+=@＝＋－＠\s",;][^",;\t\r\n]*|-\d[\d.]*|)`;
const PLAIN_CELL = new RegExp(`^${PLAIN}$`);

/** Gives the text to write for a cell. */
export type CellGuard = (cell: string) => string;

/** One CSV record, without its line end. By default, a cell that a spreadsheet would run gets an apostrophe before it. */
export function csvRecord(cells: string[], delimiter: "," | ";" = ",", guard: CellGuard = withoutFormula): string {
  return cells.map((cell) => (PLAIN_CELL.test(cell) ? cell : inQuotesIfNeeded(guard(cell)))).join(delimiter);
}

/** `csvRecord` for many records of one width. One test of a whole record spares most of them a test of each cell. */
export function csvRecordsOf(width: number, guard?: CellGuard): (cells: string[], joined?: string) => string {
  const plain = new RegExp(`^${PLAIN}(?:,${PLAIN}){${width - 1}}$`);
  return (cells, joined = cells.join()) => (plain.test(joined) ? joined : csvRecord(cells, ",", guard));
}

export function withoutFormula(cell: string): string {
  return FORMULA_START.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
}

function inQuotesIfNeeded(text: string): string {
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
