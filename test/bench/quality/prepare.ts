import { openAsBlob } from "node:fs";
import { range, shuffler } from "d3-array";
import { planFit } from "../../../src/analysis/fit/plan";
import { runNow } from "../../../src/runtime/steps";
import { readTable } from "../../../src/table/read-table";
import { randomSource } from "../../../src/tree/random";
import { cellsAt, mapCells } from "../../../src/tree/training-set";
import { askPeer } from "../../peers/peers";
import { NoPublicTables } from "../measure";
import { toCsv } from "./simulate";

const TRAINING_SHARE = 0.7;

const cellAt = (column, row) =>
  column.levels
    ? (column.levels[column.codes[row]] ?? null)
    : Number.isNaN(column.values[row])
      ? null
      : column.values[row];

async function read({ file, mlbench, simulate, read = {} }, seed) {
  if (mlbench) return readTable(new Blob([askPeer("test/bench/quality/mlbench.R", mlbench).join("\n")]), read);
  if (simulate) return readTable(new Blob([toCsv(simulate(seed))]), read);
  if (!process.env.SPLITLENS_SHARED_DATA) throw new NoPublicTables();
  return readTable(await openAsBlob(`${process.env.SPLITLENS_SHARED_DATA}/${file}.csv`), read);
}

/** Positions to train on and to test on. Repeats of a table in time order end at earlier and earlier rows. */
function divide(count, { later, groups }, random, repeat) {
  if (later) {
    const end = Math.round(count * (1 - 0.04 * repeat));
    return { train: range(Math.round(0.75 * end)), test: range(Math.round(0.75 * end), end) };
  }
  const units = shuffler(random)(groups ? [...new Set(groups)] : range(count));
  const cut = Math.round(TRAINING_SHARE * units.length);
  if (!groups) return { train: units.slice(0, cut), test: units.slice(cut) };
  const trained = new Set(units.slice(0, cut));
  const isTrained = (position) => trained.has(groups[position]);
  return { train: range(count).filter(isTrained), test: range(count).filter((position) => !isTrained(position)) };
}

/** Some rows of some columns, as if they had been read from a file of their own. */
function tableOf(columns, rows) {
  const own = columns.map((whole) => {
    const column = mapCells(whole, (cells) => cellsAt(cells, rows));
    const missing = rows.filter((row) => cellAt(whole, row) === null).length;
    if (!column.levels) return { ...column, missing };
    const used = [...new Set(column.codes)].filter((code) => code >= 0).sort((a, b) => a - b);
    const renumbered = new Map(used.map((code, index) => [code, index]));
    const codes = column.codes.map((code) => renumbered.get(code) ?? code);
    return { ...column, missing, codes, levels: used.map((code) => column.levels[code]) };
  });
  return { rows: rows.length, columns: own, notes: [], lineOf: (row) => row + 2 };
}

/** One of the tables in kinds.ts, divided `repeats` times, in our form and the peer's. */
export async function prepare(entry, metric, repeats, seed) {
  const { file, mlbench, simulate, read: _, keep, group, later, event, peer = {}, ...rest } = entry;
  const { dropped = [], unknown = [], withheld = [], ...options } = rest;
  const table = await read(entry, seed);
  const named = (name) => table.columns.find((column) => column.name === name);
  const { set, target } = runNow(planFit(table, { target: "y", ...options, prune: "none" }));
  const { task } = set.outcome;
  const rows = [...set.rows].filter((row) => keep?.((name) => cellAt(named(name), row)) ?? true);
  const cellsOf = (column) => rows.map((row) => cellAt(column, row));
  const y = cellsOf(target).map(task === "regression" ? Number : String);
  const groups = group && cellsOf(named(group));
  const splits = range(repeats).map((repeat) =>
    divide(rows.length, { later, groups }, randomSource(seed, repeat), repeat),
  );

  const ours = table.columns.filter(({ name }) => !withheld.includes(name));
  const blank = (column) => mapCells(column, (cells) => cells.map(() => (column.levels ? -1 : NaN)));
  const whenPredicting = ours.map((column) => (unknown.includes(column.name) ? blank(column) : column));
  const rowsAt = (positions) => Int32Array.from(positions, (position) => rows[position]);
  const theirs = set.features.filter(({ name }) => ![...dropped, ...withheld, group].includes(name));
  const holdOut = later ? "later" : group ? "group" : "random";
  return {
    recipe: { ...options, target: target.name, task },
    tablesOf: ({ train, test }) => [tableOf(ours, rowsAt(train)), tableOf(whenPredicting, rowsAt(test))],
    request: { task, y, splits, columns: theirs.map(cellsOf), groups, holdOut, metric, event, options: peer },
  };
}
