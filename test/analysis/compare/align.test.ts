import * as fc from "fast-check";
import { expect, test } from "vitest";
import { alignTrees } from "../../../src/analysis/compare/align";
import { runNow } from "../../../src/runtime/steps";
import { csvOf } from "../fit-text";
import { COLUMN_KINDS, grow, randomData, recipeFor, rowsByNode, tableOf } from "../../tree/tables";
import { compareText } from "./compare-text";

const align = (data, trees) => runNow(alignTrees(tableOf(data), Int32Array.from(data.y.keys()), trees));

test("splits on other columns, with their children the other way round, are the same if the rows go alike", () => {
  const x = [1, 2, 3, 4, 5, 6, 7, 8];
  const data = { x, mirror: x.map((value) => -value), y: [..."AABABBBB"] };
  const trees = ["x", "mirror"].map((column) => grow(data, { features: [column] }));
  expect(trees.map(({ nodes }) => nodes[0].split.column)).toEqual(["x", "mirror"]);
  const { forks, changedRows } = align(data, trees);
  expect([forks.length, changedRows.length]).toEqual([0, 0]);
});

test("a tree fitted to other rows is compared by where it sends these", () => {
  const old = grow({ x: [1, 2, 30, 40], y: [..."AABB"] });
  const data = { x: [1, 2, 3, 4], y: [..."AABB"] };
  const { forks, changedRows } = align(data, [old, grow(data)]);
  expect([forks.map(({ rows }) => rows), [...changedRows]]).toEqual([[4], [2, 3]]);
});

test("nodes say whether they are shared, above a fork or a fork, however they are fetched", async () => {
  const text = csvOf({ x: [1, 2, 3, 4, 5, 6, 7, 8], y: [..."AABABBBB"] });
  const { trees, ask } = await compareText(text, { target: "y" }, [{}, { maxDepth: 1 }]);
  expect(trees[0].topNodes.slice(0, 4).map(({ alignment }) => alignment)).toEqual([
    "above-fork",
    "fork",
    "shared",
    undefined,
  ]);
  expect(await ask("comparedNodes", { pane: 0, ids: [1, 2] })).toEqual(trees[0].topNodes.slice(1, 3));
  expect(await ask("decision", { pane: 0, id: 4 })).toMatchObject({ fork: 0, rule: "x ≤ 4.5", rows: 4 });
  expect((await ask("decision", { pane: 1, id: 0 })).reason).toBe(
    "Gini and Gini (depth 1) divide these rows the same way.",
  );
});

const CASES = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  rows: fc.integer({ min: 12, max: 90 }),
  classes: fc.constantFrom(0, 2, 3),
  kinds: fc.array(fc.constantFrom(...COLUMN_KINDS), { minLength: 1, maxLength: 7 }),
  missing: fc.constantFrom(0, 0.2),
  weighted: fc.boolean(),
});
const OPTIONS = fc.constantFrom({}, {}, { multiway: true }, { maxBins: 4 }, { maxDepth: 2 }, { minSamplesLeaf: 4 });

test("forks, changed rows, ranks and reasons hold on random tables", async () => {
  const property = fc.property(CASES, fc.nat(), fc.nat(), OPTIONS, async (shape, first, second, options) => {
    const data = randomData(shape);
    const names = shape.classes ? ["gini", "entropy", "error", "gain-ratio"] : ["variance", "newton"];
    const panes = [{ criterion: names[first % names.length] }, { criterion: names[second % names.length], ...options }];
    const recipe = recipeFor(data, { task: shape.classes ? "classification" : "regression" });
    const { forkCount, rowsChanged, decisions, engine, ask } = await compareText(csvOf(data), recipe, panes);
    const trees = await Promise.all(panes.map((pane) => engine.fit({ ...recipe, ...pane })));
    const reached = trees.map((tree) => rowsByNode(tree, data));

    const parts = (pane, id) =>
      new Map(trees[pane].nodes[id].children.map((child) => [`${reached[pane][child]}`, child]));
    const countForks = (a, b) => {
      const [left, right] = [parts(0, a), parts(1, b)];
      if ([...left.keys()].sort().join(";") !== [...right.keys()].sort().join(";")) return 1;
      return [...left].reduce((sum, [rows, child]) => sum + countForks(child, right.get(rows)), 0);
    };
    expect(forkCount).toBe(countForks(0, 0));

    const predict = (pane, row) =>
      trees[pane].nodes[reached[pane].findLastIndex((rows) => rows.includes(row))].prediction;
    const differs = (a, b) => (shape.classes ? a !== b : Math.abs(a - b) > 1e-9);
    const changed = [...data.y.keys()].filter((row) => differs(predict(0, row), predict(1, row)));
    expect(rowsChanged).toBe(changed.length);
    const listed = [
      ...(await ask("changedRows", { offset: 0 })).rows,
      ...(await ask("changedRows", { offset: 50 })).rows,
    ];
    expect(listed.map(({ line }) => line - 2)).toEqual(changed);

    for (const { choices, reason } of decisions) {
      // That wording is the last resort, for a better split that was passed over for no known cause.
      expect(reason).not.toContain("scores higher");
      for (const { chosenBy, marks } of choices)
        if (marks && !reason.includes("rules out")) expect(marks[chosenBy[0]].rank, reason).toBe(1);
    }
  });
  // Two cuts of one column tie in gain, and the one that gain ratio never hears has the higher ratio.
  const tie = { seed: 562789, rows: 14, classes: 3, kinds: ["normal", "integers"], missing: 0.2, weighted: false };
  await fc.assert(property, { seed: 4, numRuns: 300, examples: [[tie, 3, 0, {}]] });
});
