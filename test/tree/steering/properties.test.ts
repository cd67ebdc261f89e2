import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { pathTo } from "../../../src/model/rule";
import { regroup } from "../../../src/model/steering";
import { runNow } from "../../../src/runtime/steps";
import { randomData, recipeFor, rowsByNode, tableOf } from "../tables";

const fit = (data, recipe) => runNow(fitTree(tableOf(data), recipeFor(data, recipe))).tree;
const lapsed = (tree) => tree.notes.flatMap(({ kind, steer }) => (kind === "steering" ? steer : []));
const pathOf = ({ nodes }, id) =>
  pathTo(id, (at) => nodes[at]).map(({ condition: split, child }) => ({ split, child }));
const nodeOf = (tree, steer) => tree.nodes.findIndex(({ forced }) => forced?.steer === steer);
const shapeOf = ({ nodes }) => nodes.map(({ rows, split, forced }) => [rows, split, forced && "forced"]);

/** A split as a person might write it: levels in any order, some absent or left out, missing values on any side. */
function randomSplit(data, rows, below) {
  const column = `x${below(4)}`;
  const value = data[column][rows[below(rows.length)]];
  if (value === null) return { column, missing: 0, sawMissing: true };
  if (typeof value === "number") return { column, threshold: value, missing: below(2), sawMissing: below(2) === 0 };
  const ways = [2, 2, 3, 4][below(4)];
  let split = { column, groups: Array(ways).fill([]), missing: below(ways), sawMissing: false, unseen: below(ways) };
  for (let moves = below(12); moves >= 0; moves--)
    split = regroup(split, below(6) === 0 ? null : `L${below(9)}`, below(ways));
  return split;
}

const seeds = Array.from({ length: 120 }, (_, seed) => seed + 1);

test.each(seeds)("random decisions on a random table hold, seed %i", (seed) => {
  const random = randomLcg(seed / 1000);
  const below = (limit) => Math.floor(random() * limit);
  const classes = [0, 2, 3][seed % 3];
  const kinds = ["normal", "integers", "few levels", "many levels"];
  const rows = seed % 30 === 0 ? 9000 : 60 + below(200);
  const data = randomData({ seed, rows, classes, kinds, missing: 0.15, weighted: seed % 5 === 0 });
  const sizes = [{ maxDepth: 2 }, { maxLeaves: 4 }, { prune: "auto", maxDepth: 4 }, { maxDepth: 3, minSamplesLeaf: 9 }];
  const recipe = { task: classes ? "classification" : "regression", multiway: below(3) === 0, ...sizes[below(4)] };
  const steering = [];
  let tree = fit(data, recipe);
  for (let step = 0; step < 6; step++) {
    const id = below(tree.nodes.length);
    const reached = rowsByNode(tree, data)[id];
    const action = ["leaf", "grow", "grow"][below(7)] ?? randomSplit(data, reached, below);
    const above = pathTo(id, (at) => tree.nodes[at]).length;
    const ancestors = [];
    for (let at = id, up = 0; up < above; up++) ancestors.push(tree.nodes[(at = tree.nodes[at].parent)].forced?.steer);
    steering.push({ path: pathOf(tree, id), action });
    const before = tree;
    tree = fit(data, { ...recipe, steering });

    const after = rowsByNode(tree, data);
    expect(after.map(({ length }) => length)).toEqual(tree.nodes.map((node) => node.rows));
    expect(tree.nodes.every((node) => node.rows > 0)).toBe(true);
    // Steering beneath a decision never undoes it.
    expect(ancestors.filter((steer) => lapsed(tree).includes(steer))).toEqual([]);
    if (lapsed(tree).includes(step)) {
      expect(shapeOf(tree)).toEqual(shapeOf(before));
      expect(tree.validation).toEqual(before.validation);
      continue;
    }
    const node = tree.nodes[nodeOf(tree, step)];
    expect(after[nodeOf(tree, step)]).toEqual(reached);
    expect([Boolean(node.split), tree.validation]).toEqual([action !== "leaf", undefined]);
    if (typeof action === "string") continue;
    const asked = rowsByNode({ nodes: [{ split: action, children: [1, 2, 3, 4] }] }, data).slice(1);
    const parts = asked.map((part) => part.filter((row) => reached.includes(row))).filter(({ length }) => length > 0);
    expect(node.children.map((child) => after[child].join()).sort()).toEqual(parts.map(String).sort());
  }

  // Under other limits, each decision is about the same rows.
  // Growing keeps to the least leaf size, which validation may have chosen, so that is held.
  const other = fit(data, {
    ...recipe,
    minSamplesLeaf: tree.limits.minSamplesLeaf,
    maxDepth: 1,
    ccpAlpha: 0.2,
    steering,
  });
  const [rowsNow, rowsThen] = [rowsByNode(other, data), rowsByNode(tree, data)];
  expect(lapsed(other)).toEqual(lapsed(tree));
  for (const steer of steering.keys()) expect(rowsNow[nodeOf(other, steer)]).toEqual(rowsThen[nodeOf(tree, steer)]);
});

/** The same question with a small change, or nothing if the split allows none. */
function adjusted(split, below) {
  if (split.sawMissing && split.threshold !== undefined && below(3) === 0)
    return { ...split, missing: 1 - split.missing };
  if (split.threshold !== undefined) return { ...split, threshold: split.threshold + (below(21) - 10) / 50 };
  const from = split.groups?.findIndex((levels) => levels.length > 1) ?? -1;
  return from < 0 ? undefined : regroup(split, split.groups[from][below(split.groups[from].length)], 1 - from);
}

test("a decision survives any adjusted split above it, as if it had been made afterwards", () => {
  let survived = 0;
  for (const seed of seeds) {
    const random = randomLcg(seed / 1000);
    const below = (limit) => Math.floor(random() * limit);
    const data = randomData({ seed, rows: 400, classes: 2, kinds: ["normal", "few levels", "normal"], missing: 0.1 });
    const recipe = { task: "classification", maxDepth: 3, minSamplesLeaf: 10 };
    const tree = fit(data, recipe);
    const id = 1 + below(tree.nodes.length - 1);
    const path = pathOf(tree, id);
    const action = ["leaf", "grow", tree.nodes[id].split ?? "leaf"][below(3)];
    const depth = below(path.length);
    const split = adjusted(path[depth].split, below);
    if (!split) continue;
    const change = { path: path.slice(0, depth), action: split };
    const afterwards = { path: path.with(depth, { ...path[depth], split }), action };
    const expected = fit(data, { ...recipe, steering: [change, afterwards] });
    if (lapsed(expected).length > 0) continue;

    const actual = fit(data, { ...recipe, steering: [{ path, action }, change] });
    expect(lapsed(actual), `seed ${seed}`).toEqual([]);
    expect(shapeOf(actual), `seed ${seed}`).toEqual(shapeOf(expected));
    expect(nodeOf(actual, 0), `seed ${seed}`).toBe(nodeOf(expected, 1));
    survived++;
  }
  expect(survived).toBeGreaterThan(70);
});
