import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseSavedTree } from "../../../src/engine/files/parse-tree-file";
import { predictText } from "../../analysis/predict/portable";
import { MemoryFile, opened } from "./harness";

// Release 0.1.0 wrote the tree and its predictions. It took -999, <0.5, $-, TRUE beside 1 and subtotals as they stand.
const fixture = (name) => readFileSync(`test/fixtures/saved/${name}`, "utf8");
const [TREE, TABLE] = [fixture("version-1-literal.tree.json"), fixture("literal.csv")];

test("a version 1 tree predicts as it did, though its cells are now read otherwise", async () => {
  const { text } = await predictText(parseSavedTree(TREE, "tree"), TABLE);
  expect(text).toBe(fixture("version-1-literal.predictions.csv"));
});

test("it still finds its own rows in its file, and still notices a change", async () => {
  const { tree, write } = await opened(TREE, new MemoryFile(TABLE));
  expect(tree.state.data).toEqual({ kind: "current", hasRows: true });
  await write(`${TABLE}north,1,1.5,$1,TRUE,0\n`);
  expect(tree.state.data.kind).toBe("changed");
});
