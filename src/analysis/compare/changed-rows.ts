import { CHANGED_ROWS_PAGE, type ChangedRows } from "../../protocol/comparison";
import { rankedImportances } from "../../wording/comparison";
import { wordPrediction } from "../../wording/tree";
import { rowCells } from "../../table/profile";
import type { ComparedFits } from "./compared-fits";

const MOST_COLUMNS = 8;

/** One page of the rows on which the trees disagree, in the file's order. */
export function listChangedRows({ fits, routed, changedRows }: ComparedFits, offset: number): ChangedRows {
  const { table, target } = fits[0].plan;
  const columns = rankedImportances(fits.map(({ tree }) => tree))
    .slice(0, MOST_COLUMNS)
    .map(({ name }) => name);
  const positions = [target.name, ...columns].map((name) => table.columns.findIndex((column) => column.name === name));
  const rows = Array.from(changedRows.subarray(offset, offset + CHANGED_ROWS_PAGE), (row) => {
    const all = rowCells(table, row);
    const [actual, ...cells] = positions.map((position) => all[position]);
    const predictions = routed.map((each) => wordPrediction(each.leafOf(row), each.tree));
    return { line: table.lineOf(row), actual, predictions, cells };
  });
  return { columns, rows };
}
