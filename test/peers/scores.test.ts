import { mean } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { fitTree } from "../../src/analysis/fit/fit";
import { measureFit } from "../../src/analysis/score/measure";
import { shuffleImportance } from "../../src/analysis/score/shuffle-importance";
import { stabilityOf } from "../../src/analysis/stability/stability";
import { runNow } from "../../src/runtime/steps";
import { tableOf } from "../tree/tables";
import { askPeer, PEERS } from "./peers";

const SCRIPT = "test/peers/sklearn_scores.py";
const MIN_LEAF = 20;
const close = (value) =>
  typeof value === "number"
    ? expect.closeTo(value, 9)
    : Array.isArray(value)
      ? value.map(close)
      : { tree: close(value.tree), baseline: close(value.baseline) };

/** Whole numbers, whose midpoints both programs write alike. The target follows `a`, and `b` by `second`. */
function dataOf(rows, second, toTarget) {
  const normal = randomNormal.source(randomLcg(0.3))();
  const [a, b, c] = [0, 1, 2].map(() => Array.from({ length: rows }, () => Math.round(30 * normal())));
  return { a, b, c, y: a.map((_, row) => toTarget(a[row] + second * b[row] + 15 * normal())) };
}

/** Weights that all differ leave no tie for scikit-learn to break at random. */
function both(toTarget) {
  const data = dataOf(1200, 0.6, toTarget);
  const w = data.y.map((_, row) => 1.5 + Math.sin(row));
  const fit = runNow(fitTree(tableOf({ ...data, w }), { target: "y", weight: "w", minSamplesLeaf: MIN_LEAF }));
  const { task, ccpAlpha: alpha, leaves } = fit.tree;
  const folds = fit.validated.validation.folds.map(({ heldOut }) => [...heldOut.rows]);
  const columns = [data.a, data.b, data.c];
  const peer = askPeer(SCRIPT, { columns, y: data.y, w, folds, task, alpha, minLeaf: MIN_LEAF });
  expect(leaves).toBeGreaterThan(5);

  // The shuffles differ, so importance agrees only to within their noise.
  const rises = new Map(runNow(shuffleImportance(fit)).columns.map(({ column, rise }) => [column, rise]));
  ["a", "b", "c"].forEach((name, at) =>
    expect(Math.abs((rises.get(name) ?? 0) - peer.rises[at])).toBeLessThan(0.005 + 0.06 * peer.rises[at]),
  );
  return { report: runNow(measureFit(fit)), tree: fit.tree, peer };
}

test.skipIf(!PEERS)("validated class scores and importance are scikit-learn's on the same folds", () => {
  const { report, tree, peer } = both((value) => (value < -25 ? "p" : value < 10 ? "q" : "r"));
  expect(report).toMatchObject({
    accuracy: close(peer.accuracy),
    balancedAccuracy: close(peer.balancedAccuracy),
    auc: close(mean(peer.auc)),
    confusion: { names: ["p", "q", "r"], amounts: close(peer.confusion) },
  });
  const classes = report.classes.toSorted((first, second) => first.label - second.label);
  for (const key of ["precision", "recall", "auc"]) expect(classes.map((each) => each[key])).toEqual(close(peer[key]));
  expect({ tree: tree.validation.score, baseline: tree.validation.baseline }).toEqual(close(peer.accuracy));
});

test.skipIf(!PEERS)("validated regression scores and importance are scikit-learn's on the same folds", () => {
  const { report, peer } = both((value) => value);
  expect(report).toMatchObject({ rmse: close(peer.rmse), mae: close(peer.mae) });
  // Ours is measured from the baseline's error, which puts the baseline at 0.
  expect(report.r2).toEqual(close({ tree: 1 - (1 - peer.r2.tree) / (1 - peer.r2.baseline), baseline: 0 }));
});

test.skipIf(!PEERS)("stability agrees with a bootstrap of scikit-learn's stumps", () => {
  const rounds = 1000;
  const data = dataOf(300, 0.9, (value) => (value < 0 ? "p" : "q"));
  const { plan, tree } = runNow(fitTree(tableOf(data), { target: "y", prune: "none", maxDepth: 1 }));
  const ours = runNow(stabilityOf(plan, tree.nodes[0], plan.set.rows));
  const peer = askPeer(SCRIPT, { columns: [data.a, data.b, data.c], y: data.y, rounds });
  expect(ours.gain).toBeCloseTo(peer.gain, 12);

  // Of 100 draws, a share has a standard error of at most 0.05.
  const winShare = peer.thresholds.length / rounds;
  expect(winShare).toBeLessThan(0.95);
  expect(Math.abs(ours.wins / ours.resamples - winShare)).toBeLessThan(0.12);
  for (const [spread, values] of [
    [ours.threshold, peer.thresholds],
    [ours.heldOut.gain, peer.heldOut],
    [ours.shuffled.gain, peer.shuffled],
  ]) {
    for (const [key, share, slack] of [
      ["low", 0.05, 0.07],
      ["median", 0.5, 0.15],
      ["high", 0.95, 0.07],
    ]) {
      expect(mean(values, (value) => +(value < spread[key]))).toBeLessThan(share + slack);
      expect(mean(values, (value) => +(value <= spread[key]))).toBeGreaterThan(share - slack);
    }
  }
});
