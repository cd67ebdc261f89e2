import { expect, test } from "vitest";
import { toText } from "../../src/export/text";
import { figuresOf, wordSpread } from "../../src/wording/node";
import { listLevels } from "../../src/wording/tree";
import { csvOf, fitText } from "../analysis/fit-text";

const recipe = { target: "y", task: "regression", prune: "none" };

test("a date target's scores are in days², and its spread in days", async () => {
  // Each date is five days from the mean.
  const tree = await fitText(
    csvOf({ x: [1, 2, 3, 4], y: ["2024-03-01", "2024-03-01", "2024-03-11", "2024-03-11"] }),
    recipe,
  );
  const root = figuresOf(tree.nodes[0], tree);
  expect([root.impurity, root.gain, wordSpread(root, tree)]).toEqual([25, 25, "±5 days"]);
  expect(toText(tree)).toMatch(/in days²[^]*impurity 25, gain 25/);
});

test("spread is in the target's unit", async () => {
  const tree = await fitText(csvOf({ x: [1, 2, 3, 4], y: ["$10", "$10", "$16", "$16"] }), recipe);
  expect(wordSpread(tree.nodes[0], tree)).toBe("±$3");
});

test("categories that hold a list's separators are quoted", () => {
  expect(listLevels(["Paris, TX", "red or white", "1,000", "Oregon"])).toBe(
    "“Paris, TX”, “red or white”, 1,000 or Oregon",
  );
});
