import { sum } from "d3-array";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { pathTo } from "../../../src/model/rule";
import { runNow } from "../../../src/runtime/steps";
import { lookAhead } from "../../../src/tree/lookahead/look-ahead";
import { bruteForce } from "../brute-force";
import { COLUMN_KINDS, grow, randomData, recipeFor, rowsByNode, suitedTo, tableOf } from "../tables";
import { fewestErrors } from "./optimum";

const seed = Number(process.env.SPLITLENS_SEED ?? 1);
const totalGain = ({ nodes }) => sum(nodes, ({ weightedGain }) => weightedGain);
const errorsOf = ({ nodes }) => sum(nodes, (node) => (node.split ? 0 : node.rows - Math.max(...node.classCounts)));

function search(data, recipe, budget = 3e5, earlier = undefined) {
  const { plan, tree: greedy } = runNow(fitTree(tableOf(data), recipeFor(data, recipe)));
  const sizes = [Math.max(greedy.leaves, recipe.maxLeaves ?? 2 ** recipe.maxDepth)];
  const [nodes] = runNow(lookAhead(plan.set, { ...plan.options, sizes, budget, earlier }, greedy.nodes));
  return { greedy, tree: { nodes }, most: sizes[0] };
}

const shapes = fc.record({
  seed: fc.nat(),
  rows: fc.integer({ min: 12, max: 400 }),
  kinds: fc.array(fc.constantFrom(...COLUMN_KINDS), { minLength: 1, maxLength: 5 }),
  missing: fc.constantFrom(0, 0.2),
  weighted: fc.boolean(),
});
const limits = fc.constantFrom({ maxDepth: 2 }, { maxDepth: 3 }, { maxLeaves: 7 }, { maxLeaves: 6, maxDepth: 3 });
const options = fc.constantFrom(
  {},
  {},
  { minSamplesLeaf: 5 },
  { minSamplesSplit: 30 },
  { minImpurityDecrease: 0.004 },
  { multiway: true },
  { maxBins: 6 },
);

test.each([
  ["gini", 2],
  ["entropy", 4],
  ["error", 3],
  ["variance", 0],
  ["poisson", 0],
  ["log", 0],
  ["newton", 0],
  ["newton", 2],
])("%s with %i classes gives a sound tree within the limits, and never a worse one", async (criterion, classes) => {
  let better = 0;
  const property = fc.property(shapes, limits, options, (shape, limit, option) => {
    const data = suitedTo(criterion, randomData({ ...shape, classes }));
    const task = classes ? "classification" : "regression";
    const { greedy, tree, most } = search(data, { criterion, task, ...limit, ...option });
    const rounding = 1e-9 * (totalGain(greedy) + greedy.nodes[0].impurity);
    expect(totalGain(tree)).toBeGreaterThanOrEqual(totalGain(greedy) - rounding);
    if (totalGain(tree) > totalGain(greedy) + rounding) better++;

    const reached = rowsByNode(tree, data);
    const { impurity } = bruteForce(data, { criterion });
    expect(tree.nodes[0].leaves).toBeLessThanOrEqual(most);
    for (const [id, node] of tree.nodes.entries()) {
      expect([node.rows, node.forced, Boolean(node.stop)]).toEqual([reached[id].length, undefined, !node.split]);
      expect(node.impurity).toBeCloseTo(impurity(reached[id]), 6);
      expect(node.depth).toBeLessThanOrEqual(limit.maxDepth ?? Infinity);
      expect(node.rows).toBeGreaterThanOrEqual(option.minSamplesLeaf ?? 1);
      if (!node.split) continue;
      expect(node.rows).toBeGreaterThanOrEqual(option.minSamplesSplit ?? 2);
      if (option.minImpurityDecrease) expect(node.weightedGain).toBeGreaterThan(option.minImpurityDecrease - rounding);
      if (option.multiway) expect(node.split.groups?.some(({ length }) => length > 1) ?? false).toBe(false);
      if (node.lookahead) expect(node.lookahead.gainBought).toBeGreaterThan(node.lookahead.gainGivenUp);
    }
    // A tree that differs says where, and why.
    if (totalGain(tree) > totalGain(greedy) + rounding && limit.maxLeaves === undefined && !option.multiway)
      expect(tree.nodes.some(({ lookahead }) => lookahead)).toBe(true);
  });
  await fc.assert(property, { seed, numRuns: 40 });
  expect(better).toBeGreaterThan(8);
});

test("a threshold lies between the nearest values in its own node", () => {
  const data = randomData({ seed: 5, rows: 300, classes: 3, kinds: ["normal", "normal", "normal"] });
  const { tree } = search(data, { maxLeaves: 10 }, 3e6);
  const reached = rowsByNode(tree, data);
  const chosen = [...tree.nodes.entries()].filter(([, { lookahead }]) => lookahead);
  expect(chosen.length).toBeGreaterThan(1);
  for (const [id, { split }] of chosen) {
    const values = reached[id].map((row) => data[split.column][row]);
    const low = Math.max(...values.filter((value) => value <= split.threshold));
    const high = Math.min(...values.filter((value) => value > split.threshold));
    expect(Math.abs(split.threshold - (low + high) / 2)).toBeLessThan(0.3 * (high - low));
  }
});

test("the user's decisions stay, with their rows and their cost", async () => {
  const property = fc.property(shapes, fc.nat(), fc.constantFrom("leaf", "grow", "split"), (shape, pick, kind) => {
    const data = randomData({ ...shape, kinds: ["normal", ...shape.kinds], classes: 2 });
    const { nodes } = search(data, { maxLeaves: 6 }).tree;
    const id = pick % nodes.length;
    const path = pathTo(id, (at) => nodes[at]).map(({ condition: split, child }) => ({ split, child }));
    const action = kind === "split" ? { column: "x0", threshold: 0.1, missing: 0, sawMissing: false } : kind;
    const { greedy, tree } = search(data, { maxLeaves: 6, steering: [{ path, action }] }, 3e5, nodes);
    const decided = (fitted) => {
      const reached = rowsByNode(fitted, data);
      return fitted.nodes.flatMap(({ forced, split, stop }, at) =>
        forced ? [[forced, split, stop, reached[at]]] : [],
      );
    };
    expect(decided(tree)).toEqual(decided(greedy));
    expect(totalGain(tree)).toBeGreaterThanOrEqual(totalGain(greedy) - 1e-9);
  });
  await fc.assert(property, { seed, numRuns: 60 });
});

test("steering loses nothing of what an earlier search found", () => {
  const data = randomData({ seed: 2, rows: 400, classes: 3, kinds: ["normal", "normal", "many levels"] });
  const { tree } = search(data, { maxLeaves: 10 }, 3e6);
  const recipe = { maxLeaves: 10, steering: [{ path: [], action: tree.nodes[0].split }] };
  expect(totalGain(search(data, recipe, 1).tree)).toBeLessThan(totalGain(tree) - 1e-3);
  expect(totalGain(search(data, recipe, 1, tree.nodes).tree)).toBeGreaterThan(totalGain(tree) - 1e-9);
});

test("says what the first split of a checkerboard gave up, and what that bought", () => {
  // The hint is right in 3 rows of 4, and then a and b can no longer settle every row within two levels.
  const rows = [0, 1].flatMap((a) => [0, 1].flatMap((b) => [0, 0, 0, 1].map((lie) => [a, b, a ^ b ^ lie, a ^ b])));
  const [a, b, hint, y] = [0, 1, 2, 3].map((column) => rows.map((row) => row[column]));
  const { greedy, tree } = search({ hint, a, b, y: y.map(String) }, { maxDepth: 2 });
  expect([errorsOf(greedy), errorsOf(tree)]).toEqual([4, 0]);
  // Gini goes from 0.5 to 0.375 by the hint, with nothing below it. By a it stays at 0.5, and then falls to 0.
  expect(tree.nodes[0].lookahead).toMatchObject({ instead: { column: "hint" }, gainGivenUp: 0.125, gainBought: 0.5 });
});

test("closes nine tenths of the gap between greedy Gini and the fewest errors at depth 3", () => {
  let [gap, left] = [0, 0];
  for (let table = 1; table <= 8; table++) {
    const data = randomData({ seed: table, rows: 70, classes: 2 + (table % 3), kinds: ["normal", "rounded", "zeros"] });
    const optimum = fewestErrors([data.x0, data.x1, data.x2], data.y, 3);
    const found = errorsOf(search(data, { criterion: "error", maxDepth: 3 }, 1e7).tree);
    expect(found).toBeGreaterThanOrEqual(optimum);
    gap += errorsOf(grow(data, { maxDepth: 3 })) - optimum;
    left += found - optimum;
  }
  expect(gap).toBeGreaterThan(20);
  expect(left).toBeLessThanOrEqual(0.1 * gap);
});

test("the exhaustive search agrees with trying every tree", () => {
  const fewest = (data, rows, depth) => {
    const asLeaf =
      rows.length -
      Math.max(
        0,
        ...Map.groupBy(rows, (row) => data.y[row])
          .values()
          .map(({ length }) => length),
      );
    if (depth === 0) return asLeaf;
    const cuts = [data.x0, data.x1].flatMap((cells) => rows.map((at) => (row) => cells[row] <= cells[at]));
    const sidesOf = (isLeft) => [rows.filter(isLeft), rows.filter((row) => !isLeft(row))];
    return Math.min(asLeaf, ...cuts.map((cut) => sum(sidesOf(cut), (side) => fewest(data, side, depth - 1))));
  };
  for (let table = 1; table <= 6; table++) {
    const data = randomData({ seed: table, rows: 22, classes: 4, kinds: ["normal", "integers"], noise: 4 });
    for (const depth of [2, 3])
      expect(fewestErrors([data.x0, data.x1], data.y, depth)).toBe(fewest(data, [...data.y.keys()], depth));
  }
});
