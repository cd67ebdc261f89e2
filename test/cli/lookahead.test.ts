import { expect, test } from "vitest";
import { scratchFile, splitlens } from "./run-cli";

test("fit looks ahead, gives its verdict as a note, and saves a tree that exports with its reasons", () => {
  const model = scratchFile("plants.tree.json");
  const flags = ["--target", "plant", "--max-depth", "2", "--search", "lookahead", "--save", model];
  const { status, stdout, stderr } = splitlens("fit", "media/samples/look-ahead.csv", ...flags);
  expect([status, stderr]).toEqual([0, expect.stringContaining("note: Look-ahead helped: validated accuracy")]);
  const [root] = stdout.match(/All rows .*look-ahead: gave up 0\.\d+ for 0\.\d+ below\]/);
  expect(splitlens("export", model, "--format", "text").stdout).toContain(root);
});
