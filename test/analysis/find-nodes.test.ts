import { expect, test } from "vitest";
import { findNodes } from "../../src/analysis/find-nodes";
import { sketchTree } from "../export/trees";

const split = (column, groups?) => ({ split: { column, groups }, prediction: "No" });
const tree = {
  columns: ["y", "Clarity", "Café", "Ｐｌａｎ", "cla"].map((name) => ({ name, importance: name === "cla" ? 0 : 0.25 })),
  classes: ["No", "Not yet"],
  nodes: [
    split("Clarity", [["Fiber optic"], ["No"]]),
    split("y"),
    split("Café"),
    split("Ｐｌａｎ"),
    { prediction: "No" },
    { prediction: "Not yet" },
    { prediction: 12 },
  ],
} as never;

test.each([
  ["part of a column, in any case", " CLAR ", [0]],
  ["a category", "fiber", [0]],
  ["part of a class, at leaves only", "yet", [5]],
  ["a whole column and not the names that contain it", "Y", [1]],
  ["a whole class and not a category of that name", "no", [4]],
  ["a part that is also an unused column's name", "cla", [0]],
  ["a name without its accent", "cafe", [2]],
  ["a full-width name", "plan", [3]],
  ["nothing for a blank", " ", []],
  ["nothing for a pattern", ".*", []],
])("a search finds %s", (_, text, ids) => expect(findNodes(tree, text)).toEqual(ids));

const carats = sketchTree({
  split: { column: "carat", threshold: 0.995 },
  children: [
    [3000, 1000],
    [10, 30],
  ],
});

test.each([
  ["0.995", [0]],
  ["carat <= 0.995", [0]],
  ["carat≤0.9", [0]],
  ["4,000 rows", [1]],
  ["4000", [1]],
  ["75%", [0, 1, 2]],
  ["0.996", []],
])("a search for %s finds the cards that show it", (text, ids) => expect(findNodes(carats, text)).toEqual(ids));
