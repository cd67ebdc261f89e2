import { mean, range } from "d3-array";
import { fitTree } from "../../../src/analysis/fit/fit";
import { groupByLeaf } from "../../../src/analysis/score/leaf-groups";
import { runNow } from "../../../src/runtime/steps";
import { askPeer } from "../../peers/peers";
import { KINDS } from "./kinds";
import { METRICS } from "./metrics";
import { prepare } from "./prepare";

function runOurs({ recipe, tablesOf, request: { metric, event } }, split) {
  const [training, test] = tablesOf(split);
  const { tree } = runNow(fitTree(training, recipe));
  const guesses = [];
  for (const { leaf, rows } of runNow(groupByLeaf(tree.nodes, test.columns, Int32Array.from(range(test.rows)))).groups)
    for (const row of rows) guesses[row] = METRICS[metric].guess(leaf, tree, event);
  return { guesses, leaves: tree.leaves, claimed: metric === "usual" ? tree.validation?.score : undefined };
}

const average = (runs) => ({
  score: mean(runs, ({ score }) => score),
  claimed: mean(runs, ({ claimed }) => claimed),
  leaves: Math.exp(mean(runs, ({ leaves }) => Math.log(leaves))),
});
const cell = ({ score, leaves }) => `${score.toFixed(3)} (${leaves.toFixed(leaves < 100 ? 1 : 0)})`;

/** For each kind of table: the mean score on rows that neither tool saw, with the geometric mean of leaves. */
export async function quality({ seed, repeats = 5, kinds = Object.keys(KINDS) }) {
  const lines = [];
  for (const kind of kinds) {
    const { metric, tables } = KINDS[kind];
    const results = [];
    let version;
    for (const [table, entry] of Object.entries(tables)) {
      const prepared = await prepare(entry, metric, repeats, seed);
      const { y, splits, event } = prepared.request;
      const actual = splits.map(({ test }) => test.map((position) => y[position]));
      const scored = (runs) =>
        average(
          runs.map((run, index) => ({ ...run, score: METRICS[metric].score(actual[index], run.guesses, event) })),
        );
      const peer = askPeer("test/bench/quality/tuned_sklearn.py", prepared.request);
      version = peer.version;
      results.push({ table, ours: scored(splits.map((split) => runOurs(prepared, split))), peer: scored(peer.runs) });
    }
    const [ours, peer] = ["ours", "peer"].map((tool) => average(results.map((result) => result[tool])));
    for (const result of [...results, { table: "**all**", ours, peer }]) {
      lines.push({
        kind,
        table: result.table,
        SplitLens: cell(result.ours),
        "its own estimate": result.ours.claimed?.toFixed(3),
        [`scikit-learn ${version}, one-hot, tuned`]: cell(result.peer),
      });
    }
  }
  return lines;
}
