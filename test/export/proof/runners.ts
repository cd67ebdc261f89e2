import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { toPython } from "../../../src/export/code/python";
import { toTypeScript } from "../../../src/export/code/typescript";
import { toSql } from "../../../src/export/sql/query";
import { kindOf, textOf } from "./cases";
import { exported } from "./respellings";

const TABLE = 'it\'s "a" `t` -- x';

function loadTable(table, columns, values) {
  const definitions = columns.map(({ name, type }) => `${name} ${type}`).join(", ");
  return `CREATE TEMPORARY TABLE ${table} (${definitions});\nINSERT INTO ${table} VALUES ${values}`;
}

/** Loads a case's rows into a table and gives what the exported query adds to each. */
export function runSql(database, ask, { portable, columns, rows, isNumeric }) {
  const { name, types, text, number, hex, load = loadTable, showNumber = "prediction", readNumber = Number } = database;
  const kinds = columns.map(kindOf);
  const literal = (value, index) => {
    if (value === null) return "NULL";
    if (kinds[index] === "number") return number(value);
    return kinds[index] === "category" ? text(value) : `'${textOf(value, kinds[index])}'`;
  };
  const typed = columns.map((column, index) => ({ name: name(column.name), type: types[kinds[index]] }));
  const values = rows.map((row, at) => `(${[at, ...row.map(literal)].join(", ")})`).join(",\n");
  const loading = load(name(TABLE), [{ name: "row_no", type: "INTEGER" }, ...typed], values);
  const query = toSql(portable, { dialect: database.dialect, table: TABLE }).replace(/;\n$/, "");
  const added = [...query.matchAll(/^-- {3}(probability\w*|leaf): /gm)].map(([, name]) => name);
  const shown = added.map((name) => (name === "leaf" ? name : showNumber.replace("prediction", name)));
  const selected = [isNumeric ? showNumber : hex, ...shown].join(", ");
  const output = ask(`${loading};\nSELECT ${selected} FROM (\n${query}) AS scored ORDER BY row_no;`);
  return output
    .trimEnd()
    .split("\n")
    .map((line) => {
      const [answer, ...more] = line.split(/[|\t]/);
      return {
        prediction: isNumeric ? readNumber(answer) : Buffer.from(answer, "hex").toString(),
        ...(more.length > 0 && { leaf: Number(more.pop()) }),
        ...(more.length > 0 && { shares: more.map((share) => readNumber(share)) }),
      };
    });
}

/** Imports each case's file as the database does by default, and gives its leaves, or the error that stopped it. */
export function importAndScore(database, attempt, cases) {
  const files = Object.fromEntries(cases.map(({ csv }, at) => [`${at}.csv`, csv]));
  const { dialect } = database;
  const queries = cases.map((each, at) => exported(each, (tree) => toSql(tree, { dialect, table: `t${at}` })));
  const { stdout, stderr } = inFolder(files, (folder) => {
    const scripts = cases.map((each, at) => {
      const query = queries[at].code?.replace(/;\n$/, "");
      if (!query) return "";
      const loading = database.importCsv(`t${at}`, join(folder, `${at}.csv`), each);
      return `${loading}\nSELECT ${at}, row_no, leaf FROM (\n${query}) AS scored;\n`;
    });
    return attempt(scripts.join(""));
  });
  const found = cases.map(() => []);
  for (const [at, row, leaf] of stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(/[|\t]/)))
    found[at][row] = Number(leaf);
  return cases.map(({ column, leaves }, at) =>
    found[at].length === leaves.length
      ? found[at]
      : (queries[at].refusal ??
        stderr.match(`SplitLens: ${column}.*`)?.[0] ??
        `an unnamed error: ${stderr.replace(/.*SplitLens.*\n/g, "").slice(0, 300)}`),
  );
}

export function inFolder(files, work) {
  const folder = mkdtempSync(join(tmpdir(), "splitlens-code-"));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs far from UTC, which must not matter. */
function runProgram(program, args, files, input) {
  const options = { input: JSON.stringify(input), env: { ...process.env, TZ: "Pacific/Auckland" }, stdio: "pipe" };
  return JSON.parse(inFolder(files, (cwd) => execFileSync(program, args, { ...options, cwd }).toString()));
}

function requestOf({ columns, rows }) {
  const kinds = columns.map(kindOf);
  const texts = rows.map((row) => row.map((value, index) => (value === null ? null : textOf(value, kinds[index]))));
  return { names: columns.map(({ name }) => name), kinds, rows: texts };
}

/** Even rows are passed as the language's own types, and odd ones as a CSV reader gives them. */
const PYTHON_DRIVER = `
import datetime, json, sys
import model
request = json.loads(sys.stdin.buffer.read())
typed = {"number": float, "category": str, "date": datetime.date.fromisoformat,
         "datetime": datetime.datetime.fromisoformat, "time": datetime.time.fromisoformat}
def value(text, kind, at):
    if text is None:
        return [None, "", float("nan"), "NaN"][at % 4] if kind != "category" or at % 4 < 2 else None
    return text if at % 2 and (kind != "number" or "." not in text) else typed[kind](text)
def answer(row):
    shares = [model.predict_probabilities(row)[name] for name in getattr(model, "CLASSES", [])]
    return {"prediction": model.predict(row), "shares": shares, "leaf": model.predict_leaf(row)}
print(json.dumps([
    answer({name: value(text, kind, at) for name, kind, text in zip(request["names"], request["kinds"], row)})
    for at, row in enumerate(request["rows"])
]))`;

const NODE_DRIVER = `
import { readFileSync } from "node:fs";
import * as model from "./model.mjs";
const { names, kinds, rows } = JSON.parse(readFileSync(0, "utf8"));
const typed = { number: Number, category: String, time: String, date: (text) => new Date(text),
  datetime: (text) => new Date(text.replace(" ", "T") + "Z") };
function value(text, kind, at) {
  if (text === null) return [null, "", NaN, undefined][at % 4];
  return at % 2 && (kind !== "number" || !text.includes(".")) ? text : typed[kind](text);
}
const objects = rows.map((row, at) => row.map((text, i) => [names[i], value(text, kinds[i], at)]));
const answer = (row) => ({ prediction: model.predict(row), leaf: model.predictLeaf(row),
  shares: (model.CLASSES ?? []).map((name) => model.predictProbabilities(row)[name]) });
console.log(JSON.stringify(objects.map((row) => answer(Object.fromEntries(row.filter(([, v]) => v !== undefined))))));`;

export function runPython(portable, driver, input = null, options = {}) {
  return runProgram(
    "python3",
    ["-W", "error", "driver.py"],
    { "model.py": toPython(portable, options), "driver.py": driver },
    input,
  );
}

export function runTypeScript(portable, driver, input = null, options = {}) {
  const { code } = transformSync(toTypeScript(portable, options), { loader: "ts" });
  return runProgram(process.execPath, ["driver.mjs"], { "model.mjs": code, "driver.mjs": driver }, input);
}

export const LANGUAGES = {
  Python: (proof) => runPython(proof.portable, PYTHON_DRIVER, requestOf(proof)),
  TypeScript: (proof) => runTypeScript(proof.portable, NODE_DRIVER, requestOf(proof)),
};
