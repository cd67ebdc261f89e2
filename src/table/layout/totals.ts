import { kindOf } from "../columns/cells/cell-kind";
import { isFilled } from "../rows";
import { numberIn, sumsRows } from "./sums";
import type { TableLayout } from "./table-layout";

/** Total, Subtotal or Grand Total, alone or with the name of a group before or after it. */
const LABEL = /^(?:(.+?) +)??(sub[- ]?|grand )?totals?(?::? +(?:for +|of +|- +)?(.+?))?:?$/i;
const [G, L, S, T, COLON, SPACE] = [..."glst: "].map((letter) => letter.charCodeAt(0));
const LOWER_CASE = 0x20;

function labelOf(cells: string[]): string {
  return cells[0] || (cells.find(isFilled) ?? "");
}

/** Whether a row's first filled cell starts or ends with the word Total. */
export function mayBeTotal(cells: string[]): boolean {
  const label = labelOf(cells);
  // Testing two letters spares most rows the regular expressions.
  const first = label.charCodeAt(0) | LOWER_CASE;
  const last = label.charCodeAt(label.length - 1) | LOWER_CASE;
  const mayHaveWord =
    first === T || first === G || first === S || last === L || last === S || last === COLON || last === SPACE;
  return mayHaveWord && /total/i.test(label) && LABEL.test(label.trim());
}

/** A row called so is a total if it is the only one, and the last row. Elsewhere Total may be a category. */
export function isLastTotal(cells: string[]): boolean {
  return /^(grand )?totals?( \(.*\))?:?\s*$/i.test(labelOf(cells));
}

/** Whether a last row called Total is like any other, as the company's is: full, with no figure too large and no mean. */
export function isOrdinary(cells: string[], { firstRows, typed }: TableLayout): boolean {
  const others = firstRows.filter((row) => !isLastTotal(row));
  const columns = typed.filter(({ kind }) => kind === "number").map(({ column }) => column);
  const isWithin = (column: number): boolean =>
    others.some((row) => numberIn(row[column]) >= numberIn(cells[column])) && numberIn(cells[column]) > 0;
  const texts = cells.slice(1).filter((cell) => kindOf(cell.trim()) === "text");
  const isNamed = texts.length > 0 && !texts.some((text) => /total|\ball\b/i.test(text));
  const areCounts = columns.length > 1 && columns.every((column) => /^\d+$/.test(cells[column].trim()));
  return /^total$/i.test(cells[0]) && columns.length > 0 && columns.every(isWithin) && (isNamed || areCounts);
}

/** Whether a row that is called a total sums the group that ends with the row above it. A product may be called so too. */
export function isSubtotal(cells: string[], above: string[] | undefined, layout: TableLayout): boolean {
  if (!above) return isFirstTotal(cells, layout);
  const at = cells.findIndex(isFilled);
  const [, before, kind, after] = LABEL.exec(cells[at].trim())!;
  const group = before ?? after;
  const others = cells.map((cell) => cell.trim()).filter((cell, column) => column !== at && cell !== "");
  if (!others.some((cell) => kindOf(cell) === "number") || others.some((cell) => kindOf(cell) === "text")) return false;
  if (kind && !before) return true;
  const dropsLabel = above.some((cell, column) => kindOf(cell.trim()) === "text" && !isFilled(cells[column]));
  if (group === undefined) return dropsLabel;
  // A pivot table names a group only on its first row.
  if (above[at].trim() !== group) return dropsLabel && !isFilled(above[at]);
  const columns = layout.typed.filter(({ kind }) => kind === "number").map(({ column }) => column);
  return dropsLabel || columns.every((column) => !(sizeOf(cells[column]) <= sizeOf(above[column])));
}

/** Whether a last row such as "Report Total" or "Total général" has only figures, and one as large as a sum. */
export function isGrandTotal(cells: string[], { firstRows, typed }: TableLayout): boolean {
  if (!mayBeTotal(cells) || cells.filter((cell) => kindOf(cell.trim()) === "text").length > 1) return false;
  return sumsRows(
    cells,
    firstRows.filter((row) => !mayBeTotal(row)),
    typed,
    false,
  );
}

/** Some reports put their total first. */
function isFirstTotal(cells: string[], { firstRows, typed }: TableLayout): boolean {
  const others = firstRows.slice(1);
  const at = cells.findIndex(isFilled);
  return (
    isLastTotal(cells) && !others.some((row) => row[at] === cells[at].trim()) && sumsRows(cells, others, typed, false)
  );
}

function sizeOf(cell: string): number {
  return Math.abs(numberIn(cell));
}
