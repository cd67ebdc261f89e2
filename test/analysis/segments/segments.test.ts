import { range, sum } from "d3-array";
import { expect, test } from "vitest";
import { csvOf, engineFor } from "../fit-text";
import { BY_RATE, RECIPE, TEST, testFileOf, TRAINING } from "./tables";

const near = (...values) => values.map((value) => expect.closeTo(value, 4));
const rulesOf = ({ segments }) => segments.map(({ rule }) => rule);
const segmentsOf = async (text, recipe, request = {}) =>
  (await engineFor(text)).engine.query(recipe, "segments", { ...BY_RATE, ...request });

test("the riskiest segment leads, with its share, Wilson interval and lift", async () => {
  const page = await segmentsOf(TRAINING, RECIPE);
  expect(page.className).toBe("yes");
  expect(rulesOf(page)).toEqual(["plan is basic", "plan is not basic or pro", "plan is pro"]);
  expect(page.overall.training).toMatchObject({ rows: 400, value: 0.35, lift: 1 });
  const interval = near(0.7112, 0.8666);
  expect(page.segments[0].training).toEqual({ rows: 100, share: 0.25, value: 0.8, interval, lift: 0.8 / 0.35 });
  expect(page.segments[2].training.interval).toEqual([0, ...near(0.037)]);
});

test("a class of a few stray rows is not the one whose rate is shown", async () => {
  const y = range(1000).map((row) => (row === 0 ? "stray" : row < 400 ? "fewer" : "more"));
  expect((await segmentsOf(csvOf({ x: y.map((_, row) => row >> 3), y }), { target: "y" })).className).toBe("fewer");
});

test("another class and other orders can be chosen", async () => {
  const first = async (request) => rulesOf(await segmentsOf(TRAINING, RECIPE, request))[0];
  expect(await first({ className: "no" })).toBe("plan is pro");
  expect(await first({ className: "gone" })).toBe("plan is basic");
  expect(await first({ descending: false })).toBe("plan is pro");
  expect(await first({ order: "rows" })).toBe("plan is not basic or pro");
});

test("balancing classes leaves rates as the file has them", async () => {
  const page = await segmentsOf(TRAINING, { ...RECIPE, classWeight: "balanced" });
  expect(page.segments.map(({ training }) => training.value)).toEqual([0.8, 0.3, 0]);
});

test("a weight column weighs the rate, and widens its interval to the effective rows", async () => {
  // Weights 3, 1, 1, 1 are as precise as 36 / 12 = 3 equal rows.
  const text = csvOf({ x: [1, 1, 2, 2], w: [3, 1, 1, 1], y: ["yes", "no", "no", "no"] });
  const { overall } = await segmentsOf(text, { target: "y", weight: "w" });
  expect(overall.training).toMatchObject({ rows: 4, value: 0.5, interval: near(0.1253, 0.8747) });
});

test("means have Student's interval, and no lift when the target can be negative", async () => {
  const recipe = { target: "y", task: "regression", prune: "none" };
  const page = await segmentsOf(csvOf({ x: [..."aaab"], y: [1, 2, 3, -10] }), recipe);
  expect(page.segments.map(({ training }) => training)).toEqual([
    { rows: 3, share: 0.75, value: 2, interval: near(-0.4841, 4.4841) },
    { rows: 1, share: 0.25, value: -10 },
  ]);
});

test("the pages of a huge tree hold each leaf once, in order, and it is too large to copy", async () => {
  const rows = range(10_050);
  const { engine } = await engineFor(csvOf({ x: rows.map((row) => row + 0.5), y: rows.map((row) => row * 1.5) }));
  const recipe = { target: "y", prune: "none", include: ["x"] };
  const pages = [];
  for (const page of range(201)) pages.push(await engine.query(recipe, "segments", { ...BY_RATE, page }));
  const figures = pages.flatMap(({ segments }) => segments.map(({ training }) => training));
  expect(figures.map(({ value }) => value)).toEqual(rows.map((row) => row * 1.5).reverse());
  expect(sum(figures, ({ share }) => share)).toBeCloseTo(1, 9);
  expect((await engine.query(recipe, "segments", { ...BY_RATE, page: 999 })).page).toBe(200);
  await expect(engine.query(recipe, "segmentsText", BY_RATE)).rejects.toThrow("At most 10,000 segments");
});

test("the copied table says which rows each figure comes from", async () => {
  const { engine } = await engineFor(TRAINING);
  const view = { ...BY_RATE, order: "testValue" };
  const text = await engine.ask({ recipe: RECIPE, testFile: testFileOf(TEST) }, "testedSegmentsText", view);
  const [headings, ...records] = text.split("\n").map((line) => line.split("\t"));
  const column = (name) => records.slice(0, -1).map((cells) => cells[headings.indexOf(name)]);
  expect(column("rule")).toEqual(["plan is not basic or pro", "plan is basic", "plan is pro"]);
  expect(column("training rate of left = yes")).toEqual(["0.3", "0.8", "0"]);
  expect(column("test rate of left = yes")).toEqual(["0.7", "0.6", ""]);
  expect(column("test rows")).toEqual(["20", "10", "0"]);
});

test.each([
  ["=1+1", "'=1+1 is not b"],
  ['"""=1"""', '"""=1"" is not b"'],
  ['"x\t=1"', "x =1 is not b"],
])("a column named %j is copied as text", async (name, cell) => {
  const { engine } = await engineFor(`${name},y\na,yes\na,yes\nb,no\nb,no\n`);
  const text = await engine.query({ target: "y" }, "segmentsText", BY_RATE);
  expect(text.split("\n")[1].split("\t")[1]).toBe(cell);
});
