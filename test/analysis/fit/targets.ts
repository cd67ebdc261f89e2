import { fitTree } from "../../../src/analysis/fit/fit";
import { runNow } from "../../../src/runtime/steps";
import { rowsByNode, tableOf } from "../../tree/tables";

export const columnsOf = (records) =>
  Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((record) => record[name])]));

export const fit = (data, recipe = {}) => runNow(fitTree(tableOf(data), { target: "y", ...recipe }));

/** The leaf that each row reaches. */
export function leavesOf(tree, data) {
  const leaves = [];
  for (const [id, rows] of rowsByNode(tree, data).entries())
    if (!tree.nodes[id].split) for (const row of rows) leaves[row] = tree.nodes[id];
  return leaves;
}
