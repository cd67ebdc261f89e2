import type { RowPage } from "../../protocol/inspection";
import { pathTo } from "../../model/rule";
import { rowCells } from "../../table/profile";
import type { Tree } from "../../model/tree";
import type { Column, Table } from "../../table/table";

const MOST_COLUMNS = 40;

/** Some of a node's rows. The target comes first, then the columns that the node and the path to it ask about. */
export function rowPage(
  { plan: { table, target }, tree: { nodes } }: { plan: { table: Table; target: Column }; tree: Tree },
  id: number,
  rows: Int32Array,
): Omit<RowPage, "total"> {
  const asked = pathTo(id, (index) => nodes[index]).map(({ condition }) => condition.column);
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  const names = new Set([target.name, nodes[id].split?.column ?? target.name, ...asked, ...byName.keys()]);
  const columns = [...names].slice(0, MOST_COLUMNS);
  const shown = { columns: columns.map((name) => byName.get(name)!) };
  return {
    columns,
    rows: Array.from(rows, (row) => ({
      line: table.lineOf(row),
      cells: rowCells(shown, row),
    })),
  };
}
