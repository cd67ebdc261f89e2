import { mean, range } from "d3-array";
import type { Value } from "../../model/condition";
import { formatShare } from "../../wording/format";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import { inputOf } from "../../model/saved/portable-tree";
import { chooseReaders } from "../../table/schema/choose-readers";
import { findColumns, positionOf } from "../../table/csv/find-columns";
import { learnReading } from "../../table/schema/learn";
import type { TrainingSchema } from "../../table/schema/table-like";
import { dataRows } from "../../table/rows";
import type { Source } from "../../table/source";
import type { Column, Table } from "../../table/table";
import { runInSlices, type Steps } from "../../runtime/steps";

const MOST_ROWS_SAMPLED = 2000;
const MOST_CELLS_SAMPLED = 100_000;
const ROWS_BETWEEN_PAUSES = 2000;
/** Standard errors by which repeats must pass chance. A false alarm would teach people to ignore the warning. */
const ALARM_STANDARD_ERRORS = 4;

/** Evenly spaced rows of the test file, in every column that it shares with the training table. */
interface RowSample {
  columns: Column[];
  rows: Value[][];
}

/** A trie of the sampled rows, with a level for each column. Most other rows are ruled out by their first cells. */
interface TrieNode {
  next: Map<Value, TrieNode>;
  matches: number;
}

/**
 * Says how much of a test file of `testRows` rows repeats the training table, as a copy, a shuffle or a part of it would.
 * In a table of few distinct rows, fresh rows have duplicates too, so the training rows' own share of them is allowed for.
 */
export async function findOverlap(
  source: Source,
  like: TrainingSchema,
  options: ReadOptions,
  testRows: number,
  job?: Job,
): Promise<string | undefined> {
  const sample = await readSample(source, like, options, testRows, job);
  const { table } = like;
  const own = spaced(table.rows, sample.columns.length).map((row) =>
    sample.columns.map((column) => cellOf(column, row)),
  );
  const isCopy =
    testRows === table.rows &&
    sample.rows.every((values, row) => values.every((value, at) => value === own[row]?.[at]));
  const duplicates = await runInSlices(
    countDuplicates([...sample.rows, ...own], sample.columns, table),
    "Checking",
    job,
  );
  const repeats = duplicates.slice(0, sample.rows.length).map((count) => Number(count > 0));
  const byChance = duplicates.slice(sample.rows.length).map((count) => Number(count > 1));
  const [share, pooled] = [mean(repeats)!, mean([...repeats, ...byChance])!];
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / repeats.length + 1 / byChance.length));
  if (!isCopy && share - mean(byChance)! <= ALARM_STANDARD_ERRORS * error) return undefined;
  const amount = share === 1 ? "The test rows" : `About ${formatShare(share, 0)} of the test rows`;
  return `${amount} are also training rows, so the test figures flatter the tree. Choose a file of other rows.`;
}

function spaced(rows: number, columns: number): number[] {
  return range(0, rows, Math.ceil(rows / Math.min(MOST_ROWS_SAMPLED, MOST_CELLS_SAMPLED / columns)));
}

async function readSample(
  source: Source,
  like: TrainingSchema,
  options: ReadOptions,
  count: number,
  job?: Job,
): Promise<RowSample> {
  const { table, read, target } = like;
  const { file } = await findColumns(source, learnReading(table, read, like.columns), target, options, job);
  const columns = table.columns.filter(({ name }) => positionOf(name, file.names) >= 0);
  const positions = columns.map(({ name }) => positionOf(name, file.names));
  const wanted = new Set(spaced(count, columns.length));
  const rows: string[][] = [];
  let row = 0;
  for await (const batch of dataRows(file.rows({ job }), file.names.length)) {
    for (const { cells } of batch.rows) if (wanted.has(row++)) rows.push(positions.map((position) => cells[position]));
  }
  const names = columns.map(({ name }) => name);
  const inputs = learnReading(table, read, names).columns.map((reading, at) => {
    const column = columns[at];
    return inputOf(reading, column.type === "category" ? column.levels : []);
  });
  const readers = chooseReaders(
    inputs,
    { rows, delimiter: file.dialect.delimiter, isOtherLocale: false },
    { ...options, force: true },
    [],
  );
  return { columns, rows: rows.map((cells) => cells.map((cell, at) => readers[at](cell) ?? null)) };
}

/** How many rows of the table equal each of `rows`. */
function* countDuplicates(rows: Value[][], columns: Column[], table: Table): Steps<number[]> {
  const root: TrieNode = { next: new Map(), matches: 0 };
  const ends = rows.map((values) =>
    values.reduce((node: TrieNode, value) => {
      if (!node.next.has(value)) node.next.set(value, { next: new Map(), matches: 0 });
      return node.next.get(value)!;
    }, root),
  );
  for (let row = 0; row < table.rows; row++) {
    let node: TrieNode | undefined = root;
    for (let at = 0; node && at < columns.length; at++) node = node.next.get(cellOf(columns[at], row));
    if (node) node.matches++;
    if (row % ROWS_BETWEEN_PAUSES === 0) yield row / table.rows;
  }
  return ends.map(({ matches }) => matches);
}

function cellOf(column: Column, row: number): Value {
  if (column.type === "category") return column.levels[column.codes[row]] ?? null;
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}
