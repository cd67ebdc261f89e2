import { expect, test } from "vitest";
import { prune, pruningCosts } from "../../src/tree/prune";
import { grow, randomData } from "../tree/tables";
import { askPeer, PEERS } from "./peers";

test.skipIf(!PEERS)("the pruning path is scikit-learn's", () => {
  const alphas = [0.0003, 0.001, 0.004, 0.02, 0.1];
  const cases = [
    ["gini", 2],
    ["entropy", 4],
    ["squared_error", 0],
  ].map(([criterion, classes]) => {
    const data = randomData({ seed: 11, rows: 1500, classes, kinds: ["normal", "normal", "rounded"], noise: 3 });
    // Weights that all differ leave no tie for scikit-learn to break at random.
    data.w = data.y.map((_, row) => 1.5 + Math.sin(row));
    const { nodes } = grow(data, { criterion: classes ? criterion : "variance", minSamplesLeaf: 15 });
    return {
      nodes,
      request: { columns: [data.x0, data.x1, data.x2], y: data.y, w: data.w, criterion, minLeaf: 15, alphas },
    };
  });
  const answers = askPeer(
    "test/peers/sklearn_pruning.py",
    cases.map(({ request }) => request),
  );
  cases.forEach(({ nodes }, index) => {
    const costs = pruningCosts(nodes);
    const ours = [...new Set(costs)].filter((cost) => cost > 0).sort((a, b) => a - b);
    expect(ours.length).toBeGreaterThan(20);
    // Rounding makes scikit-learn split some pure nodes, for a gain of about 1e-16.
    expect(ours).toEqual(answers[index].costs.filter((cost) => cost > 1e-14).map((cost) => expect.closeTo(cost, 10)));
    expect(alphas.map((alpha) => prune(nodes, costs, alpha)[0].leaves)).toEqual(answers[index].leaves);
  });
});
