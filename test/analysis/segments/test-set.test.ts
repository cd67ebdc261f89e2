import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { engineFor } from "../fit-text";
import { scratchFile, splitlens } from "../../cli/run-cli";
import { RECIPE, TEST, testFileOf, TRAINING } from "./tables";

async function ask(text, name = "testScore", request = {}, training = TRAINING, recipe = RECIPE) {
  const { engine } = await engineFor(training, recipe.read);
  return engine.ask({ recipe, testFile: testFileOf(text) }, name, request);
}

test("the score counts the test rows, and its baseline guesses the training majority", async () => {
  // The tree says yes for basic (6 of 10 right) and no for plus (6 of 20). "No" is right for 10 of 30.
  const { report, warning, notes } = await ask(TEST);
  expect(report.rows).toBe(30);
  expect(report.accuracy).toMatchObject({ tree: expect.closeTo(12 / 30), baseline: expect.closeTo(10 / 30) });
  expect([warning, notes]).toEqual([undefined, []]);
});

test("a regression is scored against the training mean", async () => {
  const recipe = { target: "y", task: "regression", prune: "none" };
  const { report } = await ask("x,y\na,2\nb,7\n", "testScore", {}, "x,y\na,0\na,2\nb,8\nb,10\n", recipe);
  expect(report.rmse).toMatchObject({ tree: expect.closeTo(2.5 ** 0.5), baseline: expect.closeTo(6.5 ** 0.5) });
});

test("a node has training and test figures", async () => {
  expect(await ask(TEST, "testedNode", { positions: [] })).toMatchObject({
    training: { rows: 400, values: [0.65, 0.35] },
    test: { rows: 30, values: [1 / 3, 2 / 3] },
  });
});

test.each([
  ["semicolons and CRLF", TEST.replaceAll(",", ";").replaceAll("\n", "\r\n")],
  ["a byte order mark and a title", `\uFEFFExported on Monday\n\n${TEST}`],
  ["columns in another order", TEST.replace(/^(\w+),(\w+),(\w+)$/gm, "$3,$2")],
  ["rows without a target", `${TEST}t98,basic,\nt99,pro,\n`],
])("a test set with %s scores the same", async (_name, text) => {
  expect((await ask(text)).report).toEqual((await ask(TEST)).report);
});

test("unseen categories and classes are scored and noted", async () => {
  const { report, notes } = await ask("plan,left\ngold,no\nbasic,maybe\n");
  expect(report.accuracy.tree).toBe(0.5);
  expect(notes.map(({ kind }) => kind).sort()).toEqual(["unseen", "unseen-class"]);
});

test("a column that the tree needs and the file leaves blank is noted", async () => {
  expect((await ask("plan,left\n,no\n,yes\n")).notes).toMatchObject([{ kind: "empty-input", column: "plan" }]);
});

test.each([
  ["customer,plan\nt1,basic\n", /test.csv cannot be the test set.*lacks the target, "left"/],
  ["customer,left\nt1,yes\n", /lacks the column "plan"/],
  ["plan,left\nbasic,\n", /No row has a value of "left"/],
  ["plan,left\n", /no rows/],
  ["", /empty/],
])("%j is refused with its cause", async (text, message) => {
  await expect(ask(text)).rejects.toThrow(message);
});

const [header, ...lines] = TRAINING.trimEnd().split("\n");
const fresh = lines.map((line) => `new${line}`);

test.each([
  ["a copy", lines, /^The test rows are also training rows/],
  ["a shuffle", lines.toReversed(), /^The test rows/],
  ["a part", lines.slice(90, 110), /^The test rows/],
  ["a mixture", [...fresh.slice(0, 75), ...lines.slice(0, 25)], /^About 25% of/],
])("%s of the training rows is warned of", async (_name, rows, message) => {
  expect((await ask([header, ...rows].join("\n"))).warning).toMatch(message);
});

test("the file that a sample was drawn from is warned of", async () => {
  const { warning } = await ask(TRAINING, "testScore", {}, TRAINING, { ...RECIPE, read: { sample: 200 } });
  expect(warning).toMatch(/^About 50% of/);
});

test.each([2, 6, 12, 40])("with %i values a column, fresh rows raise no alarm, and a copy does", async (values) => {
  for (const seed of range(10)) {
    const random = randomLcg((seed + 1) / 11);
    const draw = (count) => Math.floor(random() * count);
    const table = () =>
      `a,b,left\n${range(300)
        .map(() => `${draw(values)},${draw(values)},${["no", "yes"][draw(2)]}\n`)
        .join("")}`;
    const training = table();
    expect((await ask(table(), "testScore", {}, training)).warning).toBeUndefined();
    expect((await ask(training, "testScore", {}, training)).warning).toBeDefined();
  }
});

test("fit --test prints the score, keeps other formats clean, and refuses a missing file", () => {
  const fit = (...more) => splitlens("fit", scratchFile("train.csv", TRAINING), "--target", "left", "--test", ...more);
  const file = scratchFile("test.csv", TEST);
  const line = "30 rows, accuracy 40% (baseline 33.3%)";
  expect(fit(file).stdout).toContain(line);
  expect(JSON.parse(fit(file, "--format", "json").stdout).test.report.accuracy.tree).toBeCloseTo(0.4);
  expect(fit(file, "--format", "mermaid")).toMatchObject({
    stdout: expect.not.stringContaining(line),
    stderr: expect.stringContaining(line),
  });
  expect(fit(scratchFile("train.csv")).stderr).toContain("warning: The test rows are also training rows");
  expect(fit(scratchFile("absent.csv"))).toMatchObject({ stdout: "", stderr: expect.stringContaining("absent.csv") });
});
