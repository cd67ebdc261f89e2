import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { sort } from "d3-array";
import * as fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { treeJsonSchema } from "../../../scripts/tree-json-schema.mts";
import { predictRow } from "../../../src/engine/files/predict-to-file";
import { EXPORT_FORMATS } from "../../../src/export/formats";
import { parseSavedTree } from "../../../src/engine/files/parse-tree-file";
import { savedTreeSchema } from "../../../src/model/saved/saved-tree";
import { writeSavedTree } from "../../support/tree-text";
import { fitText } from "../../analysis/fit-text";
import { fitSaved, predictText } from "../../analysis/predict/portable";

/** Never regenerate it: it stands for the files that people already have. */
const VERSION_1 = readFileSync("test/fixtures/saved/version-1.tree.json", "utf8");
const CHURN = readFileSync("media/samples/churn.csv", "utf8");

function changed(change) {
  const file = JSON.parse(VERSION_1);
  change(file, file.tree.nodes);
  return JSON.stringify(file);
}

test.each(["version-1", "version-1-steered", "version-1-regression", "version-1-balanced"])(
  "%s opens whole, predicts what it did when it was saved, and is written back with nothing lost",
  async (name) => {
    const fixture = (ending) => readFileSync(`test/fixtures/saved/${name}${ending}`, "utf8");
    const original = JSON.parse(fixture(".tree.json"));
    const saved = parseSavedTree(fixture(".tree.json"), name);
    const rewritten = writeSavedTree(saved);
    expect(JSON.parse(rewritten)).toMatchObject({ ...original, version: 2 });
    for (const opened of [saved, parseSavedTree(rewritten, name)])
      expect((await predictText(opened, readFileSync("test/fixtures/saved/rows.csv"))).text).toBe(
        fixture(".predictions.csv"),
      );
  },
);

test("a saved recipe records what was chosen automatically, and no more", async () => {
  const features = CHURN.split("\n")[0].split(",").slice(1, -1);
  expect(parseSavedTree(VERSION_1, "v1").recipe.automatic).toMatchObject({
    task: "classification",
    criterion: "gini",
    features,
  });
  const { automatic } = (await fitSaved(CHURN, { target: "churned", criterion: "entropy", maxDepth: 1 })).recipe;
  expect([automatic.criterion, automatic.features]).toEqual([undefined, features]);
});

test("nodes with their keys in any order open as the whole schema parses them, and are written in its order", async () => {
  const written = writeSavedTree(parseSavedTree(VERSION_1, "v1"));
  await fc.assert(
    fc.property(fc.iterator(fc.nat()), (ranks) => {
      const shuffled = (node) => Object.fromEntries(sort(Object.entries(node), (_entry) => ranks.next().value));
      const text = changed((file, nodes) => (file.tree.nodes = nodes.map(shuffled)));
      const saved = parseSavedTree(text, "v1");
      expect(saved.tree).toStrictEqual(v.parse(savedTreeSchema, JSON.parse(text)).tree);
      expect(writeSavedTree(saved)).toBe(written);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("the JSON Schema accepts it, and refuses a wrong field", () => {
  const validate = new Ajv().compile(treeJsonSchema());
  expect(validate(JSON.parse(VERSION_1))).toBe(true);
  expect(validate(JSON.parse(changed((_, nodes) => (nodes[0].rows = "many"))))).toBe(false);
});

const steering = [{ path: [], action: { column: "age", threshold: 40, missing: 0, sawMissing: false } }];
test.each([
  { target: "churned", prune: "auto" },
  { target: "churned", prune: "auto", steering },
  { target: "churned", criterion: "newton", weight: "age", maxDepth: 5 },
  { target: "contract", criterion: "gain-ratio", classWeight: "balanced", multiway: true },
  { target: "monthly_charge" },
])("a tree comes back whole, with a node a line: %j", async (choices) => {
  const saved = await fitSaved(CHURN, choices);
  expect(saved.tree).toEqual(await fitText(CHURN, saved.recipe));
  const nodeLines = writeSavedTree(saved)
    .split("\n")
    .filter((line) => line.includes('"children"'));
  expect(nodeLines.map((line) => JSON.parse(line.replace(/,$/, "")))).toEqual(saved.tree.nodes);
});

test("notes that quote cells are not saved", async () => {
  const text = `x,y\n${Array.from({ length: 40 }, (_, row) => `${row % 9},${row % 9 > 4}`).join("\n")}\nsecret,true`;
  expect(JSON.stringify(await fitText(text, { target: "y" }))).toContain("secret");
  expect(writeSavedTree(await fitSaved(text, { target: "y" }))).not.toContain("secret");
});

test.each([
  ["", /not a SplitLens tree file/],
  ["a,b\n1,2", /not a SplitLens tree file/],
  ["null", /not a SplitLens tree file/],
  [VERSION_1.slice(0, 900), /damaged: it is not complete/],
  [VERSION_1.replace('  "recipe"', '<<<<<<< HEAD\n  "recipe"'), /merge conflict/],
  [changed((file) => Object.assign(file, { version: 3, tree: "new" })), /newer SplitLens, in format version 3/],
  [VERSION_1.replace(/"gain":[\d.]+/, '"gain":1e999'), /nodes.0.gain cannot be Infinity/],
  [VERSION_1.replace('"recipe": {', '"recipe": {"__proto__": {"maxDepth": 1},'), /__proto__ is not a field/],
  [changed((file) => delete file.data.path), /data.path is missing/],
  [changed((file) => (file.tree.nodes = [])), /not a root/],
  [changed((_, nodes) => (nodes[1].children[0] = 0)), /node 1 leads back to node 0, a cycle/],
  [changed((_, nodes) => (nodes[0].children = [1, 1])), /node 1 is a child twice/],
  [changed((_, nodes) => (nodes[0].children[1] = 999)), /node 999, which does not exist/],
  [changed((_, nodes) => nodes.push(nodes.at(-1))), /cannot be reached/],
  [changed((_, nodes) => (nodes[2].parent = 2)), /wrong parent/],
  [changed((_, nodes) => nodes[2].classCounts.pop()), /one count for each class/],
  [changed((_, nodes) => (nodes[2].prediction = "Maybe")), /not a class/],
  [changed((_, nodes) => (nodes[0].split.missing = 2)), /a child that it does not have/],
  [changed((_, nodes) => (nodes[0].split.column = "age")), /does not suit the number column "age"/],
  [changed((_, nodes) => (nodes[0].split.column = "constructor")), /not one of its columns/],
  [changed((_, nodes) => nodes[0].split.groups[1].push(nodes[0].split.groups[0][0])), /category twice/],
  [changed((_, nodes) => (nodes[0].forced = { steer: 9, gainGivenUp: 0 })), /steering decision/],
  [changed((file) => file.reading.columns.pop()), /does not say how to read/],
])("refuses bad file %#", (text, message) => {
  expect(() => parseSavedTree(text, "t.json")).toThrow(message);
});

test("a file with any one value changed is refused, or else predicts and exports", async () => {
  const pathsIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((path) => [key, ...path])])
      : [];
  const values = [
    undefined,
    null,
    -1,
    0,
    1,
    2,
    0.5,
    1e300,
    "",
    "age",
    "date",
    "regression",
    [],
    [[]],
    {},
    { calendar: "date" },
  ];
  const changes = fc.tuple(fc.constantFrom(...pathsIn(JSON.parse(VERSION_1))), fc.constantFrom(...values));
  let accepted = 0;
  for (const [path, value] of await fc.sample(changes, { seed: 1, numRuns: 1500 })) {
    const text = changed((file) => (path.slice(0, -1).reduce((part, key) => part[key], file)[path.at(-1)] = value));
    let saved;
    try {
      saved = parseSavedTree(text, "t.json");
    } catch (error) {
      expect(error.details.code).toMatch(/-tree-file$/);
      continue;
    }
    accepted++;
    expect(saved.tree.classes).toContain(predictRow(saved, []).prediction);
    for (const write of Object.values(EXPORT_FORMATS)) await write(saved, {});
  }
  expect(accepted).toBeGreaterThan(50);
});
