import { openAsBlob } from "node:fs";
import { mean, shuffler, sum } from "d3-array";
import { fitTree } from "../../src/analysis/fit/fit";
import { planFit } from "../../src/analysis/fit/plan";
import { readTable } from "../../src/table/read-table";
import { randomSource } from "../../src/tree/random";
import { routeRows } from "../../src/tree/route";
import { runNow } from "../../src/runtime/steps";
import { askPeer } from "../peers/peers";
import { publicTable } from "./measure";

/** Every public table with a sensible target and more than a handful of rows. */
export const TABLES = {
  "titanic-kaggle": { target: "Survived" },
  "titanic-seaborn": { target: "survived", exclude: ["alive"] },
  penguins: { target: "species" },
  "telco-churn": { target: "Churn" },
  adult: { target: "column 15" },
  "winequality-red": { target: "quality", task: "regression" },
  mushrooms: { target: "type" },
  diamonds: { target: "price" },
  "iris-noheader": { target: "column 5" },
  "breast-cancer": { target: "diagnosis" },
  "hitters-r-rownames": { target: "Salary" },
  "seattle-weather": { target: "weather" },
  "special-elections-currency": { target: "2017-2018 Dem Margin Improvement Over Partisan Lean" },
  "seoul-bike-latin1": { target: "Rented Bike Count" },
  "air-quality-decimal-comma": { target: "C6H6(GT)", read: { missing: ["-200", "-200,0"] } },
  "cnae9-wide": { target: "X1" },
  "treatment-cr": { target: "improvement" },
  "starbucks-utf16": { target: "Calories" },
};

const cellsOf = (column, rows) =>
  rows.map((row) =>
    column.levels
      ? (column.levels[column.codes[row]] ?? null)
      : Number.isNaN(column.values[row])
        ? null
        : column.values[row],
  );

/** A table as every tool gets it: the rows that have a target, and the columns that are not identifiers. */
export async function prepare(name, repeats, seed) {
  const { read = {}, ...recipe } = TABLES[name];
  const table = await readTable(await openAsBlob(publicTable(name)), read);
  const { set, target } = runNow(planFit(table, { ...recipe, prune: "none" }));
  const { task } = set.outcome;
  const rows = [...set.rows];
  const y = cellsOf(target, rows).map(task === "regression" ? Number : String);
  const splits = Array.from({ length: repeats }, (_, repeat) => {
    const order = shuffler(randomSource(seed, repeat))([...rows.keys()]);
    const cut = Math.round(0.7 * rows.length);
    return { train: order.slice(0, cut), test: order.slice(cut) };
  });
  const forPeers = { task, y, splits, columns: set.features.map((column) => cellsOf(column, rows)) };
  return { rows, features: set.features, target, forPeers };
}

export function scoreOurs({ rows, features, target, forPeers: { task, y } }, { train, test }) {
  const columns = [...features, target].map((column) => {
    const key = column.levels ? "codes" : "values";
    const cells = column[key].constructor.from(train, (index) => column[key][rows[index]]);
    return {
      ...column,
      [key]: cells,
      missing: cells.filter((cell) => (column.levels ? cell < 0 : Number.isNaN(cell))).length,
    };
  });
  const { tree } = runNow(
    fitTree({ rows: train.length, columns, notes: [], lineOf: (row) => row + 2 }, { target: target.name, task }),
  );
  const truth = new Map(test.map((index) => [rows[index], y[index]]));
  const routing = runNow(routeRows(tree.nodes, features, Int32Array.from(truth.keys())));
  const pairs = tree.nodes.flatMap(({ split, prediction }, id) =>
    split
      ? []
      : Array.from(routing.rows.subarray(routing.starts[id], routing.ends[id]), (row) => [prediction, truth.get(row)]),
  );
  const centre = mean(truth.values());
  const score =
    task === "regression"
      ? 1 - sum(pairs, ([guess, actual]) => (guess - actual) ** 2) / sum(pairs, ([, actual]) => (centre - actual) ** 2)
      : mean(pairs, ([guess, actual]) => Number(guess === actual));
  return { score, leaves: tree.leaves };
}

export function scorePeers({ forPeers }) {
  const sklearn = askPeer("test/bench/quality_sklearn.py", forPeers);
  return {
    rpart: askPeer("test/bench/quality_rpart.R", forPeers),
    "scikit-learn": sklearn.map((answer) => answer.default),
    "scikit-learn tuned": sklearn.map((answer) => answer.tuned),
  };
}

const average = (runs) => ({
  score: mean(runs, ({ score }) => score),
  leaves: Math.exp(mean(runs, ({ leaves }) => Math.log(leaves))),
});
const cell = ({ score, leaves }) => `${score.toFixed(3)} (${leaves.toFixed(leaves < 100 ? 1 : 0)})`;

/** Mean held-out accuracy or R², with the geometric mean of leaves, over 70/30 splits. */
export async function quality({ seed, repeats = 5 }) {
  const results = [];
  for (const name of Object.keys(TABLES)) {
    const prepared = await prepare(name, repeats, seed);
    const runs = {
      SplitLens: prepared.forPeers.splits.map((split) => scoreOurs(prepared, split)),
      ...scorePeers(prepared),
    };
    results.push([name, Object.fromEntries(Object.entries(runs).map(([tool, each]) => [tool, average(each)]))]);
  }
  const tools = Object.keys(results[0][1]);
  results.push([
    "all",
    Object.fromEntries(tools.map((tool) => [tool, average(results.map(([, byTool]) => byTool[tool]))])),
  ]);
  return results.map(([table, byTool]) => ({
    table,
    ...Object.fromEntries(tools.map((tool) => [tool, cell(byTool[tool])])),
  }));
}
