import { group as groupBy } from "d3-array";
import { kindOf } from "../columns/cells/cell-kind";
import { NumberParser } from "../columns/cells/numbers";
import { isFilled } from "../rows";
import type { BodyProfile } from "./body";

const FEWEST_SUMMED = 3;
/** With so many rows above it, a number is their sum by no accident. */
const MANY_SUMMED = 10;
const COLUMNS_JUDGED = 20;
/** The share by which rounded figures may miss their sum. */
const TOLERANCE = 1e-4;

const numberParsers = [new NumberParser("point", false), new NumberParser("comma", false)];

/** How the rows that sum others are labelled in one table, in whatever language. It is plain data, as a layout is. */
export interface SumLabels {
  /** The columns of text. */
  columns: number[];
  /** As `labelOf` gives them. */
  labels: string[];
}

/**
 * Finds the first rows that add up those above them, and learns their labels, such as "Fruit Ergebnis" or none at all.
 * A sum alone could be chance, so the row must also lack a cell that its rows have, be last, or be labelled like another.
 * @param isWhole Whether these are all the table's rows.
 */
export function learnSumLabels(
  rows: string[][],
  { typed, width }: BodyProfile,
  isWhole: boolean,
): SumLabels | undefined {
  const isTyped = new Set(typed.map(({ column }) => column));
  const columns = [...Array(width).keys()].filter((column) => !isTyped.has(column)).slice(0, COLUMNS_JUDGED);
  const summed = typed.flatMap(({ column, kind }) => (kind === "number" ? column : [])).slice(0, COLUMNS_JUDGED);
  if (columns.length === 0 || summed.length === 0) return undefined;
  const data: string[][] = [];
  const found: { label: string; rows: number; isSure: boolean }[] = [];
  const all = new RunningSums(summed);
  let group = new RunningSums(summed);
  for (const cells of rows) {
    const values = summed.map((column) => numberIn(cells[column]));
    const sums = [group, all].find((each) => each.countMet(values) > 0);
    const isLikeAbove = columns.every((column) => cells[column] === data.at(-1)?.[column]);
    if (!sums || isLikeAbove || (sums === all && all.rows === found.at(-1)?.rows)) {
      data.push(cells);
      for (const each of [group, all]) each.add(values);
      continue;
    }
    const own = data.slice(-sums.rows);
    const lacksCell = columns.some((column) => !cells[column] && own.every((row) => row[column]));
    const isNoAccident = own.length >= MANY_SUMMED || sums.countMet(values) > 1;
    const isSure = isNoAccident && (lacksCell || (isWhole && cells === rows.at(-1)));
    found.push({ label: labelOf(cells, data.at(-1)!, columns), rows: sums.rows, isSure });
    group = new RunningSums(summed);
  }
  if (found.length === 0) return undefined;
  const ordinary = data.slice(1).map((cells, at) => labelOf(cells, data[at], columns));
  const labels = [...groupBy(found, ({ label }) => label)]
    .filter(([, sums]) => sums.length > 1 || sums[0].isSure)
    .filter(([label, sums]) => ordinary.filter((other) => other === label).length < sums.length)
    .map(([label]) => label);
  return labels.length > 0 ? { columns, labels } : undefined;
}

/** @param above The last row of data. */
export function hasSumLabel(cells: string[], above: string[], { columns, labels }: SumLabels): boolean {
  return labels.includes(labelOf(cells, above, columns));
}

/** A row's text, with a mark in place of whatever it repeats from the row above: its group's name. */
function labelOf(cells: string[], above: string[], columns: number[]): string {
  const parts = columns.map((column) => {
    const [text, name] = [cells, above].map((row) => row[column]?.trim() ?? "");
    return name === "" ? text : text.replace(name, "\0");
  });
  return parts.join("\t");
}

class RunningSums {
  rows = 0;
  private readonly columns: { sum: number; count: number }[];

  constructor(summed: number[]) {
    this.columns = summed.map(() => ({ sum: 0, count: 0 }));
  }

  add(values: number[]): void {
    this.rows++;
    this.columns.forEach((column, at) => {
      if (!values[at]) return;
      column.sum += values[at];
      // Gains and losses may add up to any ordinary value.
      column.count += values[at] > 0 ? 1 : -Infinity;
    });
  }

  /** How many of a row's numbers are these sums, if at least half are. Others may be rates or means. */
  countMet(values: number[]): number {
    const met = this.columns.filter(
      ({ sum, count }, at) => count >= FEWEST_SUMMED && Math.abs(values[at] / sum - 1) <= TOLERANCE,
    );
    return met.length >= values.filter((value) => value).length / 2 ? met.length : 0;
  }
}

/** Whether a last row has no label, and the sum of some column. Of a long table, only the first rows are at hand to add up. */
export function isUnlabelledSum(cells: string[], firstRows: string[][], typed: BodyProfile["typed"]): boolean {
  const words = cells.map((cell) => cell.trim());
  if (words.some((word) => kindOf(word) === "text" || kindOf(word) === "date")) return false;
  const position = firstRows.findIndex((row) => words.every((word, column) => (row[column] ?? "") === word));
  const rows = position < 0 ? firstRows : firstRows.slice(0, position);
  return rows.every((row) => isFilled(row[0])) && sumsRows(words, rows, typed, position >= 0);
}

/** Whether some cell is the sum of its column in these rows or, if there are more of them, no less than that. */
export function sumsRows(cells: string[], rows: string[][], typed: BodyProfile["typed"], areAll: boolean): boolean {
  return typed.some(({ column }) =>
    numberParsers.some((parser) => {
      const values = rows.map((row) => parser.parse(row[column] ?? "")).filter((value) => value);
      const [sum, total] = [values.reduce((all, value) => all + value, 0), parser.parse(cells[column])];
      if (values.length < FEWEST_SUMMED) return false;
      if (areAll) return Math.abs(total - sum) <= 0.001 * Math.abs(sum) && sum !== 0;
      return values.length > rows.length / 2 && values.every((value) => value > 0) && total >= 0.999 * sum;
    }),
  );
}

export function numberIn(cell: string = ""): number {
  const value = numberParsers[0].parse(cell);
  return value === value ? value : numberParsers[1].parse(cell);
}
