import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { toMermaid } from "../../../src/export/mermaid";
import { toSvg } from "../../../src/export/svg";
import { toText } from "../../../src/export/text";
import { runNow } from "../../../src/runtime/steps";
import { grow, randomData, rowsByNode, tableOf } from "../tables";

const EIGHT = { x: [1, 2, 3, 4, 5, 6, 7, 8], c: [..."ppqqrrss"], y: [..."AABABBBB"] };
const fit = (data, recipe) => runNow(fitTree(tableOf(data), { target: "y", ...recipe })).tree;
const cut = (column, threshold) => ({ column, threshold, missing: 1, sawMissing: false });
const atRoot = (action) => ({ path: [], action });
const lapses = (tree) => tree.notes.filter(({ kind }) => kind === "steering");
const large = randomData({
  seed: 3,
  rows: 9000,
  classes: 2,
  kinds: ["normal", "rounded", "many levels"],
  missing: 0.1,
});

test("a forced split shows the gain it gave up, and its subtree refits", () => {
  const { nodes, trainingScore } = fit(EIGHT, { criterion: "entropy", steering: [atRoot(cut("x", 2.5))] });
  expect(nodes[0].gain).toBeCloseTo(0.466917, 6);
  expect(nodes[0].forced).toMatchObject({
    steer: 0,
    gainGivenUp: expect.closeTo(0.548795 - 0.466917, 5),
    instead: { threshold: 4.5 },
  });
  expect(trainingScore).toBe(1);
});

test("a forced threshold inside a bin divides the rows by their own values", () => {
  const tree = fit(large, { maxBins: 4, prune: "none", maxDepth: 1, steering: [atRoot(cut("x1", 0.123))] });
  expect(tree.nodes[1].rows).toBe(rowsByNode(tree, large)[1].length);
});

test("beneath a forced split is the tree that those rows alone give", () => {
  const tree = fit(large, { prune: "none", maxDepth: 2, steering: [atRoot(cut("x1", 0.123))] });
  const [, left] = rowsByNode(tree, large);
  expect(tree.nodes[1].rows).toBe(left.length);
  const alone = grow(
    Object.fromEntries(Object.entries(large).map(([name, cells]) => [name, left.map((row) => cells[row])])),
    { maxDepth: 1 },
  );
  expect(tree.nodes[1].split).toEqual(alone.nodes[0].split);
});

test("regrouped categories name only those at the node", () => {
  const split = { column: "c", groups: [["s", "gone", "p"], ["q"]], missing: 1, sawMissing: false, unseen: 1 };
  expect(fit(EIGHT, { steering: [atRoot(split)] }).nodes[0].split.groups).toEqual([
    ["p", "s"],
    ["q", "r"],
  ]);
});

test("a node can be made a leaf, or grown past a limit", () => {
  expect(fit(EIGHT, { steering: [atRoot("leaf")] }).nodes).toMatchObject([
    { stop: "forced", forced: { gainGivenUp: 0.28125 } },
  ]);
  const { nodes } = fit(EIGHT, {
    maxDepth: 1,
    steering: [{ path: [{ split: cut("x", 4.5), child: 0 }], action: "grow" }],
  });
  expect(nodes.map(({ split }) => split?.threshold)).toEqual([4.5, 2.5, undefined, undefined, undefined]);
  expect(nodes.map(({ forced }) => forced?.steer)).toEqual([undefined, 0, undefined, undefined, undefined]);
});

test("a decision survives pruning and refits, leaves other branches alone, and claims no validation", () => {
  const before = fit(large, {});
  const steering = [{ path: [{ split: before.nodes[0].split, child: 0 }], action: cut("x1", -2) }];
  const after = fit(large, { steering });
  expect(after.nodes[2].leaves).toBe(before.nodes[2].leaves);
  expect([after.validation, after.validationBeforeSteering]).toEqual([undefined, before.validation]);
  for (const change of [{ criterion: "error" }, { ccpAlpha: 1 }, { maxLeaves: 1 }, { maxDepth: 0 }]) {
    const { nodes } = fit(large, { ...change, steering });
    expect(nodes[1]).toMatchObject({ rows: before.nodes[1].rows, split: { threshold: -2 }, forced: { steer: 0 } });
  }
});

test.each([
  [
    { exclude: ["x"] },
    cut("x", 2.5),
    'Your split "x ≤ 2.5" at the root no longer applies: x is not among the columns in use.',
  ],
  [{}, cut("x", 99), "one of its branches would have no rows"],
  [{}, cut("c", 1), "c is now read as a category"],
])("a decision that cannot apply is reported", (recipe, action, message) => {
  const tree = fit(EIGHT, { ...recipe, steering: [atRoot(action)] });
  expect(lapses(tree)).toEqual([{ kind: "steering", steer: 0, message: expect.stringContaining(message) }]);
  expect(tree.nodes).toEqual(fit(EIGHT, recipe).nodes);
});

test.each([
  ["another column", { column: "c", groups: [["p"], ["q", "r", "s"]], missing: 1, sawMissing: false, unseen: 1 }],
  ["no split", "leaf"],
])("a later decision for %s above an earlier one holds, and the earlier is reported", (_, action) => {
  const below = { path: [{ split: cut("x", 4.5), child: 0 }], action: "leaf" };
  const tree = fit(EIGHT, { steering: [below, atRoot(action)] });
  expect(tree.nodes[0].forced.steer).toBe(1);
  expect(lapses(tree)).toMatchObject([{ steer: 0, message: expect.stringContaining("a later decision") }]);
});

test.each(["leaf", "grow", cut("x", 1.5)])("the decision %j survives a moved threshold above it", (action) => {
  const below = { path: [{ split: cut("x", 4.5), child: 0 }], action };
  const tree = fit(EIGHT, { maxDepth: 1, steering: [below, atRoot(cut("x", 5))] });
  expect(lapses(tree)).toEqual([]);
  expect(tree.nodes[0].split.threshold).toBe(5);
  expect(tree.nodes[1]).toMatchObject({ rows: 5, forced: { steer: 0 }, leaves: action === "leaf" ? 1 : 2 });
});

test("a prune survives thresholds moved at two depths, though the old lower one no longer divides its rows", () => {
  const high = (threshold) => ({ split: cut("x", threshold), child: 1 });
  const steering = [
    { path: [high(1.5), { split: cut("x", 2.5), child: 0 }], action: "leaf" },
    { path: [high(1.5)], action: cut("x", 6) },
    atRoot(cut("x", 2.7)),
  ];
  const tree = fit(EIGHT, { steering });
  expect(lapses(tree)).toEqual([]);
  expect(tree.nodes[3]).toMatchObject({ rows: 4, stop: "forced", forced: { steer: 0 } });
});

test("a prune survives missing values sent the other way", () => {
  const data = { ...EIGHT, x: [1, 2, 3, 4, 5, 6, null, null] };
  const split = (missing) => ({ ...cut("x", 4.5), missing, sawMissing: true });
  const tree = fit(data, { steering: [{ path: [{ split: split(1), child: 0 }], action: "leaf" }, atRoot(split(0))] });
  expect(tree.nodes[1]).toMatchObject({ rows: 6, stop: "forced", forced: { steer: 0 } });
});

test.each([
  ["p|qrs", "pq|rs", ["pq", "rs"]],
  ["p|qrs", "pqr|s", ["pqr", "s"]],
  ["p|qrs", "rs|pq", ["pq", "rs"]],
  ["p|q|rs", "|pq|rs", [undefined, "pq", "rs"]],
  ["pq|rs", "p|rs|q", ["p", "rs"]],
])("when %s is regrouped as %s, its pruned branches become %j", (before, after, expected) => {
  const grouping = (text) => {
    const groups = text.split("|").map((levels) => [...levels]);
    return { column: "c", groups, missing: 1, sawMissing: false, unseen: 1 };
  };
  const prunes = expected.map((_, child) => ({ path: [{ split: grouping(before), child }], action: "leaf" }));
  const { nodes } = fit(EIGHT, { steering: [...prunes, atRoot(grouping(after))] });
  const branchOf = (steer) => nodes[0].children.findIndex((child) => nodes[child].forced?.steer === steer);
  expect(prunes.map((_, steer) => nodes[0].split.groups[branchOf(steer)]?.join(""))).toEqual(expected);
});

test("a decision that cannot apply holds no split above it, so the tree is the validated one", () => {
  const steering = [{ path: [{ split: cut("x1", 0.123), child: 0 }], action: cut("x1", 99) }];
  const [plain, tree] = [fit(large, {}), fit(large, { steering })];
  expect(lapses(tree)).toMatchObject([{ steer: 0 }]);
  expect([tree.nodes, tree.validation]).toEqual([plain.nodes, plain.validation]);
});

test("a decision follows its rows when a category leaves the table", () => {
  const data = { c: ["p", "p", "q", "q", null, null], x: [1, 2, 1, 2, 1, 2], y: [..."ABABBA"] };
  const split = { column: "c", groups: [["p", "q"], ["gone"], []], missing: 2, sawMissing: true, unseen: 0 };
  const below = (child) => ({ path: [{ split, child }], action: "leaf" });
  const tree = fit(data, { steering: [below(0), below(1)] });
  expect(tree.nodes[0].split).toEqual({ column: "c", missing: 0, sawMissing: true });
  expect(tree.nodes[2]).toMatchObject({ rows: 4, forced: { steer: 0 } });
  expect(lapses(tree)).toMatchObject([{ steer: 1, message: expect.stringContaining("no rows reach that node") }]);
});

test("the exports mark what was steered and what is kept for it", async () => {
  const tree = fit(EIGHT, { steering: [{ path: [{ split: cut("x", 6.5), child: 0 }], action: "leaf" }] });
  // Gini is 15/32 at the root and 1/2 in the first six rows; the best cuts leave 3/16 and 1/4.
  expect(toText(tree)).toMatch(/All rows .*kept: gave up 0\.187500\]\n.*steered: gave up 0\.250000\]/);
  expect(toMermaid(tree)).toMatch(/\(kept\)[^]*\(steered\)/);
  expect(await toSvg(tree)).toMatch(/>kept<[^]*>steered</);
});
