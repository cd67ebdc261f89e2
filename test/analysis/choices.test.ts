import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { csvOf, engineFor, fitText } from "./fit-text";

const SHARED = process.env.SPLITLENS_SHARED_DATA;
const column = (cell, rows = 60) => Array.from({ length: rows }, (_, row) => cell(row));
const identifiers = (tree) => tree.notes.flatMap(({ kind, column }) => (kind === "identifier" ? column : []));

describe("identifiers", () => {
  const text = csvOf({
    line: column((row) => row + 1),
    orderID: column((row) => 5000 + ((row * 37) % 101)),
    code: column((row) => `K-${row}`),
    comment: column((row) => `this is what the customer said on call ${row % 50}`),
    day: column((row) => row + 1),
    height: column((row) => 150 + row * 0.37),
    population: column((row) => 1000 + ((row * 37) % 101)),
    store_id: column((row) => row % 4),
    y: column((row) => "ab"[Number(row > 20)]),
  });
  test("are left out, and measurements whose values all differ are not", async () => {
    expect(identifiers(await fitText(text, { target: "y" }))).toEqual(["line", "orderID", "code", "comment"]);
  });
  test("come back when named", async () => {
    expect(identifiers(await fitText(text, { target: "y", include: ["line", "code"] }))).toEqual([
      "orderID",
      "comment",
    ]);
    const { columns } = await fitText(text, { target: "y", features: ["line"] });
    expect(columns.filter(({ role }) => role === "feature")).toMatchObject([{ name: "line", importance: 1 }]);
  });
  test("x in the eight rows is none", async () => {
    expect(
      identifiers(await fitText(csvOf({ x: column((row) => row + 1, 8), y: [..."AABABBBB"] }), { target: "y" })),
    ).toEqual([]);
  });
});

test.each([
  ["0 and 1", (row) => row % 2, "classification"],
  ["codes 1 to 9", (row) => 1 + (row % 9), "classification"],
  ["two fractions", (row) => [0.1, 0.7][row % 2], "regression"],
  ["a few amounts", (row) => [10, 50, 200][row % 3], "regression"],
  ["counts", (row) => row % 25, "regression"],
])("a target of %s implies its task", async (_, cell, task) => {
  expect((await fitText(csvOf({ x: column((row) => row % 7), y: column(cell) }), { target: "y" })).task).toBe(task);
});

test.each([
  [{ target: "Grde" }, 'There is no column "Grde". Did you mean "grade"?'],
  [{ target: "nothing like it" }, 'Choose "size", "grade", "same", "w" or "blank".'],
  [{ target: "same" }, "same has only one value (1)"],
  [{ target: "blank" }, "blank has no values"],
  [{ target: "grade", task: "regression" }, "grade holds categories"],
  [{ target: "grade", criterion: "variance" }, "does not suit classification with 3 classes"],
  [{ target: "grade", criterion: "newton" }, "Choose one of: gini, entropy, error, gain-ratio."],
  [{ target: "grade", features: ["same"] }, "No column can predict grade"],
  [{ target: "grade", features: ["grade"] }, "grade is the target"],
  [{ target: "grade", weight: "w" }, "w is -1 on line 3. Weights cannot be negative"],
  [{ target: "size", weight: "grade" }, "grade does not hold numbers"],
  [{ target: "size", classWeight: "balanced" }, "Balanced class weights need classes"],
  [{ target: "grade", maxDepth: -1 }, "max-depth must be a whole number of at least 0."],
  [{ target: "grade", minSamplesLeaf: 1.5 }, "min-samples-leaf must be a whole number of at least 1."],
])("%j is refused", async (recipe, message) => {
  const text = "size,grade,same,w,blank\n1.5,a,1,1,\n2.5,b,1,-1,\n3.5,c,1,1,\n";
  await expect(fitText(text, recipe)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});

test("a target's letter case is forgiven", async () => {
  expect((await fitText("x,Grade\n1,a\n2,b\n", { target: "GRADE" })).target).toBe("Grade");
});

test("a cancelled fit keeps the table", async () => {
  const { engine } = await engineFor(
    csvOf({ x: column((row) => row, 20_000), y: column((row) => "ab"[row % 2], 20_000) }),
  );
  const controller = new AbortController();
  const job = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(engine.fit({ target: "y", prune: "none" }, job)).rejects.toMatchObject({ name: "AbortError" });
  expect((await engine.fit({ target: "y", prune: "none", maxDepth: 1 })).leaves).toBe(2);
});

describe.skipIf(!SHARED)("real tables (set SPLITLENS_SHARED_DATA to run)", () => {
  test.each([
    ["telco-churn", "Churn", "classification", ["customerID"]],
    ["titanic-kaggle", "Survived", "classification", ["PassengerId", "Name", "Ticket", "Cabin"]],
    ["breast-cancer", "diagnosis", "classification", ["id"]],
    ["penguins", "species", "classification", []],
    ["play-tennis", "PlayTennis", "classification", ["sl.no"]],
    ["treatment-cr", "improvement", "classification", ["id"]],
    ["adult", "column 15", "classification", []],
    ["mushrooms", "type", "classification", []],
    ["seattle-weather", "weather", "classification", []],
    ["diamonds", "price", "regression", []],
    ["hitters-r-rownames", "Salary", "regression", ["column 1"]],
    ["seoul-bike-latin1", "Rented Bike Count", "regression", []],
  ])("%s offers %s first", async (name, target, task, leftOut) => {
    const { engine, table } = await engineFor(readFileSync(`${SHARED}/real/${name}.csv`));
    expect(table.likelyTargets[0]).toBe(target);
    const tree = await engine.fit({ target, prune: "none", maxDepth: 1 });
    expect([tree.task, identifiers(tree)]).toEqual([task, leftOut]);
  });

  test("ID3 on play-tennis has five leaves", async () => {
    const text = readFileSync(`${SHARED}/real/play-tennis.csv`);
    const tree = await fitText(text, { target: "PlayTennis", criterion: "gain-ratio", multiway: true, prune: "none" });
    const [root] = tree.nodes;
    expect([tree.leaves, root.split.column]).toEqual([5, "Outlook"]);
    expect([root.impurity, root.gain, root.gain / root.splitInformation].map((figure) => figure.toFixed(6))).toEqual([
      "0.940286",
      "0.246750",
      "0.156428",
    ]);
  });
});
