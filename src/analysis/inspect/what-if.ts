import { InputError } from "../../protocol/errors";
import type { DecimalMark } from "../../model/read-options";
import { pathTo } from "../../model/rule";
import { inputsOf, type PortableTree } from "../../model/saved/portable-tree";
import type { Field, PickedRow, Trace, TypedValue } from "../../protocol/what-if";
import { rowCells } from "../../table/profile";
import type { Table } from "../../table/table";
import { predictRow } from "../predict/predict-row";
import { parsersOfTyped } from "./typed-threshold";
import type { ColumnReading } from "../../model/saved/reading";

export const MOST_SUGGESTIONS = 200;

/** The columns that a tree asks about, the most important first. */
export function fieldsOf(portable: PortableTree): Field[] {
  const importance = new Map(portable.tree.columns.map((column) => [column.name, column.importance]));
  return inputsOf(portable)
    .map(({ name, type, format, levels }) => ({ name, type, format, levels: levels.slice(0, MOST_SUGGESTIONS) }))
    .sort((a, b) => importance.get(b.name)! - importance.get(a.name)!);
}

/** Each number is read by itself, as a threshold is, so that one field never changes what another means. */
export function withTypedSpellings<Column extends ColumnReading>(columns: Column[], values: TypedValue[]): Column[] {
  const texts = new Map(values.map(({ column, text }) => [column, text]));
  return columns.map((column) => {
    const typed = column.type === "number" ? parsersOfTyped(column, texts.get(column.name) ?? "").at(0) : undefined;
    return typed ? { ...column, spelling: typed.name as DecimalMark } : column;
  });
}

export function traceValues({ tree, reading }: PortableTree, values: TypedValue[]): Trace {
  const { nodes } = tree;
  const columns = withTypedSpellings(reading.columns, values);
  const { leaf, notes } = predictRow({ tree, reading: { ...reading, columns } }, values);
  return { turns: pathTo(leaf, (id) => nodes[id]), leaf: nodes[leaf], notes };
}

/** Every column is given, so that the row stays whole when a refit asks about others. */
export function rowOnLine(table: Table, target: string, line: number = table.lineOf(0)): PickedRow {
  let [row, last] = [0, table.rows - 1];
  while (row < last) {
    const middle = (row + last) >>> 1;
    if (table.lineOf(middle) < line) row = middle + 1;
    else last = middle;
  }
  if (table.lineOf(row) !== line) {
    const which = table.sampledFrom ? "No row of the sample" : "No row";
    const [place, unit] = table.unit === "row" ? ["is row", "row"] : ["starts on line", "line"];
    throw new InputError(`${which} ${place} ${line}. Try ${unit} ${table.lineOf(row)}.`);
  }
  const cells = rowCells(table, row);
  const values = table.columns.map(({ name }, index) => ({ column: name, text: cells[index] ?? "" }));
  return { line, values, actual: cells[table.columns.findIndex(({ name }) => name === target)] };
}
