import { readFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { compareScores } from "../../../src/analysis/validation/compare-scores";
import { divideRows } from "../../../src/analysis/validation/folds";
import { childFor } from "../../../src/model/condition";
import { prune, pruningCosts } from "../../../src/tree/prune";
import { runNow } from "../../../src/runtime/steps";
import { grow, randomData, tableOf } from "../../tree/tables";
import { csvOf, engineFor, fitText } from "../fit-text";

const SHARED = process.env.SPLITLENS_SHARED_DATA;
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const fit = (data, recipe = {}) => runNow(fitTree(tableOf(data), { target: "y", weight: data.w && "w", ...recipe }));
const kindsOf = (tree) => tree.notes.map(({ kind }) => kind);
const pick = (data, rows) =>
  Object.fromEntries(Object.entries(data).map(([name, cells]) => [name, Array.from(rows, (row) => cells[row])]));

/** Five columns of noise, and whatever `more` adds for each row. */
function seeded(seed, rows, more) {
  const random = randomLcg(seed / 11);
  const normal = randomNormal.source(random)();
  const records = Array.from({ length: rows }, () => ({
    a: normal(),
    b: normal(),
    c: normal(),
    d: normal(),
    e: "pqrs"[Math.floor(4 * random())],
  }));
  for (const record of records) Object.assign(record, more(random, record, normal));
  return Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((record) => record[name])]));
}

test("pruning gives the smallest subtree of least cost", async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 1e6 }),
      fc.constantFrom(0, 2, 3),
      fc.boolean(),
      fc.integer({ min: 1, max: 400 }),
      (seed, classes, multiway, step) => {
        const { nodes } = grow(randomData({ seed, rows: 150, classes, kinds: ["normal", "many levels", "integers"] }), {
          multiway,
        });
        const alpha = step / 10_007;
        const best = (node) => {
          const asLeaf = { cost: (node.rows / 150) * node.impurity + alpha, leaves: 1 };
          const below = node.children.map((child) => best(nodes[child]));
          const cost = below.reduce((sum, each) => sum + each.cost, 0);
          return below.length > 0 && cost < asLeaf.cost
            ? { cost, leaves: below.reduce((sum, each) => sum + each.leaves, 0) }
            : asLeaf;
        };
        expect(prune(nodes, pruningCosts(nodes), alpha)[0].leaves).toBe(best(nodes[0]).leaves);
      },
    ),
    { seed: 1 },
  );
});

test("folds hold each row out once, with the classes spread evenly, as the seed decides", () => {
  const { set } = fit(seeded(1, 403, (random) => ({ y: random() < 0.1 ? "rare" : "common" }))).plan;
  const divisions = runNow(divideRows(set, 0));
  expect(divisions.flatMap(({ heldOut }) => [...heldOut]).sort((a, b) => a - b)).toEqual([...set.rows]);
  for (const { training, heldOut } of divisions) expect(new Set([...training, ...heldOut]).size).toBe(403);
  const rare = divisions.map(({ heldOut }) => heldOut.filter((row) => set.outcome.labels[row] === 1).length);
  expect(Math.max(...rare) - Math.min(...rare)).toBeLessThanOrEqual(1);
  expect(runNow(divideRows(set, 0))).toEqual(divisions);
  expect(runNow(divideRows(set, 1))).not.toEqual(divisions);
});

test.each([
  [0, false],
  [2, true],
  [3, false],
])("the validated score is that of refitting each fold, with %d classes", (classes, weighted) => {
  const data = randomData({
    seed: 4,
    noise: 0.1,
    rows: 300,
    classes,
    weighted,
    kinds: ["normal", "many levels", "rounded"],
    missing: 0.1,
  });
  const { plan, tree } = fit(data);
  const lossAt = (ccpAlpha) => {
    let loss = 0;
    for (const { training, heldOut } of runNow(divideRows(plan.set, 0))) {
      const { nodes } = fit(pick(data, training), {
        prune: "none",
        criterion: tree.criterion,
        ccpAlpha,
        minSamplesLeaf: tree.limits.minSamplesLeaf,
      }).tree;
      for (const row of heldOut) {
        let [node] = nodes;
        while (node.split) node = nodes[node.children[childFor(node.split, data[node.split.column][row])]];
        loss +=
          (data.w?.[row] ?? 1) *
          (classes ? Number(node.prediction !== data.y[row]) : (node.prediction - data.y[row]) ** 2);
      }
    }
    return loss;
  };
  const whole = classes ? (tree.nodes[0].weight ?? 300) : lossAt(1e9);
  expect(tree.leaves).toBeGreaterThan(2);
  expect(tree.validation).toMatchObject({ folds: 10, rows: 300 });
  expect(tree.validation.score).toBeCloseTo(1 - lossAt(tree.ccpAlpha) / whole, 9);
  expect(tree.validation.baseline).toBeCloseTo(1 - lossAt(1e9) / whole, 9);
});

test("each size's cost gives that size, with its scores", () => {
  const data = randomData({ seed: 4, rows: 200, classes: 2, kinds: ["normal", "rounded"] });
  const { sizes } = fit(data).sizing.validation;
  expect([sizes[0].leaves, sizes.at(-1).leaves]).toEqual([1, grow(data).leaves]);
  for (const { alpha, leaves, trainingScore, validatedScore } of sizes) {
    const sized = { leaves, trainingScore: expect.closeTo(trainingScore, 9), validation: { score: validatedScore } };
    expect(fit(data, { ccpAlpha: alpha }).tree).toMatchObject(sized);
  }
});

test.each([
  ["two classes", (random) => ({ y: random() < 0.5 ? "a" : "b" })],
  ["a number", (_, __, normal) => ({ y: normal() })],
])("pure noise in %s gives one leaf in at least 9 seeds of 10, and says so", (_, target) => {
  const stumps = SEEDS.map((seed) => fit(seeded(seed, 500, target)).tree).filter(({ leaves }) => leaves === 1);
  expect(stumps.length).toBeGreaterThanOrEqual(9);
  expect(kindsOf(stumps[0])).toEqual(["no-better"]);
});

test("a 2% class with real signal gets its split", () => {
  for (const seed of SEEDS.slice(0, 4)) {
    const { tree } = fit(
      seeded(seed, 6000, (random, { a }) => ({ y: random() < (a > 1.28 ? 0.14 : 0.007) ? "rare" : "common" })),
    );
    expect(tree.nodes[0].split?.column).toBe("a");
    expect(tree.validation.verdict).toBe("better-odds");
  }
});

test("outliers in a small regression table do not get leaves of their own", () => {
  const outlying = (random, { a }, normal) => ({ y: 3 * a + normal() / (0.05 + random()) });
  const withLargerLeaves = SEEDS.map((seed) => fit(seeded(seed, 400, outlying)).tree).filter((tree) =>
    kindsOf(tree).includes("leaf-size"),
  );
  expect(withLargerLeaves.length).toBeGreaterThanOrEqual(5);
  for (const { nodes } of withLargerLeaves)
    expect(Math.min(...nodes.map(({ rows }) => rows))).toBeGreaterThanOrEqual(20);
  expect(kindsOf(fit(seeded(1, 400, (_, { a }) => ({ y: a ** 3 }))).tree)).not.toContain("leaf-size");
});

test("XOR survives pruning", () => {
  const { tree } = fit(
    seeded(1, 1000, (_, { a, b }) => ({
      a: Number(a > 0),
      b: Number(b > 0),
      c: 0,
      d: 0,
      y: a > 0 === b > 0 ? "same" : "differ",
    })),
  );
  expect(tree.validation.score).toBe(1);
});

test("a tiny table is grown in full and labelled", () => {
  const data = seeded(1, 40, (random) => ({ y: random() < 0.5 ? "a" : "b" }));
  const { tree } = fit(data);
  expect([tree.leaves, tree.validation, kindsOf(tree)]).toEqual([grow(data).leaves, undefined, ["not-validated"]]);
});

test("scores on the same folds are compared row by row", () => {
  const data = randomData({ seed: 4, rows: 1500, classes: 2, kinds: ["normal", "rounded"] });
  const alike = SEEDS.filter(
    (seed) => compareScores(fit(data, { seed }), fit(data, { seed, criterion: "entropy" })).withinNoise,
  );
  expect(alike.length).toBeGreaterThanOrEqual(8);
  expect(compareScores(fit(data), fit(data, { maxDepth: 0 })).withinNoise).toBe(false);
  expect(compareScores(fit(data), fit(data, { prune: "none" }))).toBeUndefined();
});

test("a large table has a provisional tree until it has been fitted", async () => {
  const { engine } = await engineFor(
    csvOf(randomData({ seed: 4, rows: 101_000, classes: 2, kinds: ["rounded", "integers", "integers"] })),
  );
  const { tree: provisional } = await engine.fitProvisional({ target: "y" });
  const tree = await engine.fit({ target: "y" });
  expect(provisional).toMatchObject({ provisional: true, leaves: 16 });
  expect(provisional.nodes[0].split).toEqual(tree.nodes[0].split);
  expect(tree.validation).toMatchObject({ folds: 1, rows: 20_200, verdict: "better" });
  expect(await engine.fitProvisional({ target: "y", ccpAlpha: 0.01 })).toBeUndefined();
});

describe("a column with hundreds of categories", () => {
  const withZip = (seed, effect) =>
    seeded(seed, 2000, (random) => {
      const [zip, member] = [Math.floor(300 * random()), random() < 0.5];
      return {
        zip: `Z${zip}`,
        member: String(member),
        y: random() < 0.3 + 0.2 * member + effect * (zip % 2) ? "yes" : "no",
      };
    });
  test.each(SEEDS)("does not displace a real predictor when it is noise, seed %d", (seed) => {
    const data = withZip(seed, 0);
    expect(grow(data, { maxDepth: 1 }).nodes[0].split.column).toBe("zip");
    const { tree } = fit(data);
    expect([tree.nodes[0].split.column, kindsOf(tree)[0]]).toEqual(["member", "noise"]);
  });
  test("stays when it is signal, or when asked for", () => {
    expect(fit(withZip(1, 0.45)).tree.nodes[0].split.column).toBe("zip");
    expect(kindsOf(fit(withZip(1, 0), { include: ["zip"] }).tree)).not.toContain("noise");
  });
});

describe("leaks", () => {
  const leaks = (tree) => tree.notes.flatMap(({ kind, column }) => (kind === "leak" ? column : []));
  test.each([
    ["a renamed target", (_, { a }) => ({ leak: a > 0.5 ? "gone" : "here", y: a > 0.5 ? "yes" : "no", a: 0 })],
    [
      "a value that only one class has",
      (random, { a }) => ({ leak: a > 1 ? random() : null, y: a > 1 ? "yes" : "no", a: 0 }),
    ],
    ["the target in other units", (_, __, normal) => ((y) => ({ leak: 1.8 * y + 32, y }))(normal())],
  ])("%s is noted", (_, more) => expect(leaks(fit(seeded(1, 900, more)).tree)).toEqual(["leak"]));

  test("a strong but honest predictor is not", () => {
    expect(leaks(fit(seeded(1, 900, (_, { a }, normal) => ({ y: a + 0.25 * normal() }))).tree)).toEqual([]);
  });

  test.skipIf(!SHARED).each([
    ["titanic-seaborn", "survived", ["alive"]],
    ["iris-noheader", "column 5", []],
    ["mushrooms", "type", []],
    ["breast-cancer", "diagnosis", []],
    ["diamonds", "price", []],
  ])("in %s", async (name, target, columns) => {
    expect(leaks(await fitText(readFileSync(`${SHARED}/real/${name}.csv`), { target, maxDepth: 4 }))).toEqual(columns);
  });
});
