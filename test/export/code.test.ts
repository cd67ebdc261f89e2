import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { toTypeScript } from "../../src/export/code/typescript";
import { importablePath } from "../../src/export/table-name";
import { fitSaved } from "../analysis/predict/portable";
import { randomCase } from "./proof/cases";
import { inFolder, runPython, runTypeScript } from "./proof/runners";

test("the TypeScript passes a strict compiler, as rules and as a table", async () => {
  const cases = await Promise.all([0, 1, 2, 3, 6].map(randomCase));
  const files = Object.fromEntries(cases.map(({ portable }, at) => [`tree${at}.ts`, toTypeScript(portable)]));
  expect(new Set(Object.values(files).map((source) => source.includes("const NODES")))).toEqual(new Set([true, false]));
  const problems = inFolder(files, (folder) => {
    const options = { strict: true, noUnusedLocals: true, lib: ["lib.es2020.d.ts"], types: [], skipLibCheck: true };
    return ts.getPreEmitDiagnostics(
      ts.createProgram(
        Object.keys(files).map((name) => join(folder, name)),
        options,
      ),
    );
  });
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "))).toEqual([]);
});

const PYTHON = `
import json, sys
from model import predict
def attempt(x):
    try: return predict({"x": x})
    except ValueError: return "refused"
print(json.dumps([attempt(x) for x in json.load(sys.stdin)]))`;
const NODE = `
import { readFileSync } from "node:fs";
import { predict } from "./model.mjs";
const attempt = (x) => { try { return predict({ x }); } catch { return "refused"; } };
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(attempt)));`;

const HOURS = "x,y\n1 h,a\n2 h,a\n3 h,a\n4 h,a\n6 h,b\n7 h,b\n8 h,b\n9 h,b";

test.each([
  ["booleans for Yes and No", "x,y\nYes,a\nNo,b\nNo,b", [true, false], ["a", "b"]],
  ["a huge number on its threshold", "x,y\n9.55742e20,a\n9.55744e20,b", ["9.55743e20", "9.557431e20"], ["a", "b"]],
  [
    "no number that could be either of two codes",
    "x,y\n7,a\n007,b\n007,b\nk,b",
    ["7", "007", 7],
    ["a", "b", "refused"],
  ],
  ["numbers for codes", "x,y\n01002,a\n30300,b\n30300,b", [1002, "1002.0", 30300], ["a", "a", "b"]],
  ["no word for a number", "x,y\n1,a\n2,b", ["high", true], ["refused", "refused"]],
  ["no fraction for a percentage", "x,y\n10%,a\n90%,b", ["95%", 95, 0.95], ["b", "b", "refused"]],
  ["a unit only beside its number", HOURS, ["9h", 1, "1h30", "9 hh"], ["b", "a", "refused", "refused"]],
  ["plain numbers only", "x,y\n1.5,a\n9.5,b\n,c", [" 9 ", "none", "$9", "1,5"], ["b", "c", "refused", "refused"]],
  ["decimal commas if they were learned", "x;y\n1,5;a\n9,5;b", ["9,5", 1.5, "1.500"], ["b", "a", "refused"]],
  [
    "ISO dates only, with their zones",
    "x,y\n2024-01-01 10:00,a\n2024-01-01 14:00,b",
    ["2024-01-01T13:00+02:00", "2024-01-01T13:00Z", "01/02/2024", "2024-02-30"],
    ["a", "b", "refused", "refused"],
  ],
])("generated code takes %s", async (_, training, values, expected) => {
  const saved = await fitSaved(training, { target: "y" });
  expect(runPython(saved, PYTHON, values)).toEqual(expected);
  expect(runTypeScript(saved, NODE, values)).toEqual(expected);
});

test("generated code takes fractions for percentages, exactly, if it is told", async () => {
  const saved = await fitSaved("x,y\n6%,a\n8%,b", { target: "y" });
  // 0.07 × 100 is just over the threshold of 7.
  const [values, options] = [[0.07, "0.071", "7%", "8%"], { percent: "fraction" }];
  expect(runPython(saved, PYTHON, values, options)).toEqual(["a", "b", "a", "b"]);
  expect(runTypeScript(saved, NODE, values, options)).toEqual(["a", "b", "a", "b"]);
});

test("Python refuses NaN where pandas makes one of a category", async () => {
  const saved = await fitSaved("x,y\nNone,a\nGold,b\nGold,b", { target: "y" });
  const driver = PYTHON.replace("json.load(sys.stdin)", '["None", float("nan"), None]');
  expect(runPython(saved, driver)).toEqual(["a", "refused", "b"]);
});

test.each([
  ["/a-b/telco-churn_tree.py", "/a-b/telco_churn_tree.py"],
  ["/2024 sales (1).v2_tree.py", "/_2024_sales_1_v2_tree.py"],
  ["/größe_tree.py", "/größe_tree.py"],
])("%s is suggested under a name that can be imported", (path, expected) => {
  expect(importablePath(path)).toBe(expected);
});
