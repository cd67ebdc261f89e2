import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { range } from "d3-array";
import { transformSync } from "esbuild";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { predictRow } from "../../src/analysis/predict/predict-row";
import { toPython } from "../../src/export/code/python";
import { toTypeScript } from "../../src/export/code/typescript";
import { inputsOf } from "../../src/model/saved/portable-tree";
import { runInSlices } from "../../src/runtime/steps";
import { readTableAs } from "../../src/table/schema/table-like";
import { routeRows } from "../../src/tree/route";
import { predictText } from "../analysis/predict/portable";
import { PEERS } from "../peers/peers";
import { ALWAYS_FOLLOWED, exported, refusalsAmong, respeltCases } from "./proof/respellings";
import { inFolder } from "./proof/runners";

// The databases take the same cases in proof.test.ts, where their servers already run.

const rowsOf = ({ csv, delimiter }) => Papa.parse(csv, { delimiter, header: true, skipEmptyLines: true }).data;

const CHANGED_UNITS = [
  "amounts: dollars to ;euros",
  "amounts: ;euros to dollars",
  "shares: percent to fraction",
  "shares: fraction to percent",
  "shares: points to percent",
];

test("predict follows every respelling but a change of unit", async () => {
  const cases = await respeltCases();
  const outcomes = [];
  for (const { portable, csv } of cases)
    outcomes.push(await predictText(portable, csv).then(({ column }) => column("leaf"), String));
  expect(refusalsAmong(cases, outcomes)).toEqual(CHANGED_UNITS);
});

test("so does a test set, which is read whole and routed by columns", async () => {
  const leavesOf = async ({ portable, csv }) => {
    const { tree, reading } = portable;
    const table = await readTableAs(new Blob([csv]), { reading, inputs: inputsOf(portable), target: "y" }, {});
    const all = Int32Array.from(range(table.rows));
    const { rows, starts, ends } = await runInSlices(routeRows(tree.nodes, table.columns, all), "Scoring");
    const holds = (row) => (node, id) => !node.split && rows.subarray(starts[id], ends[id]).includes(row);
    return range(table.rows).map((row) => tree.nodes.findIndex(holds(row)));
  };
  const cases = await respeltCases();
  const outcomes = await Promise.all(cases.map((each) => leavesOf(each).catch(String)));
  expect(refusalsAmong(cases, outcomes)).toEqual(CHANGED_UNITS);
});

test("a typed row reaches the same leaf, or has a note on its column", async () => {
  // One typed day cannot show its order, nor one number its decimal mark.
  const cases = (await respeltCases()).filter(({ title }) => ALWAYS_FOLLOWED.test(title) || title.startsWith("shares"));
  const outcomes = cases.map((each) => {
    const answers = rowsOf(each).map((row) =>
      predictRow(each.portable, [{ column: each.column, text: row[each.column] }]),
    );
    const wrong = answers.filter(({ leaf }, at) => leaf !== each.leaves[at]);
    return wrong.length > 0 && wrong.every(({ notes }) => notes.length > 0)
      ? wrong[0].notes[0].message
      : answers.map(({ leaf }) => leaf);
  });
  expect(refusalsAmong(cases, outcomes)).toEqual(["shares: percent to fraction", "shares: fraction to percent"]);
});

const PANDAS = `
import importlib, json, sys
import pandas
def leaves(at, delimiter):
    model = importlib.import_module(f"tree{at}")
    try:
        return [model.predict_leaf(row) for _, row in pandas.read_csv(f"{at}.csv", sep=delimiter).iterrows()]
    except ValueError as error:
        return str(error)
print(json.dumps([leaves(at, delimiter) for at, delimiter in enumerate(sys.argv[1])]))`;

test.skipIf(!PEERS)("Python gives the same leaf or an error, on what pandas loads", async () => {
  const cases = await respeltCases();
  const modules = cases.map((each) => exported(each, toPython));
  const files = cases.flatMap(({ csv }, at) => [
    [`tree${at}.py`, modules[at].code ?? "def predict_leaf(row): pass"],
    [`${at}.csv`, csv],
  ]);
  const args = ["-B", "driver.py", cases.map(({ delimiter }) => delimiter).join("")];
  const output = inFolder({ ...Object.fromEntries(files), "driver.py": PANDAS }, (cwd) =>
    execFileSync(join(PEERS, "bin/python"), args, { cwd, encoding: "utf8" }),
  );
  const outcomes = JSON.parse(output).map((leaves, at) => modules[at].refusal ?? leaves);
  expect(refusalsAmong(cases, outcomes).filter((title) => ALWAYS_FOLLOWED.test(title))).toEqual([]);
});

test("TypeScript gives the same leaf or an error, on a CSV reader's text", async () => {
  const cases = await respeltCases();
  const outcomes = cases.map((each) => {
    const module = { exports: {} };
    try {
      new Function("module", transformSync(toTypeScript(each.portable), { loader: "ts", format: "cjs" }).code)(module);
      return rowsOf(each).map((row) => module.exports.predictLeaf(row));
    } catch (error) {
      return error.message;
    }
  });
  expect(refusalsAmong(cases, outcomes).filter((title) => ALWAYS_FOLLOWED.test(title))).toEqual([]);
});
