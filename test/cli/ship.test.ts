import { createHash } from "node:crypto";
import { linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scratchFile, splitlens } from "./run-cli";

const TABLE = "x;y\n1;a\n2;a\n-9;b\n8;b\n9;b\n";
const data = scratchFile("data.csv", TABLE);
const model = scratchFile("models/m.tree.json");
const save = (path) => splitlens("fit", data, "--target", "y", "--prune", "none", "--missing=-9", "--save", path);
const contentOf = (path) => readFileSync(path, "utf8");

beforeAll(() => {
  mkdirSync(dirname(model));
  expect(save(model).status).toBe(0);
});

test("saves the recipe, the way to the data and its hash, the same each time", () => {
  const first = contentOf(model);
  expect(JSON.parse(first)).toMatchObject({
    version: 2,
    data: { path: "../data.csv", sha256: createHash("sha256").update(TABLE).digest("hex") },
    recipe: { target: "y", read: { missing: ["-9"] } },
  });
  expect(save(model).status).toBe(0);
  expect(contentOf(model)).toBe(first);
  expect(readdirSync(dirname(model))).toEqual(["m.tree.json"]);
});

test("never saves over the data, or over anything but a sound tree file", () => {
  symlinkSync(data, scratchFile("link.json"));
  linkSync(data, scratchFile("hard.json"));
  for (const [path, message] of [
    [data, /this work reads/],
    [scratchFile("link.json"), /this work reads/],
    [scratchFile("hard.json"), /this work reads/],
    [scratchFile("other.json", "{}"), /not a SplitLens tree file. It was not replaced/],
    [scratchFile("cut.json", contentOf(model).slice(0, 200)), /damaged.*It was not replaced/],
    [scratchFile("new.json", contentOf(model).replace('"version": 2', '"version": 3')), /newer.*It was not replaced/],
  ]) {
    const before = contentOf(path);
    expect(save(path)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(contentOf(path)).toBe(before);
  }
  expect(save(scratchFile("no/such/m.json")).stderr).toMatch(/^error: Cannot write .*no such file or directory/);
});

test("predicts to standard output or a file, with notes on standard error", () => {
  const input = scratchFile("new.csv", "id,x\n=1,-9\n-2,-8\n3,many\n");
  const expected = "id,x,prediction,probability a,probability b,leaf\n'=1,-9,b,0,1,2\n-2,-8,a,1,0,1\n3,many,b,0,1,2\n";
  expect(splitlens("predict", model, input)).toEqual({
    status: 0,
    stdout: expected,
    stderr: expect.stringMatching(/^note: In "x", 1 cell is not a number/),
  });
  expect(splitlens("predict", model, input, "--output", scratchFile("out.csv")).stdout).toBe("");
  expect(contentOf(scratchFile("out.csv"))).toBe(expected);
  for (const kept of [input, model, data])
    expect(splitlens("predict", model, input, "--output", kept).stderr).toMatch(/was not replaced/);
});

test("a prediction that fails part of the way leaves the old output", () => {
  const input = scratchFile("broken.csv", `x,z\n${"1,a\n".repeat(100_000)}2,"open\n`);
  const output = scratchFile("kept.csv", "old");
  expect(splitlens("predict", model, input, "--output", output).stderr).toMatch(/^error: A quote .* line 100002/);
  expect(contentOf(output)).toBe("old");
  expect(readdirSync(dirname(output)).filter((name) => name.startsWith("kept"))).toEqual(["kept.csv"]);
});

test("a missing column is one message and no output", () => {
  expect(splitlens("predict", model, scratchFile("less.csv", "p,q\n1,2\n"))).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: The file lacks the column "x"[^\n]*\n$/),
  });
});

test.each([
  ["text", "x ≤ 5"],
  ["mermaid", "flowchart TD"],
  ["svg", "<svg"],
  ["html", "<!doctype html>"],
  ["sql", 'FROM "data" AS source'],
  ["python", "def predict(row)"],
  ["typescript", "export function predict(row: Row)"],
])("exports %s", (format, mark) => {
  expect(splitlens("export", model, "--format", format)).toEqual({
    status: 0,
    stdout: expect.stringContaining(mark),
    stderr: "",
  });
});

test("takes a dialect and a table, and lists the dialects after a wrong one", () => {
  const sql = (...flags) => splitlens("export", model, "--format", "sql", ...flags);
  expect(sql("--dialect", "SQL-Server", "--table", 'dbo."a.b]"').stdout).toContain("FROM [dbo].[a.b]]] AS source");
  expect(sql("--dialect", "oracle").stderr).toMatch(/no SQL dialect "oracle". Choose sqlite, postgresql/);
});
