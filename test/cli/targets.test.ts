import { sum } from "d3-array";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { amounts, incidents, toCsv } from "../bench/quality/simulate";
import { scratchFile, splitlens } from "./run-cli";

const rare = scratchFile("rare.csv", toCsv(incidents(1, 1500, ({ a }) => 1.5 * a - 3.5)));
const rowsOf = (csv) => Papa.parse(csv.trim(), { header: true }).data;

test("fit gives the validated AUC, confusion matrix and importance", () => {
  const { validation } = JSON.parse(splitlens("fit", rare, "--target", "y", "--format", "json").stdout);
  const { names, amounts: cells } = validation.confusion;
  expect([names, sum(cells.flat())]).toEqual([["no", "yes"], 1500]);
  expect((cells[0][0] + cells[1][1]) / 1500).toBeCloseTo(validation.score, 12);
  expect(validation.importance[0].column).toBe("a");
  const { stdout } = splitlens("fit", rare, "--target", "y");
  expect(stdout).toMatch(new RegExp(`^AUC +${validation.auc.toFixed(3)} +0.500$`, "m"));
  expect(stdout).toMatch(new RegExp(`^yes +${cells[1][0]} +${cells[1][1]}$`, "m"));
  expect(stdout).toMatch(/^Importance.*\na /m);
});

test("a saved tree's labels follow its costs, and its probabilities stay real", () => {
  const model = scratchFile("cost.tree.json");
  splitlens("fit", rare, "--target", "y", "--cost", "yes=18", "--cost", "no=2", "--save", model);
  const rows = rowsOf(splitlens("predict", model, rare).stdout);
  const yesCount = rows.filter(({ y }) => y === "yes").length;
  expect(sum(rows, (row) => row["probability yes"])).toBeCloseTo(yesCount, 6);
  // Some leaf is labelled yes only because of the costs.
  expect(rows.some((row) => row.prediction === "yes" && row["probability yes"] < 0.5)).toBe(true);
  for (const row of rows) expect(row.prediction).toBe(row["probability yes"] > 0.1 ? "yes" : "no");
});

test("a tree with an exposure is saved, and predicts rates", () => {
  const records = amounts(1, 800, (signal, { count }) => count(0.4 * Math.exp(signal)));
  const file = scratchFile("claims.csv", toCsv(records.map((record, row) => ({ ...record, years: 1 + (row % 3) }))));
  const model = scratchFile("claims.tree.json");
  expect(splitlens("fit", file, "--target", "y", "--exposure", "years", "--save", model).stdout).toMatch(
    /^y per years: regression by poisson\n.*validated deviance explained/,
  );
  const rows = rowsOf(splitlens("predict", model, file).stdout);
  expect(sum(rows, (row) => row.prediction * row.years)).toBeCloseTo(
    sum(records, ({ y }) => y),
    6,
  );
});

test.each([
  [["--cost", "yes"], /CLASS=N/],
  [["--cost", "yes=0"], /cost must be a number above 0/],
  [["--cost", "maybe=2"], /y has no class "maybe"/],
  [["--exposure", "a"], /exposure needs a numeric target/],
  [["--criterion", "poisson"], /does not suit classification/],
])("fit refuses %j", (options, message) => {
  expect(splitlens("fit", rare, "--target", "y", ...options)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});
