import { mean, range, sum, variance } from "d3-array";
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

/** Both tools' runs on one table. A simulated table is drawn afresh each time, so that no one draw's luck decides. */
async function runBoth(entry, metric, repeats, seed) {
  const draws = entry.simulate ? range(repeats).map((repeat) => [1, 1000 * seed + repeat]) : [[repeats, seed]];
  const [ours, peer] = [[], []];
  let version;
  for (const [divisions, drawSeed] of draws) {
    const prepared = await prepare(entry, metric, divisions, drawSeed);
    const { y, splits, event } = prepared.request;
    const scored = (run, index) => {
      const actual = splits[index].test.map((position) => y[position]);
      return { ...run, score: METRICS[metric].score(actual, run.guesses, event) };
    };
    const answer = askPeer("test/bench/quality/tuned_sklearn.py", prepared.request);
    version = answer.version;
    ours.push(...splits.map((split) => runOurs(prepared, split)).map(scored));
    peer.push(...answer.runs.map(scored));
  }
  const error = Math.sqrt(variance(ours, ({ score }, index) => score - peer[index].score) / repeats);
  return { ours: average(ours), peer: average(peer), error, version };
}

const average = (runs) => ({
  score: mean(runs, ({ score }) => score),
  claimed: mean(runs, ({ claimed }) => claimed),
  leaves: Math.exp(mean(runs, ({ leaves }) => Math.log(leaves))),
});
const cell = ({ score, leaves }) => `${score.toFixed(3)} (${leaves.toFixed(leaves < 100 ? 1 : 0)})`;

/**
 * For each kind of table: the mean score on rows that neither tool saw, with the geometric mean of leaves, and the
 * difference with its standard error.
 */
export async function quality({ seed, repeats = 5, kinds = Object.keys(KINDS) }) {
  const lines = [];
  for (const kind of kinds) {
    const { metric, tables } = KINDS[kind];
    const results = [];
    for (const [table, entry] of Object.entries(tables))
      results.push({ table, ...(await runBoth(entry, metric, repeats, seed)) });
    const all = {
      table: "**all**",
      ours: average(results.map(({ ours }) => ours)),
      peer: average(results.map(({ peer }) => peer)),
      error: Math.sqrt(sum(results, ({ error }) => error ** 2)) / results.length,
    };
    for (const { table, ours, peer, error } of [...results, all]) {
      lines.push({
        kind,
        table,
        SplitLens: cell(ours),
        "its own estimate": ours.claimed?.toFixed(3),
        [`scikit-learn ${results[0].version}, one-hot, tuned`]: cell(peer),
        difference: `${(ours.score - peer.score).toFixed(3)} ± ${error.toFixed(3)}`,
      });
    }
  }
  return lines;
}
