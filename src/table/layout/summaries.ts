import { kindOf } from "../columns/cells/cell-kind";
import { isFilled } from "../rows";
import type { TableLayout } from "./table-layout";
import { mayBeTotal } from "./totals";

/** No one and nothing in a list of names is called so. */
const PLAIN =
  /^(average|avg|mean|median|overall|summe|gesamt(ergebnis|summe)?|totaal|totale|razem|итого|合計|合计):?$/i;
/** These may be names: Max, or a tax called MIN. */
const DOUBTFUL = /^(all|suma?|count|min(imum)?|max(imum)?|sd|std\.?( ?dev)?|stdev|standard deviation):?$/i;
const STARTS = new Uint8Array(1 << 10);
for (const start of "av me ov su ge to ra al co mi ma sd st".split(" ")) STARTS[startOf(start)] = 1;
const FEWEST_NAMES = 10;

/** A number for the first two letters, in either case. */
function startOf(text: string): number {
  return ((text.charCodeAt(0) & 31) << 5) | (text.charCodeAt(1) & 31);
}

/** Whether a row's first cell names a statistic. */
export function mayBeSummary([label]: string[]): boolean {
  // Testing two letters spares most rows the regular expressions.
  const mayStart = label.charCodeAt(0) > 0x7f || STARTS[startOf(label)] === 1;
  return mayStart && (PLAIN.test(label) || DOUBTFUL.test(label));
}

/** Whether the rows that end a table, each named after a statistic or a total, are figures about the others. */
export function areSummaries(rows: string[][], { firstRows, typed }: TableLayout): boolean {
  const labels = rows.map(([label]) => label.trim());
  const data = firstRows.filter((row) => !labels.includes(row[0]) && !mayBeTotal(row));
  const hasFigures = (cells: string[]): boolean => {
    const kinds = cells.slice(1).map((cell) => kindOf(cell.trim()));
    return kinds.includes("number") && !kinds.includes("text") && !kinds.includes("date");
  };
  if (data.length === 0 || new Set(labels).size < labels.length || !rows.every(hasFigures)) return false;
  const lacksCell = rows[0].some(
    (_, column) => rows.every((row) => !isFilled(row[column])) && data.every((row) => row[column]),
  );
  const areNames = new Set(data.map(([label]) => label)).size > 0.9 * data.length && data.length >= FEWEST_NAMES;
  const isPlain = labels.some((label) => PLAIN.test(label)) || labels.length > 2;
  return lacksCell || typed[0]?.column === 0 || (isPlain && (areNames || labels.length > 1));
}
