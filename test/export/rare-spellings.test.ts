import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { transformSync } from "esbuild";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { toPython } from "../../src/export/code/python";
import { toTypeScript } from "../../src/export/code/typescript";
import { toSql } from "../../src/export/sql/query";
import { fitSaved, predictText } from "../analysis/predict/portable";
import { PEERS } from "../peers/peers";
import { repeat } from "../table/read";
import { inFolder } from "./proof/runners";

const ROWS = 36;
const SCALE = ["Disagree", "Neutral", "Agree"];
const day = (n) => String((n % 28) + 1).padStart(2, "0");
const as = (override) => ({ types: [{ column: "reading", ...override }] });

/** Each way to write a column, whether SQL and code read all of it, and any override that it needs. */
const CASES = [
  ["a unit", (n) => `${n}.5 ms`, true],
  ["a unit of several words", (n) => `${n} sq ft`, true],
  ["a rating", (n) => `${n}/50`, true],
  ["a marker", (n) => (n % 9 ? `${n}` : "-999"), true],
  ["a code for suppressed", (n) => (n % 9 ? `${n}` : "**"), true],
  ["mixed booleans", (n) => ["TRUE", "FALSE", "1", "0", "true", "False"][n % 6], true],
  ["an order", (n) => [...SCALE, "No view"][n % 4], true, as({ type: "category", order: SCALE })],
  ["converted units", (n) => (n % 3 ? `${n} ms` : `${n} s`), false],
  ["a bound", (n) => (n ? `${n}` : "<1"), false],
  ["a footnote mark", (n) => `${n}${n % 3 ? "" : "*"}`, false],
  ["flag letters", (n) => `${n}${["", " H", " L"][n % 3]}`, false],
  ["a magnitude", (n) => `$${n}${n % 2 ? "K" : "M"}`, false],
  ["a side of the account", (n) => `${n + 1} ${n % 2 ? "DR" : "CR"}`, false],
  ["the accounting zero", (n) => (n ? `$${n}` : "$-"), false],
  ["guarded numbers", (n) => `="${n}"`, false],
  ["guarded codes", (n) => `="00${n % 4}"`, true],
  ["a duration", (n) => `${n}:00:10`, false],
  ["a zone's name", (n) => `2025-03-01 10:${day(n)}:00 ${n % 2 ? "EST" : "PST"}`, false],
  ["a SAS moment", (n) => `${day(n)}MAR2025:10:00:00`, false],
  ["a date pattern", (n) => `2025:03:${day(n)}`, false, as({ type: "date", pattern: "yyyy:MM:dd" })],
];

const PYTHON_DRIVER = `
import json, sys, model
try:
    print(json.dumps([model.predict_leaf({"reading": cell}) for cell in json.load(sys.stdin)]))
except ValueError as error:
    print(json.dumps(str(error)))`;

const SCORERS = {
  SQLite(portable, cells) {
    using database = new DatabaseSync(":memory:");
    database.exec("CREATE TABLE data (reading TEXT)");
    for (const cell of cells) database.prepare("INSERT INTO data VALUES (?)").run(cell);
    return database
      .prepare(toSql(portable, {}))
      .all()
      .map(({ leaf }) => leaf);
  },
  TypeScript(portable, cells) {
    const module = { exports: {} };
    new Function("module", transformSync(toTypeScript(portable), { loader: "ts", format: "cjs" }).code)(module);
    return cells.map((reading) => module.exports.predictLeaf({ reading }));
  },
  Python(portable, cells) {
    const output = inFolder({ "model.py": toPython(portable) }, (cwd) =>
      execFileSync(join(PEERS, "bin/python"), ["-B", "-c", PYTHON_DRIVER], { cwd, input: JSON.stringify(cells) }),
    );
    const leaves = JSON.parse(output.toString());
    if (typeof leaves === "string") throw new Error(leaves);
    return leaves;
  },
};

describe.each(CASES)("a column with %s", (_, cell, isFollowed, read = {}) => {
  const cells = repeat(ROWS, cell);
  // Neighbours differ in class, so a cell that is read wrongly reaches another leaf.
  const csv = Papa.unparse([["reading", "y"], ...cells.map((text, n) => [text, ["even", "odd"][n % 2]])]);
  let fitting;
  async function fitted() {
    const portable = await (fitting ??= fitSaved(csv, { target: "y", features: ["reading"], read }));
    return { portable, leaves: (await predictText(portable, csv)).column("leaf").map(Number) };
  }

  test("is predicted as it was fitted", async () => {
    const { portable, leaves } = await fitted();
    const own = [...portable.tree.nodes.entries()].filter(([, { children }]) => children.length === 0);
    expect(own.length).toBeGreaterThan(1);
    expect(own.map(([id]) => leaves.filter((leaf) => leaf === id).length)).toEqual(own.map(([, { rows }]) => rows));
  });

  for (const [name, score] of Object.entries(SCORERS)) {
    test.skipIf(name === "Python" && !PEERS)(
      `is ${isFollowed ? "followed" : "refused by name"} in ${name}`,
      async () => {
        const { portable, leaves } = await fitted();
        if (isFollowed) expect(score(portable, cells)).toEqual(leaves);
        else expect(() => score(portable, cells)).toThrow("reading");
      },
    );
  }
});
