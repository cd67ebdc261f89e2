import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { scratchFile, splitlens } from "./run-cli";

const at = (name) => `test/fixtures/models/${name}`;
const expectedOf = (name) => JSON.parse(readFileSync(at(`${name}.expected`), "utf8")).predictions;
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;

test.each(["sklearn-forest.joblib", "xgboost-three.ubj", "lightgbm-two.txt", "spark-boosted-classes"])(
  "predict gives the library's classes for %s",
  (name) => {
    const { stdout } = splitlens("predict", at(name), at(`${name}.csv`));
    expect(rowsOf(stdout).map((row) => row.prediction)).toEqual(expectedOf(name).map(String));
  },
);

test("a single tree's SQL gives the library's answers, on its thresholds too", () => {
  const name = "sklearn-number.pkl";
  const rows = rowsOf(readFileSync(at(`${name}.csv`), "utf8"));
  const names = Object.keys(rows[0]);
  using database = new DatabaseSync(":memory:");
  database.exec(`CREATE TABLE t (${names.map((column) => `"${column}" REAL`)})`);
  const insert = database.prepare(`INSERT INTO t VALUES (${names.map(() => "?")})`);
  for (const row of rows) insert.run(...names.map((column) => (row[column] === "" ? null : Number(row[column]))));
  const { stdout } = splitlens("export", at(name), "--format", "sql", "--table", "t");
  expect(
    database
      .prepare(stdout)
      .all()
      .map((row) => row.prediction),
  ).toEqual(expectedOf(name));
});

test("an ensemble has no SQL, and says so", () => {
  const { status, stderr } = splitlens("export", at("xgboost-two.json"), "--format", "sql");
  expect([status, stderr]).toEqual([1, expect.stringContaining("SQL and code cover single trees")]);
});

test("a figure that the file does not store is absent", () => {
  const { trees } = JSON.parse(readFileSync(at("xgboost-number.json"), "utf8")).learner.gradient_booster.model;
  const [root] = JSON.parse(
    splitlens("export", at("xgboost-number.json"), "--format", "json", "--tree", "1").stdout,
  ).nodes;
  expect(root).toMatchObject({ gain: trees[1].loss_changes[0], cover: trees[1].sum_hessian[0] });
  for (const figure of ["rows", "impurity", "weightedChildImpurity", "prediction"])
    expect(root).not.toHaveProperty(figure);
  for (const format of ["text", "mermaid"]) {
    const { stdout, stderr } = splitlens("export", at("xgboost-number.json"), "--format", format);
    expect(stdout).toContain("cover");
    expect(stdout).not.toMatch(/\d rows|impurity|NaN/);
    expect(stderr).toContain("This is the first of");
  }
});

test("a tree that is not there is refused", () => {
  expect(splitlens("export", at("xgboost-two.json"), "--tree", "99").stderr).toContain("There is no tree 99.");
});

test("a model that follows other steps is drawn, but predicts only from columns that are said to be transformed", () => {
  const [model, file] = [at("other/scaled.pkl"), at("sklearn-number.pkl.csv")];
  expect(splitlens("export", model)).toMatchObject({ status: 0, stderr: expect.stringContaining("StandardScaler") });
  expect(splitlens("predict", model, file)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("--transformed"),
  });
  expect(splitlens("predict", model, file, "--transformed").status).toBe(0);
});

test("a model without names takes the columns that --features lists", () => {
  const name = "sklearn-unnamed.pkl";
  const rows = rowsOf(readFileSync(at(`${name}.csv`), "utf8"));
  const wider = scratchFile("wider.csv", Papa.unparse(rows.map((row, id) => ({ id, ...row }))));
  expect(splitlens("predict", at(name), wider).stderr).toContain("--features");
  const { stdout } = splitlens("predict", at(name), wider, "--features", Object.keys(rows[0]).join());
  expect(rowsOf(stdout).map((row) => row.prediction)).toEqual(expectedOf(name).map(String));
});

test("no output replaces the model", () => {
  const content = readFileSync(at("lightgbm-two.txt"));
  const model = scratchFile("model.txt", content);
  expect(splitlens("export", model, "--output", model).status).toBe(1);
  expect(splitlens("predict", model, at("lightgbm-two.txt.csv"), "--output", model).status).toBe(1);
  expect(readFileSync(model)).toEqual(content);
});
