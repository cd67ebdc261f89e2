import { randomLcg } from "d3-random";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { childFor } from "../../../src/model/condition";
import { Sorter } from "../../../src/tree/search/sorter";
import { thresholdBetween } from "../../../src/tree/search/threshold";
import { grow, randomData, repeat } from "../tables";

const splits = (tree) => tree.nodes.map(({ split }) => split);
const stops = (tree) => tree.nodes.flatMap(({ stop }) => stop ?? []);
const mixed = (classes) =>
  randomData({ seed: 5, rows: 400, classes, kinds: ["normal", "many levels", "rounded"], missing: 0.1 });

describe("thresholds", () => {
  test.each([
    [1, 2, 1.5],
    [0.1, 0.2, 0.15],
    [1.2345671, 1.3, 1.26728],
    [4.250011, 4.250015, 4.250013],
    [1.2e308, 1.6e308, 1.4e308],
    [1, 1 + Number.EPSILON, 1],
    [0, Number.MIN_VALUE, 0],
  ])("between %d and %d is %d", (low, high, threshold) => expect(thresholdBetween(low, high)).toBe(threshold));

  test("always separates its neighbours", async () => {
    const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
    await fc.assert(
      fc.property(finite, finite, (a, b) => {
        fc.pre(a !== b);
        const threshold = thresholdBetween(Math.min(a, b), Math.max(a, b));
        return Math.min(a, b) <= threshold && threshold < Math.max(a, b);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test.each([
    ["2020-01-01", "2020-01-02", "2020-01-01T00:00"],
    ["2020-01-01", "2020-01-10", "2020-01-05T00:00"],
    ["1960-01-01T09:10Z", "1960-01-01T13:20Z", "1960-01-01T11:00"],
  ])("between %s and %s is a round moment", (low, high, moment) => {
    expect(thresholdBetween(Date.parse(low), Date.parse(high), { calendar: "datetime" })).toBe(
      Date.parse(`${moment}Z`),
    );
  });
});

test("the sorter is stable on keys of any size", async () => {
  const key = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.nat(3),
    fc.nat(40).map((n) => n * Number.MIN_VALUE),
  );
  await fc.assert(
    fc.property(fc.array(key, { maxLength: 400, size: "max" }), (keys) => {
      const sorter = new Sorter();
      sorter.reserve(keys.length);
      sorter.keys.set(keys);
      sorter.ids.set([...keys.keys()]);
      sorter.sort(0, keys.length);
      expect([...sorter.ids]).toEqual(
        [...keys.keys()].sort((a, b) => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b])),
      );
    }),
    { seed: 1 },
  );
});

describe("zero gain", () => {
  const xor = { a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: ["n", "y", "y", "n"] };
  test.each(["gini", "entropy"])("%s solves XOR", (criterion) => {
    const tree = grow(xor, { criterion });
    expect(stops(tree)).toEqual(["pure", "pure", "pure", "pure"]);
    expect(tree.nodes[0]).toMatchObject({ gain: 0, split: { column: "a" }, tiedWith: ["b"] });
  });
  test("variance solves XOR in spite of rounding", () =>
    expect(grow({ ...xor, y: [0.1, 0.7, 0.7, 0.1] }).leaves).toBe(4));
  test.each(["error", "gain-ratio"])("%s stops", (criterion) =>
    expect(stops(grow(xor, { criterion }))).toEqual(["no-gain"]),
  );
  test("the split goes when nothing below it gains", () =>
    expect(stops(grow(xor, { maxDepth: 1 }))).toEqual(["no-gain"]));
  test("the most even cut is taken", () => {
    const a = [1, 1, 2, 2, 3, 3, 4, 4];
    expect(grow({ a, b: [0, 1, 0, 1, 0, 1, 0, 1], y: [..."nynyynyn"] }).nodes[0].split).toMatchObject({
      column: "a",
      threshold: 2.5,
    });
  });
});

describe("limits", () => {
  test("max-leaves makes the splits that gain most, in order", () => {
    const data = mixed(0);
    const gained = (tree) => tree.nodes.reduce((sum, node) => sum + (node.weightedGain ?? 0), 0);
    for (let leaves = 1; leaves < 12; leaves++) {
      const tree = grow(data, { maxLeaves: leaves });
      const full = grow(data).nodes;
      const open = [[0, 0]];
      let nextGain = 0;
      for (const [ours, theirs] of open) {
        if (!tree.nodes[ours].split) nextGain = Math.max(nextGain, full[theirs].weightedGain ?? 0);
        tree.nodes[ours].children.forEach((child, position) => open.push([child, full[theirs].children[position]]));
      }
      expect(tree.leaves).toBe(leaves);
      expect(gained(grow(data, { maxLeaves: leaves + 1 })) - gained(tree)).toBeCloseTo(nextGain, 10);
    }
  });

  test("min-impurity-decrease keeps a split whose weighted gain equals it", () => {
    const data = { x: [1, 2, 3, 4, 5, 6, 7, 8], y: [-6, -4, -2, 0, 3, 5, 7, 9] };
    expect(grow(data, { minImpurityDecrease: 2 }).leaves).toBe(4);
    expect(stops(grow(data, { minImpurityDecrease: 2.001 }))).toEqual([
      "min-impurity-decrease",
      "min-impurity-decrease",
    ]);
  });

  test("min-samples-split", () => {
    const { nodes } = grow(mixed(3), { minSamplesSplit: 50 });
    for (const node of nodes) if (node.stop !== "pure") expect(node.stop === "min-samples-split").toBe(node.rows < 50);
  });

  test("alternating labels make a tree as deep as it has rows", () => {
    const x = [...Array(6000).keys()];
    expect(grow({ x, y: x.map((value) => "ab"[value % 2]) })).toMatchObject({ depth: 5999, leaves: 6000 });
  });
});

describe("weights", () => {
  test.each([0, 3])("whole weights act as repeated rows, with %d classes", (classes) => {
    const data = mixed(classes);
    const w = data.y.map((_, row) => 1 + (row % 3));
    const repeated = Object.fromEntries(
      Object.entries(data).map(([name, cells]) => [name, repeat(...cells.map((cell, row) => [cell, w[row]]))]),
    );
    expect(splits(grow({ ...data, w }))).toEqual(splits(grow(repeated)));
  });

  test("balanced classes weigh the same, and the total stays", () => {
    const [root] = grow({ x: [1, 2, 3, 4], y: [..."aaab"] }, { classWeight: "balanced" }).nodes;
    expect(root).toMatchObject({ rows: 4, weight: 4, classCounts: [3, 1], classWeights: [2, 2], impurity: 0.5 });
  });

  test("rows with no weight or no target are left out and counted", () => {
    const tree = grow({ x: [1, 2, 3, 4, 5], y: ["a", "a", "b", null, "b"], w: [1, 0, 1, 1, null] });
    expect(tree.nodes[0].rows).toBe(2);
    expect(tree.notes.map(({ message }) => message)).toEqual([
      "Left out 1 row with no y.",
      "Left out 2 rows with a weight of zero or none.",
    ]);
  });
});

test.each([
  ["a huge offset", (y) => y * 8 + 2 ** 48],
  ["a tiny scale", (y) => y * 2 ** -600],
  ["a huge scale", (y) => y * 2 ** 400],
])("%s in the target leaves the tree as it is", (_, change) => {
  const data = mixed(0);
  data.y = data.y.map((y) => Math.round(y * 10));
  expect(splits(grow({ ...data, y: data.y.map(change) }))).toEqual(splits(grow(data)));
});

test.each([0, 2, 4])("the order of rows does not matter, with %d classes", (classes) => {
  const data = mixed(classes);
  const reversed = Object.fromEntries(Object.entries(data).map(([name, cells]) => [name, cells.toReversed()]));
  expect(splits(grow(reversed))).toEqual(splits(grow(data)));
});

test.each([
  ["regression with a least leaf size", 0, { task: "regression", minSamplesLeaf: 10 }],
  ["two balanced classes with a least leaf size", 2, { classWeight: "balanced", minSamplesLeaf: 10 }],
  ["many weighted classes", 5, { weight: "w" }],
  ["more balanced classes than are ordered by", 12, { classWeight: "balanced" }],
])("rounding does not order levels of equal rate, in %s", (_, classes, recipe) => {
  for (let seed = 1; seed <= 25; seed++) {
    const random = randomLcg(seed);
    const effects = Array.from({ length: 200 }, random);
    const data = { city: [], age: [], y: [], ...(recipe.weight && { w: [] }) };
    for (let row = 0; row < 1500; row++) {
      const [city, age] = [Math.floor(200 * random() ** 2), Math.floor(60 * random())];
      const share = (effects[city] + age / 60 + random()) / 3;
      data.city.push(`c${city}`);
      data.age.push(age);
      data.y.push(classes ? `k${Math.floor(share * classes)}` : Math.round(6 * share));
      data.w?.push([0.7, 1.1, 1.3][Math.floor(3 * random())]);
    }
    const reversed = Object.fromEntries(Object.entries(data).map(([name, cells]) => [name, cells.toReversed()]));
    expect(JSON.stringify(splits(grow(reversed, recipe)))).toBe(JSON.stringify(splits(grow(data, recipe))));
  }
});

test("what a node never saw follows its larger child", () => {
  const { split } = grow({ c: [..."pqqrr"], y: [..."abbbb"] }).nodes[0];
  expect(split.groups).toEqual([["p"], ["q", "r"]]);
  expect([childFor(split, null), childFor(split, "new")]).toEqual([1, 1]);
  expect(grow({ x: [1, 2, 3], y: [..."aab"] }).nodes[0].split).toMatchObject({ missing: 0, sawMissing: false });
});

test("many levels and many classes find a planted grouping", () => {
  const c = Array.from({ length: 600 }, (_, row) => `L${row % 30}`);
  const y = c.map((_, row) => (row % 2 ? "a" : "bc"[Math.floor(row / 30) % 2]));
  const { groups } = grow({ c, y }, { maxDepth: 1 }).nodes[0].split;
  expect(groups.map((group) => new Set(group.map((level) => Number(level.slice(1)) % 2)).size)).toEqual([1, 1]);
});

describe("max-features", () => {
  const data = randomData({ seed: 2, rows: 300, classes: 2, kinds: Array(8).fill("normal") });
  test("a seed decides the tree", () => {
    expect(splits(grow(data, { maxFeatures: 2, seed: 1 }))).toEqual(splits(grow(data, { maxFeatures: 2, seed: 1 })));
    const roots = Array.from(
      { length: 60 },
      (_, seed) => grow(data, { maxFeatures: 1, maxDepth: 1, seed }).nodes[0].split.column,
    );
    expect(new Set(roots).size).toBe(8);
  });
  test("all columns is the usual tree", () =>
    expect(splits(grow(data, { maxFeatures: 8 }))).toEqual(splits(grow(data))));
  test("a constant column is drawn past", () => {
    for (let seed = 0; seed < 5; seed++)
      expect(grow({ k: [1, 1], x: [1, 2], y: [..."ab"] }, { maxFeatures: 1, seed }).leaves).toBe(2);
  });
});

describe("max-bins", () => {
  const x = Array.from({ length: 100 }, (_, row) => row + 1);
  const data = { x, y: x.map((value) => (value <= 30 ? "a" : "b")) };
  test("cuts fall on quantile edges", () => {
    const tree = grow(data, { maxBins: 4 });
    expect(splits(tree).flatMap((split) => split?.threshold ?? [])).toEqual([25.5, 50.5]);
    expect(tree.trainingScore).toBe(0.95);
  });
  test("enough bins lose nothing", () => expect(splits(grow(data, { maxBins: 100 }))).toEqual(splits(grow(data))));
});
