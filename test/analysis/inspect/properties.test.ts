import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { inspectorAnswers } from "../../../src/engine/queries/inspector";
import { childFor } from "../../../src/model/condition";
import { jsonTexts } from "../../../src/runtime/text-pieces";
import { runNow } from "../../../src/runtime/steps";
import { bruteForce } from "../../tree/brute-force";
import { COLUMN_KINDS, randomData, recipeFor, rowsByNode, tableOf } from "../../tree/tables";

function inspect(data, options) {
  const [table, recipe] = [tableOf(data), recipeFor(data, options)];
  const fit = runNow(fitTree(table, recipe));
  const context = {
    table,
    recipe,
    *onRows() {
      yield;
      return fit;
    },
  };
  const ask = (name, request) => JSON.parse([...jsonTexts(runNow(inspectorAnswers[name](context, request)))].join(""));
  const positionsOf = (id) => {
    const { parent } = fit.tree.nodes[id];
    return id === 0 ? [] : [...positionsOf(parent), fit.tree.nodes[parent].children.indexOf(id)];
  };
  return { tree: fit.tree, ask, positionsOf };
}

const CRITERIA = [
  ["variance", 0],
  ["newton", 0],
  ["newton", 2],
  ["gini", 2],
  ["gini", 4],
  ["entropy", 3],
  ["error", 2],
  ["gain-ratio", 3],
];
const cases = fc.record({
  seed: fc.nat(),
  rows: fc.integer({ min: 8, max: 50 }),
  scoring: fc.constantFrom(...CRITERIA),
  kinds: fc.array(fc.constantFrom(...COLUMN_KINDS), { minLength: 1, maxLength: 3 }),
  missing: fc.constantFrom(0, 0.25),
  weighted: fc.boolean(),
  multiway: fc.boolean(),
  minSamplesLeaf: fc.constantFrom(1, 1, 3),
  pick: fc.nat(),
});

async function forNodes(check) {
  const property = fc.property(cases, ({ scoring: [criterion, classes], multiway, minSamplesLeaf, pick, ...shape }) => {
    const data = randomData({ ...shape, classes });
    const options = { criterion, multiway, minSamplesLeaf };
    const task = classes ? "classification" : "regression";
    const { tree, ask, positionsOf } = inspect(data, { ...options, task, maxDepth: 2 });
    const id = pick % tree.nodes.length;
    const rows = rowsByNode(tree, data)[id];
    const askHere = (name, request) => ask(name, { positions: positionsOf(id), ...request });
    const partsOf = (condition) =>
      (condition.groups ?? [0, 1]).map((_, child) =>
        rows.filter((row) => childFor(condition, data[condition.column][row]) === child),
      );
    check({ data, node: tree.nodes[id], id, rows, ask: askHere, partsOf, brute: bruteForce(data, options) });
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
}

const keyOf = (parts) =>
  parts
    .map((part) => [...part].sort((a, b) => a - b).join())
    .sort()
    .join("|");
const gainsOf = (candidates) => new Map(candidates.map(({ parts, gain }) => [keyOf(parts), gain]));

test("rivals are each column's best cut, with the tree's split first", async () => {
  await forNodes(({ node, rows, ask, partsOf, brute }) => {
    const { rivals, hasMore } = ask("rivals", { limit: 10 });
    const splittable = node.impurity > 0 ? brute.features.filter((name) => brute.candidates(rows, name).length) : [];
    expect(rivals.map(({ condition }) => condition.column).sort()).toEqual(splittable);
    expect(hasMore).toBe(false);
    if (node.split)
      expect(rivals[0]).toMatchObject({ result: "winner", condition: JSON.parse(JSON.stringify(node.split)) });
    for (const { condition, gain, ratio, margin, result } of rivals) {
      const gains = gainsOf(brute.candidates(rows, condition.column));
      expect(gain).toBeCloseTo(Math.max(...gains.values()), 8);
      expect(gain).toBeCloseTo(gains.get(keyOf(partsOf(condition))), 8);
      expect(margin).toBeCloseTo((ratio ?? gain) - (rivals[0].ratio ?? rivals[0].gain), 8);
      if (node.split && result !== "winner")
        expect(result === "tied").toBe(node.tiedWith?.includes(condition.column) ?? false);
      const sizes = partsOf(condition).map(brute.size);
      if (!condition.sawMissing) expect(sizes[condition.missing]).toBeCloseTo(Math.max(...sizes), 8);
      if (condition.groups) expect(sizes[condition.unseen]).toBeCloseTo(Math.max(...sizes), 8);
    }
  });
});

test("a column's candidates have the figures that their conditions give", async () => {
  await forNodes(({ node, rows, ask, partsOf, brute }) => {
    if (node.impurity === 0) return;
    for (const column of brute.features) {
      const gains = gainsOf(brute.candidates(rows, column));
      const { candidates, count, kind } = ask("columnProfile", { column });
      expect(count).toBe(gains.size);
      expect(candidates).toHaveLength(kind === "numeric" ? count : Math.min(count, 31));
      for (const { node: tried, children, best } of candidates) {
        const parts = partsOf(tried.split);
        const gain = gains.get(keyOf(parts));
        expect(tried.gain).toBeCloseTo(gain, 8);
        expect(best).toBe(gain > Math.max(...gains.values()) - 1e-10);
        expect(children.map((child) => child.rows)).toEqual(parts.map((part) => part.length));
        children.forEach((child, index) => expect(child.impurity).toBeCloseTo(brute.impurity(parts[index]), 8));
      }
    }
  });
});

test("the root's cuts are all the cuts there are", async () => {
  await forNodes(({ id, rows, ask, partsOf, brute }) => {
    if (id > 0) return;
    for (const column of brute.features) {
      const gains = gainsOf(brute.candidates(rows, column));
      const { candidates, impurity } = ask("rootCuts", { column });
      expect(impurity).toBeCloseTo(brute.impurity(rows), 8);
      expect(Array.from(candidates, (cut) => keyOf(partsOf(cut))).sort()).toEqual([...gains.keys()].sort());
      for (const cut of candidates) {
        const parts = partsOf(cut);
        const left = parts.reduce((sum, part) => sum + brute.size(part) * brute.impurity(part), 0) / brute.size(rows);
        expect(cut.gain).toBeCloseTo(gains.get(keyOf(parts)), 8);
        expect(cut.weightedChildImpurity).toBeCloseTo(left, 8);
      }
    }
  });
});

test("the merged rule picks out exactly the node's rows, which are listed by line", async () => {
  await forNodes(({ data, rows, ask }) => {
    const passes = ({ above = -Infinity, atMost = Infinity, levels, takesMissing }, cell) => {
      if (cell === null) return takesMissing;
      return levels ? levels.includes(cell) : typeof cell === "string" || (cell > above && cell <= atMost);
    };
    const { rule } = ask("nodeDetail", {});
    expect(
      [...data.y.keys()].filter((row) => rule.every((clause) => passes(clause, data[clause.column][row]))),
    ).toEqual(rows);
    expect(ask("nodeRows", { from: 1, count: 5 }).rows.map(({ line }) => line - 2)).toEqual(rows.slice(1, 6));
  });
});

test.each([1, 2, 3])("a long curve is thinned, and keeps its peak (seed %i)", (seed) => {
  const data = randomData({ seed, rows: 900, classes: 2, kinds: ["normal", "tails"], missing: 0.05, noise: 4 });
  const { ask } = inspect(data, { maxDepth: 0 });
  for (const column of ["x0", "x1"]) {
    const all = bruteForce(data, { criterion: "gini" }).candidates([...data.y.keys()], column);
    const { candidates, count } = ask("columnProfile", { positions: [], column });
    expect(count).toBe(all.length);
    expect(candidates.length).toBeLessThan(count / 2);
    expect(candidates.find(({ best }) => best).node.gain).toBeCloseTo(Math.max(...all.map(({ gain }) => gain)), 12);
  }
});

test.each([0, 2, 3])(
  "the best few rivals of a large node are the head of the whole ranking (%i classes)",
  (classes) => {
    const kinds = [...COLUMN_KINDS, ...COLUMN_KINDS];
    const { ask } = inspect(randomData({ seed: classes, rows: 9000, classes, kinds, missing: 0.1, noise: 9 }), {
      maxDepth: 1,
    });
    const all = ask("rivals", { positions: [], limit: 100 });
    expect(all.rivals).toHaveLength(kinds.length);
    const head = all.rivals
      .slice(0, 4)
      .map((rival) => ({ ...rival, gain: expect.closeTo(rival.gain, 10), margin: expect.closeTo(rival.margin, 10) }));
    expect(ask("rivals", { positions: [], limit: 4 })).toEqual({ rivals: head, hasMore: true });
  },
);

test("with max-bins, cuts keep to bin edges while the chart shows the real values", () => {
  const x = Array.from({ length: 100 }, (_, index) => index + 1);
  const { ask } = inspect({ x, y: x.map((value) => (value > 40 ? "b" : "a")) }, { maxBins: 4 });
  const { candidates, extent } = ask("columnProfile", { positions: [], column: "x" });
  expect(candidates.map(({ node }) => node.split.threshold)).toEqual([25.5, 50.5, 75.5]);
  expect(extent).toEqual([1, 100]);
  const condition = { column: "x", threshold: 40.5, missing: 0, sawMissing: false };
  expect(ask("trial", { positions: [], condition }).node).toMatchObject({ gain: 0.48, split: { missing: 1 } });
});

test("with max-features, a column that was not drawn can outrank the winner", () => {
  const data = { weak: [1, 2, 1, 2, 2, 2], strong: [1, 1, 1, 2, 2, 2], y: [..."aaabbb"] };
  const rankings = [0, 1, 2, 3, 4, 5].map((seed) =>
    inspect(data, { maxFeatures: 1, seed }).ask("rivals", { positions: [], limit: 1 }),
  );
  expect(rankings.find(({ rivals }) => rivals.length === 2).rivals).toMatchObject([
    { condition: { column: "strong" }, result: "other", margin: expect.closeTo(0.25) },
    { condition: { column: "weak" }, result: "winner", rank: 2 },
  ]);
});
