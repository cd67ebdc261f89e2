import { expect, test } from "vitest";
import { packTree } from "../../../src/engine/rpc/packed-tree";
import { WorkerEngine } from "../../../src/engine/worker-engine";
import type { Comparison, Decision } from "../../../src/protocol/comparison";
import { usedColumns } from "../../../src/model/saved/portable-tree";
import { csvOf } from "../fit-text";

const recipe = { target: "y", prune: "none" } as const;
const x = [1, 2, 3, 4, 5, 6];

/** Fits to `before`, then sets that tree beside a refit to `after`. */
async function beside(before, after) {
  const engine = new WorkerEngine();
  await engine.load(new Blob([csvOf(before)]), {});
  const tree = await engine.fit(recipe);
  const reading = await engine.query(recipe, "reading", { columns: usedColumns(tree) });
  const saved = { packed: packTree(tree), reading, recipe, key: "saved", drift: "changed" } as const;
  await engine.load(new Blob([csvOf(after)]), {});
  const ask = (name, request = {}) => engine.askBesideSaved(saved, name, { panes: [{}, {}], ...request });
  return {
    isSame: await engine.reproduces(recipe, saved.packed),
    ...((await ask("compare")) as Comparison),
    root: (await ask("decision", { pane: 0, id: 0 })) as Decision,
  };
}

test("the same rows in another order give the same tree", async () => {
  const y = [0.1, 0.2, 0.3, 7.1, 7.2, 7.7];
  const { isSame, findings } = await beside({ x, y }, { x: x.toReversed(), y: y.toReversed() });
  expect([isSame, findings]).toEqual([true, ["The trees divide the rows the same way and agree on every row."]]);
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
  await expect(beside({ x, y }, { z: x, y })).rejects.toThrow('"x", which the data no longer has');
  await expect(beside({ x, y }, { x: [..."pppqqq"], y })).rejects.toThrow("is now a category column, not a number one");
});
