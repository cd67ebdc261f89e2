import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DIALECTS } from "../../src/export/sql/dialects";
import { toSql } from "../../src/export/sql/query";
import { fitSaved } from "../analysis/predict/portable";
import { fittedCase, halving, randomCase, shapedCase } from "./proof/cases";
import { DATABASES } from "./proof/databases";
import { ALWAYS_FOLLOWED, refusalsAmong, respeltCases } from "./proof/respellings";
import { importAndScore, LANGUAGES, runSql } from "./proof/runners";
import { SPARK } from "./proof/spark";
import { chain, fan } from "./trees";

const SHARED = process.env.SPLITLENS_SHARED_DATA;
/** Raise it for a longer search. */
const SEEDS = Number(process.env.SPLITLENS_PROOF_SEEDS ?? 7);

const range = (count, step = 1) => Array.from({ length: count }, (_, at) => at * step);
const real = (file, recipe) => () => fittedCase(readFileSync(join(SHARED, "real", file)), { maxLeaves: 60, ...recipe });
const levels = range(1500).map((at) => `level ${at}`);

const CASES = [
  ...range(SEEDS).map((seed) => [`random tree ${seed}`, () => randomCase(seed)]),
  ["a single leaf", () => fittedCase("x,y\n1,a\n2,b\n3,a", { target: "y", maxDepth: 0 })],
  ["a tree 3,000 deep", () => shapedCase(chain(3000), "number", [null, ...range(100, 30.5)])],
  ["a perfect tree of 4,096 leaves", () => shapedCase(halving(0, 4096), "number", [null, ...range(200, 20.5)])],
  ["a split 1,500 wide", () => shapedCase(fan(levels), "category", [null, "other", ...levels.slice(-50), levels[1]])],
];
const REAL_CASES = [
  ["titanic", real("titanic-kaggle.csv", { target: "Survived", include: ["Name", "Ticket"] })],
  ["penguins", real("penguins.csv", { target: "body_mass_g" })],
  ["telco", real("telco-churn.csv", { target: "Churn", classWeight: "balanced" })],
  ["seattle", real("seattle-weather.csv", { target: "weather", include: ["date"] })],
  ["air quality", real("air-quality-decimal-comma.csv", { target: "T", read: { missing: ["-200"] } })],
];
const built = new Map();

function agreesWithPredict(run, cases = CASES) {
  const check = async (title, build) => {
    if (!built.has(title)) built.set(title, await build());
    const proof = built.get(title);
    const answers = run(proof);
    // The SQL of a very large tree leaves out some columns.
    const wrong = proof.rows.flatMap((row, at) =>
      isDeepStrictEqual({ ...proof.expected[at], ...answers[at] }, proof.expected[at])
        ? []
        : { row, got: answers[at], expected: proof.expected[at] },
    );
    expect(wrong.slice(0, 3)).toEqual([]);
    expect(answers).toHaveLength(proof.rows.length);
    expect(new Set(answers.map(({ prediction }) => prediction)).size).toBeGreaterThanOrEqual(
      Math.min(2, proof.portable.tree.leaves),
    );
  };
  test.each(cases)("agrees with predict on %s", check);
  test.skipIf(!SHARED).each(REAL_CASES)("agrees with predict on %s", check);
}

for (const [language, run] of Object.entries(LANGUAGES)) describe(language, () => agreesWithPredict(run));

describe.skipIf(!SPARK.isWanted)("Spark", { timeout: 200_000 }, () => {
  let server;
  beforeAll(async () => void (server = await SPARK.start()));
  afterAll(() => server?.stop());
  const deepest = ["a tree 500 deep", () => shapedCase(chain(500), "number", [null, ...range(100, 5.5)])];
  const cases = CASES.map((each) => (each[0].endsWith("deep") ? deepest : each));
  agreesWithPredict((proof) => runSql(SPARK, server.ask, proof), cases);
});

for (const database of DATABASES) {
  // Once SPLITLENS_DATABASES is set, a database that is absent fails instead.
  describe.skipIf(!database.program && !process.env.SPLITLENS_DATABASES)(database.title, () => {
    const { dialect } = database;
    let server;
    beforeAll(async () => void (server = await database.start()), 120_000);
    afterAll(() => server?.stop());
    agreesWithPredict((proof) => runSql(database, server.ask, proof));

    if (database.importCsv) {
      test("gives the same leaf or an error, on a respelt file as it imports it", async () => {
        const cases = await respeltCases();
        const refused = refusalsAmong(cases, importAndScore(database, server.attempt, cases));
        const isFitted = (title) => /^days: (british|american|;german) to \1$/.test(title);
        expect(refused.filter((title) => ALWAYS_FOLLOWED.test(title) || isFitted(title))).toEqual([]);
      });
    }

    const score = async (training, columns, values, options = {}) => {
      const sql = toSql(await fitSaved(training, { target: "y" }), { dialect, table: "t", ...options });
      const output = server.ask(`CREATE TEMPORARY TABLE t (${columns}); INSERT INTO t VALUES ${values};\n${sql}`);
      return output.trimEnd().replaceAll("\t", "|").split("\n");
    };

    test("gives the table's columns, the prediction, probabilities and leaf, and nothing else", async () => {
      const rows = await score("x,y\n1,a\n2,b", "id INTEGER, x INTEGER", "(7, 2), (8, 1)");
      expect(rows.map((row) => row.replaceAll(".0", ""))).toEqual(["7|2|b|0|1|2", "8|1|a|1|0|1"]);
    });

    test("scores a table that has its own prediction column", async () => {
      const sql = toSql(await fitSaved("prediction,y\n1,a\n2,b", { target: "y" }), { dialect, table: "t" });
      const setUp = "CREATE TEMPORARY TABLE t (prediction INTEGER); INSERT INTO t VALUES (2);";
      expect(server.ask(`${setUp} SELECT prediction FROM (\n${sql.slice(0, -2)}) AS q;`)).toBe("b\n");
    });

    test("reads every number as exactly the double it stands for", async () => {
      const decimals = fc.tuple(fc.integer(), fc.integer({ min: -12, max: 6 })).map(([m, e]) => Number(`${m}e${e}`));
      const doubles = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
      const values = await fc.sample(fc.oneof(decimals, doubles), { seed: 1, numRuns: 4000, unbiased: true });
      const { showNumber = "prediction", readNumber = Number } = database;
      const rows = values.map(
        (value) => `SELECT ${showNumber} FROM (SELECT ${DIALECTS[dialect].number(value)} AS prediction) AS q;`,
      );
      expect(
        server
          .ask(rows.join("\n"))
          .trimEnd()
          .split("\n")
          .map((line) => readNumber(line)),
      ).toEqual(values);
    });

    test("fails on a table that lacks a column", async () => {
      await expect(score("x,y\n1,a\n2,b", "z INTEGER", "(1)")).rejects.toThrow(/\bx\b/);
    });

    const predictions = async (...args) => (await score(...args)).map((row) => row.split("|")[1]).join("");

    test.each(
      [
        ["booleans for Yes and No", "x,y\nYes,a\nNo,b\nNo,b", "x BOOLEAN", "(TRUE), (FALSE)", "ab"],
        ["0 and 1 for Yes and No", "x,y\nYes,a\nNo,b\nNo,b", "x INTEGER", "(1), (0)", "ab"],
        ["booleans for 0 and 1", "x,y\n1,a\n0,b\n0,b", "x BOOLEAN", "(TRUE), (FALSE)", "ab"],
        ["codes that lost their zeros", "x,y\n01002,a\n30300,b\n30300,b", "x DECIMAL(9, 2)", "(1002), (30300)", "ab"],
        [
          "a word that was missing at the fit",
          `x,y\n${"1,a\n2,b\n".repeat(20)}refused,c\nrefused,c`,
          "x TEXT",
          "('refused'), ('2')",
          "cb",
        ],
        [
          "fractions, if it is told",
          "x,y\n56%,a\n58%,b",
          "x TEXT",
          "('0.57'), ('0.571'), ('57%'), ('58%')",
          "abab",
          "fraction",
        ],
        ["points, if it is told", "x,y\n0%,a\n2%,b", "x INTEGER", "(1), (2)", "ab", "points"],
        [
          "percentages for fractions, if it is told",
          "x,y\n0.56,a\n0.58,b",
          "x TEXT",
          "('57%'), ('58%'), ('0.58')",
          "abb",
          "fraction",
        ],
        ...(dialect === "mysql" ? [["bits", "x,y\nYes,a\nNo,b\nNo,b", "x BIT", "(1), (0)", "ab"]] : []),
      ].map((each) => (each.length > 5 ? each : [...each, undefined])),
    )("takes %s", async (title, training, columns, values, expected, percent) => {
      expect(await predictions(training, columns, values, { percent })).toBe(expected);
    });

    test.each([
      ["a word among numbers", "x,y\n1,a\n2,b", "x TEXT", "('1'), ('high')"],
      ["a comma that parts no thousands", "x,y\n1,a\n2,b", "x TEXT", "('12,34')"],
      ["a number that could be either of two codes", "x,y\n7,a\n007,b\nk,b", "x INTEGER", "(7)"],
      ["numbered categories", "x,y\nred,a\nblue,b", "x INTEGER", "(1)"],
      [
        "a unit inside a number",
        `x,y${range(10)
          .map((at) => `\n${at} h,${at < 5}`)
          .join("")}`,
        "x TEXT",
        "('1h30')",
      ],
      ["a 25th hour", "x,y\n2024-01-01,a\n2024-03-01,b", "x TEXT", "('2024-02-01 25:00')"],
    ])("stops at %s, and names the column", async (_, training, columns, values) => {
      await expect(score(training, columns, values)).rejects.toThrow("SplitLens: x ");
    });

    if (dialect === "sqlite") {
      test("takes numbers left as text by .import", async () => {
        const rows = await score("x,y\n9,a\n10,b\n,c", "x TEXT", "('9'), ('10.0'), (''), ('NA')");
        expect(rows.map((row) => row.split("|", 2).join("|"))).toEqual(["9|a", "10.0|b", "|c", "NA|c"]);
      });
    }
  });
}
