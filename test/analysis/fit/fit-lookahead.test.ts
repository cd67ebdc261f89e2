import { readFileSync } from "node:fs";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { parseSavedTree } from "../../../src/engine/files/parse-tree-file";
import { writeSavedTree } from "../../support/tree-text";
import { RecentFits } from "../../../src/engine/recent-fits";
import { runInSlices } from "../../../src/runtime/steps";
import { defaultPanes } from "../../../src/wording/panes";
import { realPool } from "../../support/use-pool";
import { randomData, recipeFor, tableOf } from "../../tree/tables";
import { csvOf, engineFor, fitText } from "../fit-text";

const plants = readFileSync("media/samples/look-ahead.csv", "utf8");
const recipe = { target: "plant", maxDepth: 2, search: "lookahead" };
const { engine } = await engineFor(plants);

test("finds the checkerboard that greedy search misses, and validation says so", async () => {
  const [tree, greedy] = [await engine.fit(recipe), await engine.fit({ ...recipe, search: "greedy" })];
  expect(greedy.nodes[0].split.column).toBe("foliage");
  expect(tree.nodes.flatMap(({ split }) => split?.column ?? [])).not.toContain("foliage");
  // One plant in twenty defies the rule, and the foliage misleads for more than one in four.
  expect(tree.validation.score).toBeGreaterThan(0.9);
  expect(greedy.validation.score).toBeLessThan(0.8);
  expect(tree.lookahead).toMatchObject({ verdict: "better", greedy: { validation: greedy.validation } });
  expect(tree.notes[0].message).toMatch(/^Look-ahead helped: validated accuracy 9[\d.]+%, against [67][\d.]+% for/);
  const { report } = await engine.query(recipe, "scoreReport", {});
  expect(report.accuracy.tree).toBeCloseTo(tree.validation.score, 12);
});

test("the inspector and Compare name the split that it passed over", async () => {
  const tree = await engine.fit(recipe);
  const { rivals } = await engine.query(recipe, "rivals", { positions: [], limit: 5 });
  expect(rivals[0]).toMatchObject({ result: "winner", condition: { column: "foliage" } });
  expect(tree.nodes[0].lookahead.gainGivenUp).toBeCloseTo(rivals[0].gain - tree.nodes[0].gain, 12);
  const panes = defaultPanes(tree);
  const { trees } = await engine.query(recipe, "compare", { panes });
  expect(trees.map(({ label }) => label)).toEqual(["Gini (look-ahead)", "Gini (greedy)"]);
  const { reason } = await engine.query(recipe, "decision", { panes, pane: 0, id: 0 });
  expect(reason).toMatch(
    /^Gini \(look-ahead\) takes .* giving up 0\.\d+ of gain here for 0\.\d+ more below; Gini \(greedy\)/,
  );
});

test("a saved tree keeps its search, its verdict and its reasons", async () => {
  const { tree, reading } = await engine.fitModel(recipe);
  const saved = parseSavedTree(
    writeSavedTree({ data: { path: "look-ahead.csv" }, recipe, reading, tree }),
    "a.tree.json",
  );
  expect(saved.recipe.search).toBe("lookahead");
  expect(saved.tree).toEqual(JSON.parse(JSON.stringify(tree)));
  expect((await engine.ask({ model: saved, recipe: saved.recipe }, "scoreReport", {})).heldOut).toBe(true);
});

test("a steered tree keeps the decision, and the score from before it", async () => {
  const tree = await engine.fit(recipe);
  const steering = [{ path: [{ split: tree.nodes[0].split, child: 0 }], action: "leaf" }];
  const steered = await engine.fit({ ...recipe, steering });
  expect(steered.nodes[0].split).toEqual(tree.nodes[0].split);
  expect([steered.nodes[1].stop, steered.nodes[2].split]).toEqual(["forced", tree.nodes[2].split]);
  expect([steered.validation, steered.validationBeforeSteering]).toEqual([undefined, tree.validation]);
});

test("on noise it fits the training rows better, and does not claim to have helped", async () => {
  const random = randomLcg(0.3);
  const [a, b, c, coin] = range(4).map(() => range(120).map(() => Math.round(100 * random())));
  const text = csvOf({ a, b, c, y: coin.map((value) => (value < 50 ? "heads" : "tails")) });
  const tree = await fitText(text, { target: "y", maxLeaves: 6, ccpAlpha: 0.001, search: "lookahead" });
  expect(tree.trainingScore).toBeGreaterThan(tree.lookahead.greedy.trainingScore);
  expect(tree.leaves).toBeLessThanOrEqual(tree.lookahead.greedy.leaves);
  expect(tree.lookahead.verdict).not.toMatch(/better/);
  expect(tree.validation.verdict).toBe("no-better");
});

test("better odds count, even where no label changes", async () => {
  // The rate is 45% on half of a checkerboard and 5% on the other, so "no" is always the best guess.
  const random = randomLcg(0.7);
  const [a, b] = range(2).map(() => range(2400).map(() => Math.floor(4 * random())));
  const y = a.map((_, row) => (random() < (a[row] < 2 === b[row] < 2 ? 0.45 : 0.05) ? "yes" : "no"));
  const hint = y.map((label) => (random() < (label === "yes" ? 0.55 : 0.45) ? "p" : "q"));
  const tree = await fitText(csvOf({ hint, a, b, y }), { target: "y", maxDepth: 2, search: "lookahead" });
  expect([tree.leaves, tree.lookahead.verdict]).toEqual([4, "better-odds"]);
});

test("an ordered category is still cut in its order", async () => {
  const order = ["low", "middling", "high", "top"];
  const cells = range(96).map((row) => [order[row % 4], order[(row >> 2) % 4], row % 4 > 1 === (row >> 2) % 4 > 1]);
  const [a, b, y] = range(3).map((column) => cells.map((row) => row[column]));
  const hint = y.map((label, row) => (row < 32 ? "none" : label));
  const types = ["a", "b"].map((column) => ({ column, type: "category", order }));
  const { engine: own } = await engineFor(csvOf({ hint, a, b, y }), { types });
  const tree = await own.fit({ target: "y", prune: "none", maxDepth: 2, search: "lookahead" });
  expect(tree.trainingScore).toBe(1);
  for (const { split } of tree.nodes.slice(0, 3))
    expect(split).toMatchObject({ ordered: true, groups: [order.slice(0, 2), order.slice(2)] });
});

test("says so when the greedy tree is already the best", async () => {
  const tree = await fitText(readFileSync("media/samples/eight-rows.csv"), { target: "label", search: "lookahead" });
  expect(tree.lookahead.verdict).toBe("unchanged");
});

test("gives the same tree with any number of threads", async () => {
  const kinds = ["normal", "rounded", "tails", "many levels"];
  const data = randomData({ seed: 3, rows: 130_000, classes: 0, kinds, missing: 0.1, weighted: true });
  const options = recipeFor(data, { maxDepth: 4, search: "lookahead" });
  const pool = realPool(3);
  const [alone, shared] = await Promise.all(
    [undefined, pool].map((each) => runInSlices(new RecentFits({ ...tableOf(data), pool: each }).fit(options), "")),
  );
  expect(pool.answers.grow).toBeGreaterThan(0);
  expect(alone.tree.lookahead.verdict).toBe("unknown");
  expect(shared.tree).toEqual(alone.tree);
});

test("reports rising progress, and stops when cancelled", async () => {
  const controller = new AbortController();
  const shares = [];
  const onProgress = (_stage, done) => shares.push(done) && done > 0.4 && controller.abort();
  const fitting = engine.fit({ ...recipe, maxDepth: 4 }, { signal: controller.signal, onProgress });
  await expect(fitting).rejects.toMatchObject({ name: "AbortError" });
  const searching = shares.filter((done) => done > 0.1);
  expect(searching).toEqual(searching.toSorted((x, y) => x - y));
  expect(shares.filter((done) => done > 0.4)).toHaveLength(1);
});

test.each([
  [{ criterion: "gain-ratio" }, /gain ratio has none/],
  [{ maxFeatures: 2 }, /tries every column/],
  [{ search: "best" }, /search must be greedy or lookahead/],
])("refuses %j", async (options, message) => {
  await expect(engine.fit({ ...recipe, ...options })).rejects.toThrow(message);
});

test("refuses a tree too large to search", async () => {
  const text = csvOf({ x: range(1100).map((x) => x + 0.5), y: range(1100).map((x) => x * x + 0.5) });
  const fitting = fitText(text, { target: "y", features: ["x"], prune: "none", search: "lookahead" });
  await expect(fitting).rejects.toThrow("up to 1,024 leaves, and this tree has 1,100");
});
