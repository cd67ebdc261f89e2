import { mean, range } from "d3-array";
import type { Value } from "../../model/condition";
import { formatShare } from "../../wording/format";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import { inputOf } from "../../model/saved/portable-tree";
import { isFilled } from "../../table/csv/records";
import { chooseReaders } from "../../table/schema/choose-readers";
import { findTable } from "../../table/schema/find-table";
import { learnReading } from "../../table/schema/learn";
import { rawRecords } from "../../table/csv/raw-records";
import type { Pattern } from "../../table/schema/table-like";
import type { Source } from "../../table/source";
import type { Column, Table } from "../../table/table";
import { runInSlices, type Steps } from "../../runtime/steps";

const MOST_ROWS_PROBED = 2000;
const MOST_CELLS_PROBED = 100_000;
const ROWS_BETWEEN_PAUSES = 2000;
/** Standard errors by which repeats must pass chance. A false alarm would teach people to ignore the warning. */
const SURPRISE = 4;

/** Evenly spaced rows of the test file, in every column that it shares with the training table. */
interface Probe {
  columns: Column[];
  rows: Value[][];
}

/** A path for each probed row, a step a cell, so that most other rows are ruled out by their first cells. */
interface Branch {
  next: Map<Value, Branch>;
  met: number;
}

/**
 * Says how much of a test file of `testRows` rows repeats the training table, as a copy, a shuffle or a part of it would.
 * In a table of few distinct rows, fresh rows have twins too, so the training rows' own share of twins is allowed for.
 */
export async function findOverlap(
  source: Source,
  like: Pattern,
  options: ReadOptions,
  testRows: number,
  job?: Job,
): Promise<string | undefined> {
  const probe = await readProbe(source, like, options, testRows, job);
  const { table } = like;
  const own = spaced(table.rows, probe.columns.length).map((row) => probe.columns.map((column) => cellOf(column, row)));
  const isCopy =
    testRows === table.rows && probe.rows.every((values, row) => values.every((value, at) => value === own[row]?.[at]));
  const twins = await runInSlices(countTwins([...probe.rows, ...own], probe.columns, table), "Checking", job);
  const repeats = twins.slice(0, probe.rows.length).map((count) => Number(count > 0));
  const byChance = twins.slice(probe.rows.length).map((count) => Number(count > 1));
  const [share, pooled] = [mean(repeats)!, mean([...repeats, ...byChance])!];
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / repeats.length + 1 / byChance.length));
  if (!isCopy && share - mean(byChance)! <= SURPRISE * error) return undefined;
  const amount = share === 1 ? "The test rows" : `About ${formatShare(share, 0)} of the test rows`;
  return `${amount} are also training rows, so the test figures flatter the tree. Choose a file of other rows.`;
}

function spaced(rows: number, columns: number): number[] {
  return range(0, rows, Math.ceil(rows / Math.min(MOST_ROWS_PROBED, MOST_CELLS_PROBED / columns)));
}

async function readProbe(
  source: Source,
  like: Pattern,
  options: ReadOptions,
  count: number,
  job?: Job,
): Promise<Probe> {
  const { table, read, target } = like;
  const file = await findTable(source, learnReading(table, read, like.columns), target, options, job);
  const places = new Map(file.layout.names.map((name, place) => [name.toLowerCase(), place]));
  const exactPlaces = new Map(file.layout.names.map((name, place) => [name, place]));
  const placeOf = ({ name }: Column): number | undefined => exactPlaces.get(name) ?? places.get(name.toLowerCase());
  const columns = table.columns.filter((column) => placeOf(column) !== undefined);
  const wanted = new Set(spaced(count, columns.length));
  const rows: string[][] = [];
  let row = 0;
  for await (const records of rawRecords(file, job)) {
    for (const { cells, isRow } of records)
      if (isRow && cells.some(isFilled) && wanted.has(row++))
        rows.push(columns.map((column) => cells[placeOf(column)!]));
  }
  const names = columns.map(({ name }) => name);
  const inputs = learnReading(table, read, names).columns.map((reading, at) => {
    const column = columns[at];
    return inputOf(reading, column.type === "category" ? column.levels : []);
  });
  const readers = chooseReaders(inputs, { rows, delimiter: file.layout.delimiter, isOtherLocale: false }, options, []);
  return { columns, rows: rows.map((cells) => cells.map((cell, at) => readers[at](cell) ?? null)) };
}

/** How many rows of the table equal each of `rows`. */
function* countTwins(rows: Value[][], columns: Column[], table: Table): Steps<number[]> {
  const root: Branch = { next: new Map(), met: 0 };
  const ends = rows.map((values) =>
    values.reduce((branch: Branch, value) => {
      if (!branch.next.has(value)) branch.next.set(value, { next: new Map(), met: 0 });
      return branch.next.get(value)!;
    }, root),
  );
  for (let row = 0; row < table.rows; row++) {
    let branch: Branch | undefined = root;
    for (let at = 0; branch && at < columns.length; at++) branch = branch.next.get(cellOf(columns[at], row));
    if (branch) branch.met++;
    if (row % ROWS_BETWEEN_PAUSES === 0) yield row / table.rows;
  }
  return ends.map(({ met }) => met);
}

function cellOf(column: Column, row: number): Value {
  if (column.type === "category") return column.levels[column.codes[row]] ?? null;
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}
