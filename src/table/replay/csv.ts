/** What makes a spreadsheet take a cell for a formula. Some trim it first, or read full-width signs. */
const FORMULA_START = /^(?:[\t\r]|\s*[-+=@＝＋－＠])/;
/** A signed number, perhaps with a unit, or a dash that stands for none. */
const HARMLESS = /^ *(?:[-+] ?\p{Sc}?[.,]?\d[\d.,'’\p{Zs}]*(?:[eE][-+]?\d+)?[%\p{Sc}]?|-+) *$/u;
/** Semicolons and tabs are quoted too, since a spreadsheet may split on them and find a formula behind. */
const NEEDS_QUOTES = /[",;\t\r\n]/;
const NEEDS_CARE = /^[-+=@＝＋－＠\s]|[",;\t\r\n]/;

/** One CSV record, without its line end. A cell that a spreadsheet would run gets an apostrophe before it. */
export function csvRecord(cells: string[], delimiter: "," | ";" = ","): string {
  let record = "";
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    record += (index > 0 ? delimiter : "") + (NEEDS_CARE.test(cell) ? escapeCell(cell) : cell);
  }
  return record;
}

export function withoutFormula(cell: string): string {
  return FORMULA_START.test(cell) && !HARMLESS.test(cell) ? `'${cell}` : cell;
}

function escapeCell(cell: string): string {
  const text = withoutFormula(cell);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
