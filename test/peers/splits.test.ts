import { describe, expect, test } from "vitest";
import { grow, randomData, recipeFor, rowsByNode } from "../tree/tables";
import { askPeer, PEERS } from "./peers";

const featureColumns = (data) => recipeFor(data).features.map((name) => data[name]);

describe.skipIf(!PEERS)("peers (set SPLITLENS_PEERS to run)", () => {
  // scikit-learn breaks ties at random, so it is asked for the best split of each of our nodes, and gains are compared.
  test.each([
    ["gini", "gini", 2],
    ["gini", "gini", 5],
    ["entropy", "entropy", 2],
    ["entropy", "entropy", 5],
    ["variance", "squared_error", 0],
    ["poisson", "poisson", 0],
  ])("%s agrees with scikit-learn's %s at every node, with %d classes", (criterion, theirs, classes) => {
    const kinds = ["normal", "rounded", "integers", "normal", "zeros"];
    const cases = [
      { shape: { seed: 1, rows: 400 }, recipe: {} },
      { shape: { seed: 2, rows: 400, weighted: true, missing: 0.2 }, recipe: { minSamplesLeaf: 3 } },
      { shape: { seed: 3, rows: 30_000, missing: 0.1 }, recipe: { maxDepth: 6, minSamplesLeaf: 5 } },
    ].map(({ shape, recipe }) => {
      const data = randomData({ ...shape, classes, kinds });
      // scikit-learn forbids a child of only zeros, which we allow.
      if (criterion === "poisson") data.y = data.y.map((y) => Math.exp(y / 3));
      return { data, tree: grow(data, { ...recipe, criterion }) };
    });
    const answers = askPeer(
      "test/peers/sklearn_nodes.py",
      cases.map(({ data, tree }) => ({
        columns: featureColumns(data),
        y: data.y,
        w: data.w,
        criterion: theirs,
        minLeaf: tree.limits.minSamplesLeaf,
        nodes: rowsByNode(tree, data),
      })),
    );
    cases.forEach(({ tree }, index) => {
      expect(tree.nodes.length).toBeGreaterThan(40);
      tree.nodes.forEach((node, id) => {
        expect(node.impurity).toBeCloseTo(answers[index][id].impurity, 9);
        if (node.stop !== "max-depth") expect(node.gain ?? 0).toBeCloseTo(answers[index][id].gain, 9);
      });
    });
  });

  test.each([
    ["reg:squarederror", 0],
    ["binary:logistic", 2],
  ])("newton grows XGBoost's first exact tree for %s", (objective, classes) => {
    const cases = [0, 1, 25].map((lambda, index) => {
      const kinds = ["normal", "rounded", "integers"];
      const data = randomData({
        seed: 7 + index,
        rows: 6000,
        classes,
        kinds,
        noise: 3,
        missing: index / 10,
        weighted: index === 2,
      });
      return { data, lambda, tree: grow(data, { criterion: "newton", lambda, maxDepth: 3 }) };
    });
    const answers = askPeer(
      "test/peers/xgboost_tree.py",
      cases.map(({ data, lambda }) => {
        const y = classes ? data.y.map((label) => Number(label === "c1")) : data.y;
        return { columns: featureColumns(data), y, w: data.w, objective, lambda, maxDepth: 3 };
      }),
    );
    cases.forEach(({ tree }, index) => {
      expect(tree.leaves).toBeGreaterThan(5);
      const pairs = [[tree.nodes[0], answers[index]]];
      for (const [ours, theirs] of pairs) {
        // XGBoost works in float32.
        expect(ours.newton.hessian / theirs.cover).toBeCloseTo(1, 4);
        expect(ours.split?.column).toBe(theirs.split?.replace("f", "x"));
        if (!ours.split) continue;
        expect(ours.gain / theirs.gain).toBeCloseTo(1, 3);
        const ourChildren = ours.children
          .map((id) => tree.nodes[id])
          .sort((a, b) => a.newton.hessian - b.newton.hessian);
        theirs.children
          .sort((a, b) => a.cover - b.cover)
          .forEach((child, side) => pairs.push([ourChildren[side], child]));
      }
    });
  });

  test("category groupings are rpart's", () => {
    const settings = [
      ["gini", 2],
      ["gini", 4],
      ["entropy", 2],
      ["entropy", 4],
      ["variance", 0],
    ];
    const cases = settings.flatMap(([criterion, classes]) =>
      [1, 2, 3, 4].map((seed) => {
        const { x0, x1, y } = randomData({ seed, rows: 900, classes, kinds: ["many levels", "few levels"] });
        // Two classes and regression are exact at any number of levels, so they get 24.
        const x = classes > 2 ? x0 : x0.map((level, row) => level + x1[row]);
        return { x, y, criterion, split: criterion === "entropy" ? "information" : "gini" };
      }),
    );
    const answers = askPeer("test/peers/rpart_groups.R", cases);
    cases.forEach(({ x, y, criterion }, index) => {
      const [root] = grow({ x, y }, { criterion, maxDepth: 1 }).nodes;
      // rpart reports rows × gain, in nats for entropy, and for regression the share of variance explained.
      const scale = { gini: root.rows, entropy: root.rows * Math.LN2, variance: 1 / root.impurity }[criterion];
      expect(root.gain * scale).toBeCloseTo(answers[index].improve, 8);
      expect(root.split.groups).toContainEqual(answers[index].left);
    });
  });
});
