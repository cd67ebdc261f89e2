import { readFileSync } from "node:fs";
import { mean, median, range, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { likelyTask } from "../../../src/analysis/fit/target";
import { mergeNodes } from "../../../src/analysis/inspect/merge-nodes";
import { measure, measureFit } from "../../../src/analysis/score/measure";
import { compareScores } from "../../../src/analysis/validation/compare-scores";
import { runNow } from "../../../src/runtime/steps";
import { wordFacts } from "../../../src/wording/tree";
import { amounts } from "../../bench/quality/simulate";
import { repeat, tableOf } from "../../tree/tables";
import { fitText } from "../fit-text";
import { columnsOf, fit, leavesOf } from "./targets";

const SHARED = process.env.SPLITLENS_SHARED_DATA;
const drawn = (draw, rows = 600) => columnsOf(amounts(1, rows, draw));
const logNormal = (signal, { normal }) => 100 * Math.exp(1.5 * signal + normal());
const claims = (signal, { count }) => count(0.3 * Math.exp(signal));

test.each([
  ["normal values", (signal, { normal }) => 20 + signal + normal(), "variance", undefined],
  ["a mild skew", (signal, { normal }) => Math.exp(0.3 * signal + 0.3 * normal()), "variance", undefined],
  ["positive amounts", logNormal, "log", "long-tail"],
  [
    "amounts with some zeros",
    (signal, random) => (random.uniform() < 0.1 ? 0 : logNormal(signal, random)),
    "rank",
    "long-tail",
  ],
  [
    "amounts that are mostly zero",
    (signal, random) => claims(signal, random) && logNormal(signal, random),
    "poisson",
    "counts",
  ],
  ["counts", claims, "poisson", "counts"],
  ["counts that are not mostly 0", (signal, { count }) => count(3 * Math.exp(signal)), "poisson", "counts"],
  ["gains and losses", (signal, random) => logNormal(signal, random) - 50, "rank", "long-tail"],
])("the default for %s", (_, draw, criterion, shape) => {
  const data = drawn(draw);
  const { tree } = fit(data);
  expect([tree.criterion, tree.validation.shape, tree.validation.verdict]).toEqual([criterion, shape, "better"]);
  expect(tree.notes.some(({ kind }) => kind === "criterion")).toBe(criterion !== "variance");
  expect(fit(data, { criterion: "variance" }).tree.criterion).toBe("variance");
  expect(fit(data, { prune: "none" }).tree.criterion).toBe("variance");
});

test("a few typing errors cannot swamp the size or the headline", () => {
  const clean = drawn((signal, { normal }) => 100 * Math.exp(0.5 * signal + 0.1 * normal()), 2500);
  const data = { ...clean, y: clean.y.map((y, row) => (row % 600 === 7 ? 1000 * y : y)) };
  const [fitted, byVariance] = [{}, { criterion: "variance", sizeBy: "loss" }].map((recipe) => fit(data, recipe));
  const { tree } = fitted;
  expect(median(leavesOf(tree, clean), (leaf, row) => Math.abs(leaf.prediction - clean.y[row]))).toBeLessThan(10);
  expect(wordFacts(tree, tree.nodes[0]).at(-1)).toMatch(/^validated median error \d\.\d+ \(baseline \d\d/);
  expect(compareScores(fitted, byVariance)).toEqual({
    difference: expect.toSatisfy((gap) => gap > 0),
    withinNoise: false,
  });
});

describe.each([
  ["a few zeros", (y, row) => (row % 200 === 3 ? 0 : y)],
  ["negative values", (y) => y - 80],
])("typing errors among %s", (_, change) => {
  const spoil = (data) => ({ ...data, y: data.y.map((y, row) => change(y, row) * (row % 300 === 7 ? 1000 : 1)) });

  test("do not hide a pattern, which is judged against guessing the median", () => {
    const data = spoil(drawn((signal, { normal }) => 100 + 30 * signal + 5 * normal(), 1500));
    const { validation } = fit(data).tree;
    const middle = median(data.y);
    expect(validation.verdict).toBe("better");
    expect(validation.medianError.baseline).toBeCloseTo(
      median(data.y, (y) => Math.abs(y - middle)),
      9,
    );
    expect(validation.medianError.tree).toBeLessThan(validation.medianError.baseline / 2);
  });

  test.each([undefined, "variance"])("do not make one out of noise (criterion %s)", (criterion) => {
    const { tree } = fit(spoil(drawn((_, { normal }) => 100 + 20 * normal(), 1500)), { criterion });
    expect(tree.notes.at(-1).message).toContain("is no better than always guessing the median");
  });
});

test("a rank node predicts the value at its mean score, and leans away from a far one", () => {
  // The scores are −ln 7, −ln(5/3), ln(5/3) and ln 7, so each node's mean lies halfway between two of them.
  const [outer, inner] = [Math.log(7), Math.log(5 / 3)];
  const spread = expect.closeTo(((outer - inner) / 2) ** 2, 12);
  const { nodes } = fit({ x: range(4), y: [0, 2, 6, 1e12] }, { criterion: "rank", prune: "none", maxDepth: 1 }).tree;
  // The median size is 4, so the values weigh 1/4, 1/6, 1/10 and 1/(1e12 + 4).
  expect(nodes.map(({ prediction, impurity }) => [prediction, impurity])).toEqual([
    [expect.closeTo(3.5, 9), expect.closeTo((outer ** 2 + inner ** 2) / 2, 12)],
    [expect.closeTo(0.8, 9), spread],
    [expect.closeTo(16, 6), spread],
  ]);
});

test("rank tells apart values that differ only in their last digits, and refuses dates", async () => {
  const y = range(40).map((row) => 1.7e15 + (row < 20 ? 1 : 3));
  const { nodes } = fit({ x: range(40), y }, { criterion: "rank" }).tree;
  expect(nodes.slice(1).map(({ prediction }) => prediction)).toEqual([y[0], y[39]]);
  const dates = "x,y\n1,2020-01-05\n2,2020-03-01\n3,2021-07-09";
  await expect(fitText(dates, { target: "y", criterion: "rank" })).rejects.toThrow(
    /rank criterion needs plain numbers/,
  );
});

test("one typo does not move the prediction of a leaf of equal counts", () => {
  const data = drawn((signal, { count }) => Math.min(12, count(2 * Math.exp(2 * signal))), 2000);
  const { tree } = fit({ ...data, y: data.y.with(data.size.indexOf(Math.max(...data.size)), 99_999) });
  expect(tree.criterion).toBe("rank");
  expect(tree.predictionRange[1]).toBeLessThan(20);
});

test.each([undefined, "variance"])("a real group of four rows keeps its leaf (criterion %s)", (criterion) => {
  const plan = range(400).map((row) => (row % 100 === 42 ? "enterprise" : ["basic", "plus", "pro"][row % 3]));
  const y = plan.map((name) => ({ basic: 10, plus: 20, pro: 50, enterprise: 5000 })[name]);
  const data = { plan, region: range(400).map((row) => "nesw"[(row >> 1) % 4]), y };
  const { tree } = fit(data, { criterion, validate: "random" });
  expect(leavesOf(tree, data).map(({ prediction }) => prediction)).toEqual(y);
});

test.each([
  ["log", (signal, { normal }) => 100 * Math.exp(0.5 * signal + 0.2 * normal())],
  ["rank", (signal, { normal }) => 30 + 30 * signal + 10 * normal()],
])("no %s leaf passes a mistyped value on to new rows", (criterion, draw) => {
  const clean = drawn(draw, 2500);
  const { tree } = fit({ ...clean, y: clean.y.map((y, row) => (row % 300 === 7 ? 1000 * y : y)) });
  expect(tree.criterion).toBe(criterion);
  expect(tree.notes.map(({ message }) => message).join()).toContain("Leaves were kept to at least 5 rows");
  expect(tree.predictionRange[1]).toBeLessThan(3 * Math.max(...clean.y));
});

test.skipIf(!SHARED)("rent has a median error under $510", async () => {
  const { validation } = await fitText(readFileSync(`${SHARED}/hard/rent.csv`, "utf8"), { target: "price" });
  expect(validation.medianError.tree).toBeLessThan(510);
});

describe.each(["log", "rank", "poisson"])("%s", (criterion) => {
  const data = drawn(logNormal, 200);

  test("R² is still that of the targets themselves", () => {
    const fitted = fit(data, { criterion });
    const { tree, sizing } = fitted;
    const centre = mean(data.y);
    const error = sum(leavesOf(tree, data), (leaf, row) => (leaf.prediction - data.y[row]) ** 2);
    expect(tree.leaves).toBeGreaterThan(1);
    expect(tree.trainingScore).toBeCloseTo(1 - error / sum(data.y, (y) => (y - centre) ** 2), 9);
    expect(sizing.validation.sizes[sizing.size].trainingScore).toBeCloseTo(tree.trainingScore, 9);
    expect(runNow(measureFit(fitted)).r2.tree).toBeCloseTo(tree.validation.score, 9);
  });

  test("two nodes merge into their parent", () => {
    const { tree, plan } = fit(data, { criterion, prune: "none", maxDepth: 1 });
    const [{ prediction, impurity }, left, right] = tree.nodes;
    expect(mergeNodes(left, right, plan)).toMatchObject({
      prediction: expect.closeTo(prediction, 9),
      impurity: expect.closeTo(impurity, 9),
    });
  });

  test.each([1e-100, 1e100])("a scale of %d changes no split", (scale) => {
    const splitsOf = (y) =>
      fit({ ...data, y }, { criterion, prune: "none", maxDepth: 4 }).tree.nodes.map(({ split }) => split);
    expect(splitsOf(data.y.map((y) => y * scale))).toEqual(splitsOf(data.y));
  });
});

test.each(["log", "poisson"])("%s refuses a value outside its domain, and is then not offered", (criterion) => {
  const data = drawn(logNormal, 200);
  const negative = { ...data, y: data.y.with(3, -2) };
  expect(() => fit(negative, { criterion })).toThrow(/needs values .*, but y is -2 on line 5/);
  expect(fit(negative).tree.criteria.map(({ name }) => name)).toEqual(["variance", "newton", "rank"]);
});

test.each([
  [[80, 14, 5, 1], "regression"],
  [[90, 10], "classification"],
  [[40, 35, 25], "classification"],
  [[60, 10, 30], "classification"],
])("values from 0 that occur %j times are for %s", (times, task) => {
  expect(likelyTask(tableOf({ y: repeat(...times.map((count, value) => [value, count])) }).columns[0])).toBe(task);
});

test("one mistyped count does not hide the pattern in the rest", () => {
  const data = drawn((signal, { count }) => count(2 * Math.exp(signal)), 1500);
  const [clean, mistyped] = [data, { ...data, y: data.y.with(700, 5000) }].map((each) => fit(each).tree);
  expect([clean.criterion, mistyped.criterion]).toEqual(["poisson", "rank"]);
  expect(mistyped.validation.verdict).toBe("better");
  expect(mistyped.leaves).toBeLessThan(2 * clean.leaves);
  expect(mistyped.nodes[0].split.column).toBe(clean.nodes[0].split.column);
});

test("with an exposure, a node predicts its total over its total exposure", () => {
  const data = { x: repeat(["l", 3], ["r", 2]), years: [1, 3, 0, 2, 10], y: [0, 1, 1, 2, 5] };
  const { tree } = fit(data, { exposure: "years" });
  expect(tree).toMatchObject({
    criterion: "poisson",
    exposure: "years",
    columns: [{ role: "feature" }, { role: "exposure" }],
  });
  expect(tree.nodes.map(({ prediction }) => prediction)).toEqual(
    [8 / 16, 1 / 4, 7 / 12].map((rate) => expect.closeTo(rate, 12)),
  );
  // Each y·ln(y ÷ expected), where a row expects half its years.
  expect(tree.nodes[0].impurity).toBeCloseTo((Math.log(1 / 1.5) + 2 * Math.log(2)) / 16, 12);
  expect(tree.notes.map(({ message }) => message)).toContain("Left out 1 row with an exposure of zero or none.");
});

test("R² on other rows is against guessing the training mean", () => {
  const { tree } = fit({ x: range(4), y: [0.5, 0.5, 4.5, 4.5] });
  const groups = [1, 2].map((id) => ({ leaf: tree.nodes[id], rows: Int32Array.of(id - 1) }));
  const outcome = { task: "regression", values: Float64Array.of(2.5, 6.5) };
  const { r2 } = runNow(measure(tree, [{ root: tree.nodes[0], groups }], outcome));
  expect(r2).toEqual({ tree: 1 - (4 + 4) / (0 + 16), baseline: 0 });
});
