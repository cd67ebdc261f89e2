import type { Tree } from "../tree";
import { matchingOf, type CategoryMatching } from "./categories";
import type { ColumnReading, Reading } from "./reading";

/** All that scoring a row takes, away from the table that the tree was fitted to. */
export interface PortableTree {
  tree: Tree;
  /** Covers every column in `usedColumns(tree)`. */
  reading: Reading;
}

export interface Input extends ColumnReading {
  /** The categories that cells are matched with. */
  levels: string[];
  matching: CategoryMatching;
}

/** The columns that some split asks about, in the table's order. */
export function usedColumns({ nodes, columns }: Tree): string[] {
  const used = new Set(nodes.map((node) => node.split?.column));
  return columns.map(({ name }) => name).filter((name) => used.has(name));
}

/** The used columns, each with how it is read and the categories that the tree names. */
export function inputsOf({ tree, reading }: PortableTree): Input[] {
  const levels = new Map(usedColumns(tree).map((name) => [name, new Set<string>()]));
  for (const { split } of tree.nodes)
    for (const level of split?.groups?.flat() ?? []) levels.get(split!.column)!.add(level);
  const readings = new Map(reading.columns.map((column) => [column.name, column]));
  return [...levels].map(([name, named]) => inputOf(readings.get(name)!, [...named]));
}

export function inputOf(column: ColumnReading, known: string[]): Input {
  const levels = [...new Set([...known, ...(column.categories ?? [])])].sort();
  return { ...column, levels, matching: matchingOf(levels, column.foldsCase ?? false) };
}
