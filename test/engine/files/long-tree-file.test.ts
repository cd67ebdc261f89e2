import { range } from "d3-array";
import { expect, test } from "vitest";
import { readTree } from "../../../src/engine/files/read-tree";
import { savedTreePieces } from "../../../src/engine/files/write-tree-file";
import { fitSaved } from "../../analysis/predict/portable";

const LONGEST = 20_000;
const table = ["x,größe,y", ...range(1500).map((row) => `${row},ä${row % 7},${Math.sin(row * row)}`)].join("\n");
const saved = await fitSaved(table, { target: "y" });
const pieces = [...savedTreePieces(saved)];
const read = (text) => readTree(new Blob([text]), "long", LONGEST);

test("a large tree is written in short pieces", () => {
  expect(pieces.length).toBeGreaterThan(5);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(70_000);
});

test.each(["\n", "\r\n"])("a file too long for one string is read whole: %j", async (lineEnd) => {
  expect(await read(pieces.join("").replaceAll("\n", lineEnd))).toEqual(saved);
});

test("such a file is still checked", async () => {
  const text = pieces.join("");
  await expect(read(text.slice(0, -5000))).rejects.toThrow("damaged");
  await expect(read(text.replace(/\n.*"parent":700,.*/, ""))).rejects.toThrow("damaged");
  await expect(read(table)).rejects.toThrow("not a SplitLens tree file");
});
