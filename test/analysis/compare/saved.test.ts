import { expect, test } from "vitest";
import { isSameTree } from "../../../src/analysis/compare/same-tree";
import { csvOf, engineFor } from "../fit-text";

const recipe = { target: "y", prune: "none" } as const;
const x = [1, 2, 3, 4, 5, 6];

/** Fits to `before`, then sets that tree beside a refit to `after`. */
async function beside(before, after) {
  const model = await (await engineFor(csvOf(before))).engine.fitModel(recipe);
  const { engine } = await engineFor(csvOf(after));
  const ask = (name, request = {}) => engine.ask({ model, recipe }, name, { panes: [{}, {}], ...request });
  return {
    isSame: isSameTree(await engine.fit(recipe), model.tree),
    ...(await ask("compare")),
    root: await ask("decision", { pane: 0, id: 0 }),
  };
}

test("the same rows in another order give the same tree", async () => {
  const y = [0.1, 0.2, 0.3, 7.1, 7.2, 7.7];
  const { isSame, findings } = await beside({ x, y }, { x: x.toReversed(), y: y.toReversed() });
  expect([isSame, findings]).toEqual([
    true,
    ["The trees are identical: they divide the rows the same way at every node."],
  ]);
});

test("the same splits with other answers are not called identical", async () => {
  const { isSame, findings } = await beside({ x, y: [..."aaabbb"] }, { x, y: [..."aaaccc"] });
  expect(isSame).toBe(false);
  expect(findings).toEqual(["The trees divide the rows the same way, but predict other values for 3 of 6 rows."]);
});

test("a new class and a new column leave counts and colours with their classes", async () => {
  const after = { extra: [..."pqpqpq"], x, y: [..."abbccc"] };
  const { trees, rowsChanged } = await beside({ x, y: [..."bbbccc"] }, after);
  expect(trees.map(({ summary }) => summary.classes!.join(""))).toEqual(["abc", "abc"]);
  expect(trees.map(({ topNodes }) => topNodes[0].classCounts!.join(""))).toEqual(["033", "123"]);
  expect(rowsChanged).toBe(1);
});

test("a saved split that no row now crosses gains nothing, and is put down to the other rows", async () => {
  const y = [..."aaabbb"];
  const { root, rowsChanged } = await beside({ x, y }, { x: x.map((value) => value + 10), y });
  expect(root.reason).toMatch(
    /^Saved tree was fitted to other rows, and splits on “x ≤ 3.5”; Refit prefers “x ≤ 13.5”/,
  );
  expect([root.choices.map(({ marks }) => marks![0].gain), rowsChanged]).toEqual([[0, 0.5], 3]);
});

test("a category is followed to its new commonest spelling", async () => {
  const y = [..."aaaabbbb"];
  const [before, after] = ["basic basic basic BASIC", "BASIC BASIC BASIC basic"].map((cells) => ({
    plan: [...cells.split(" "), "plus", "plus", "plus", "plus", "plus"],
    y: [...y, "b"],
  }));
  expect(await beside(before, after)).toMatchObject({ forkCount: 0, rowsChanged: 0 });
});

test("a column that is gone, or of another type, is named", async () => {
  const y = [..."aaabbb"];
  await expect(beside({ x, y }, { z: x, y })).rejects.toThrow('"x", which is not there');
  await expect(beside({ x, y }, { x: [..."pppqqq"], y })).rejects.toThrow(
    "is a category column there, not a number one",
  );
});
