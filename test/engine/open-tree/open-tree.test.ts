import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { DataSource } from "../../../src/engine/open-tree/data-source";
import { withColumn } from "../../../src/model/recipe-change";
import { csvOf } from "../../analysis/fit-text";
import { fitted, MemoryFile, opened } from "./harness";

/** `plan` decides `y` alone. Without it, `x ≤ 4.5` is the best split. */
const COLUMNS = { x: [1, 2, 3, 4, 5, 6, 7, 8], plan: [..."ppqpqqqq"], y: [..."AABABBBB"], z: [..."uuuuuvvv"] };
const TABLE = csvOf(COLUMNS);
const RECIPE = { target: "y", prune: "none" };
const AT_2 = { path: [], action: { column: "x", threshold: 2.5, missing: 1, sawMissing: false } };
const BY_RATE = { order: "value", descending: true, page: 0 };
const CHURN = readFileSync("media/samples/churn.csv", "utf8");
const fixture = (name) => readFileSync(`test/fixtures/saved/${name}.tree.json`, "utf8");

describe("history", () => {
  test("a first fit is no edit, a decision is one, and undo shows the earlier tree without growing it", async () => {
    const { edits, change, undo, goTo, root, host } = await fitted(TABLE, RECIPE);
    expect(edits).toEqual([]);
    await change({ steering: [AT_2] });
    host.calls.length = 0;
    await undo();
    expect(root().split.column).toBe("plan");
    await goTo(edits[0]);
    expect([root().split.threshold, edits.length, host.calls]).toEqual([2.5, 1, []]);
  });

  test("a drag is one edit, and an option set to what it was is none", async () => {
    const { edits, change, undo, tree } = await fitted(TABLE, RECIPE);
    await change({ prune: "none" });
    for (const maxDepth of [3, 2, 0]) await change({ maxDepth }, maxDepth < 3);
    expect([edits.length, tree.recipe.maxDepth]).toEqual([1, 0]);
    await undo();
    expect(tree.recipe.maxDepth).toBeUndefined();
  });

  test("a change that fails keeps the tree, says why, and is no edit", async () => {
    const { edits, change, tree, root } = await fitted(TABLE, RECIPE);
    await change({ weight: "plan" });
    expect([tree.state.problem, root().split.column, edits]).toEqual([expect.stringContaining("weight"), "plan", []]);
  });

  test("undo after the data changed refits the earlier recipe to the new rows", async () => {
    const { change, write, undo, root } = await fitted(TABLE, RECIPE);
    await change({ maxDepth: 0 });
    await write(`${TABLE}\n9,q,B,v`);
    await undo();
    expect([root().rows, root().split.column]).toEqual([9, "plan"]);
  });

  test("decisions come back with their target, also through a tree file", async () => {
    const first = await fitted(TABLE, { ...RECIPE, steering: [AT_2] });
    await first.change({ target: "z" });
    expect(first.root().forced).toBeUndefined();
    const { change, root } = await opened(first.save(), new MemoryFile(TABLE));
    await change({ target: "y" });
    expect(root().split.threshold).toBe(2.5);
  });

  test("only identifiers to split on gives a recipe that uses them", async () => {
    const { tree, root } = await fitted(csvOf({ id: [..."abcdefgh"], y: COLUMNS.y }), RECIPE);
    expect([tree.state.shown.model, tree.state.retry.label]).toEqual([undefined, "Use id anyway"]);
    await tree.refit(tree.state.retry.recipe);
    expect(root().split.column).toBe("id");
  });

  test("a first fit that fails rejects", () =>
    expect(fitted("x,y\n1,a\n2,a", RECIPE)).rejects.toThrow("only one value"));

  test("closing ends the workers and the watch", async () => {
    const { tree, host, file } = await fitted(TABLE, RECIPE);
    tree.dispose();
    expect([host.engines, file.listener]).toEqual([0, undefined]);
  });
});

describe("an unsaved tree follows its data", () => {
  const withoutPlan = withColumn(RECIPE, "plan", false);

  test.each([
    ["renamed and renamed back", [TABLE.replace("plan", "planx"), TABLE]],
    ["renamed", [TABLE.replace("plan", "tariff")]],
    ["renamed while another is added", [csvOf({ one: COLUMNS.z, x: COLUMNS.x, tariff: COLUMNS.plan, y: COLUMNS.y })]],
    ["removed and put back", [csvOf({ x: COLUMNS.x, y: COLUMNS.y }), TABLE]],
    ["removed and put back renamed", [csvOf({ x: COLUMNS.x, y: COLUMNS.y }), TABLE.replace("plan", "tariff")]],
    [
      "renamed, run into the next name and restored",
      [TABLE.replace("plan", "p"), TABLE.replace("x,plan", "xp"), TABLE],
    ],
    ["in a file that was empty for a moment", ["", TABLE]],
  ])("a column that was left out stays out when it is %s", async (_, versions) => {
    const { write, root, tree } = await fitted(TABLE, withoutPlan);
    for (const version of versions) await write(version);
    expect([root().split.column, tree.state.data.kind]).toEqual(["x", "current"]);
  });

  test("a renamed target and a renamed steered column are followed", async () => {
    const { write, tree, root } = await fitted(TABLE, { ...RECIPE, steering: [AT_2] });
    await write(TABLE.replace("x,plan,y", "age,plan,left"));
    expect([tree.recipe.target, root().split]).toMatchObject(["left", { column: "age", threshold: 2.5 }]);
  });

  test("a lost target leaves the tree marked, and the new columns to choose from", async () => {
    const { write, tree, change, root } = await fitted(TABLE, RECIPE);
    await write(csvOf({ x: COLUMNS.x, z: COLUMNS.z }));
    expect(tree.state.data).toMatchObject({ kind: "stale", message: expect.stringContaining('no column "y"') });
    expect(tree.state.table.columns.map(({ name }) => name)).toEqual(["x", "z"]);
    await change({ target: "z" });
    expect([tree.state.data.kind, root().split.threshold]).toEqual(["current", 5.5]);
  });

  test("a short row gives a refit with a note", async () => {
    const { write, tree } = await fitted(TABLE, RECIPE);
    await write(TABLE.replace("4,p,A,u", "4,p,A"));
    expect(tree.state.data.kind).toBe("current");
    expect(tree.state.shown.model.summary.notes.map(({ kind }) => kind)).toContain("ragged");
  });

  test("a file that gives no tree leaves a mark that outlasts a dismissal, until it is mended", async () => {
    const { write, tree, root, ask } = await fitted(TABLE, RECIPE);
    await write("");
    tree.update({ problem: undefined });
    expect([tree.state.data.kind, root().rows]).toEqual(["stale", 8]);
    await expect(ask("segments", BY_RATE)).rejects.toMatchObject({ details: { code: "needs-rows" } });
    await write(TABLE);
    expect(tree.state.data).toEqual({ kind: "current", hasRows: true });
  });

  test("a deleted file leaves the rows last read, and a tree that can be changed and saved", async () => {
    const { write, tree, change, ask, save } = await fitted(TABLE, RECIPE);
    await write(undefined);
    await change({ steering: [AT_2] });
    expect(tree.state.data).toMatchObject({ kind: "gone", hasRows: true });
    expect((await ask("nodeRows", { positions: [0], from: 0, count: 9 })).total).toBe(2);
    expect(JSON.parse(save()).tree.nodes[0].split.threshold).toBe(2.5);
  });

  test("a tree restored without its file is shown, and refitted when the file is back", async () => {
    const text = (await fitted(TABLE, RECIPE)).save();
    const { tree, write, root } = await opened(text, new MemoryFile(undefined), {}, true);
    expect([tree.state.data.kind, root().rows]).toEqual(["gone", 8]);
    await write(`${TABLE}\n9,q,B,v`);
    expect([tree.state.data.kind, root().rows]).toEqual(["current", 9]);
  });

  test("a corrected type survives another encoding, which renames its column", async () => {
    const bytes = Buffer.from(csvOf({ größe: [1, 1, 2, 2], y: [..."aabb"] }));
    const read = { types: [{ column: "größe", type: "category" }] };
    const { change, tree, root } = await fitted(bytes, { ...RECIPE, read });
    await change({ read: { ...read, encoding: "windows-1252" } });
    expect(root().split).toMatchObject({ column: "grÃ¶ÃŸe", groups: [["1"], ["2"]] });
    await change({ read: { ...tree.recipe.read, encoding: "utf-8" } });
    expect(root().split).toMatchObject({ column: "größe", groups: [["1"], ["2"]] });
  });
});

describe("a saved tree is read as it stands", () => {
  test.each(["version-1", "version-1-steered", "version-1-regression", "version-1-balanced"])(
    "%s has its inspector, rivals and segments with other line ends, and grows nothing",
    async (name) => {
      const { tree, ask, root, host } = await opened(fixture(name), new MemoryFile(CHURN.replaceAll("\n", "\r\n")));
      expect(tree.state.data).toEqual({ kind: "current", hasRows: true });
      const [winner] = (await ask("rivals", { positions: [], limit: 3 })).rivals;
      expect([winner.condition, winner.gain]).toEqual([root().split, expect.closeTo(root().gain, 9)]);
      const { segments } = await ask("segments", BY_RATE);
      expect(segments.map(({ training }) => training.rows)).toEqual(
        segments.map(({ id }) => tree.state.shown.model.node(id).rows),
      );
      expect(new Set(host.calls)).toEqual(new Set(["loadFrom", "askPacked"]));
    },
  );

  test("when its recipe now gives another tree, it is scored on its rows and compared as itself", async () => {
    const recipe = { target: "churned", maxLeaves: 2 };
    const { tree, ask } = await opened(fixture("version-1"), new MemoryFile(CHURN), { recipe });
    const { summary } = tree.state.shown.model;
    const { heldOut, report } = await ask("scoreReport");
    expect([heldOut, report.accuracy.tree]).toEqual([false, expect.closeTo(summary.trainingScore, 12)]);
    const { trees } = await ask("compare", { panes: [{}, {}] });
    expect(trees.map(({ label, summary }) => `${label} ${summary.leaves}`)).toEqual(["Saved tree 5", "Refit 2"]);
  });

  test("while its recipe still gives it, its score is the validated one", async () => {
    const { tree, ask } = await opened(fixture("version-1-regression"), new MemoryFile(CHURN));
    const { heldOut, report } = await ask("scoreReport");
    expect([heldOut, report.r2.tree]).toEqual([
      true,
      expect.closeTo(tree.state.shown.model.summary.validation.score, 12),
    ]);
  });

  test("new rows, one of a new class, go down it, until the user refits", async () => {
    const text = (await fitted(TABLE, RECIPE)).save();
    const { tree, write, ask, root, edits, change, undo } = await opened(text, new MemoryFile(TABLE));
    await write(`${TABLE}\n9,p,B,v\n10,p,0,v`);
    expect([tree.state.data.message, root().rows, edits]).toEqual([
      expect.stringContaining("10 rows, against 8"),
      8,
      [],
    ]);
    const { segments } = await ask("segments", { ...BY_RATE, className: "A" });
    expect(segments.map(({ training }) => [training.rows, training.value])).toEqual([
      [5, 0.6],
      [5, 0],
    ]);
    expect((await ask("scoreReport")).report.accuracy.tree).toBe(0.8);
    // Gini falls from 0.54 to (0.56 + 0) ÷ 2.
    expect((await ask("rivals", { positions: [], limit: 1 })).rivals[0].gain).toBeCloseTo(0.26, 12);
    await change({});
    expect([root().rows, tree.state.data.kind]).toEqual([10, "current"]);
    await undo();
    expect([root().rows, tree.state.data.kind]).toEqual([8, "changed"]);
  });

  test("a column that new rows make look like another type keeps the tree's", async () => {
    const before = { code: [..."1122aa"], y: [..."ppqqpp"] };
    const text = (await fitted(csvOf(before), RECIPE)).save();
    const { ask } = await opened(text, new MemoryFile(csvOf({ code: [1, 1, 2], y: [..."ppq"] })));
    expect((await ask("scoreReport")).report.accuracy.tree).toBe(1);
  });

  test("a refit keeps to its columns, so one renamed while it was closed stays out", async () => {
    const text = (await fitted(TABLE, withColumn(RECIPE, "plan", false))).save();
    const { change, root, tree } = await opened(text, new MemoryFile(TABLE.replace("plan", "tariff")));
    await change({ maxDepth: 1 });
    expect(root().split.column).toBe("x");
    expect(tree.state.shown.model.summary.notes).toMatchObject([{ kind: "left-out", column: "tariff" }]);
  });

  test("moving its data is an edit, since its file names the old place", async () => {
    const { file, edits } = await opened((await fitted(TABLE, RECIPE)).save(), new MemoryFile(TABLE));
    file.name = "moved.csv";
    file.listener();
    expect(edits).toHaveLength(1);
  });

  test("a wrong file is refused as its data, and the right one is taken", async () => {
    const text = (await fitted(TABLE, RECIPE)).save();
    const { tree, host, edits, settled } = await opened(text, new MemoryFile(undefined));
    await tree.useData(new DataSource(new MemoryFile("a,b\n1,2", "wrong.csv"), host));
    expect([tree.state.problem, tree.state.data.kind, edits]).toEqual([
      `wrong.csv cannot be this tree's data. The tree asks about "plan", which is not there.`,
      "gone",
      [],
    ]);
    await tree.useData(new DataSource(new MemoryFile(TABLE, "right.csv"), host));
    await settled();
    expect([tree.state.problem, tree.state.data.kind, edits.length]).toEqual([undefined, "current", 1]);
  });

  test("data that needs consent is not read", async () => {
    const file = Object.assign(new MemoryFile(CHURN), { allowed: false });
    const { tree, host, change } = await opened(fixture("version-1"), file);
    await change({ maxDepth: 1 });
    expect([tree.state.data.kind, host.calls]).toEqual(["outside", []]);
  });
});

describe("a query gets what it needs, or a typed refusal", () => {
  const typed = { values: [{ column: "contract", text: "Two years" }] };

  test("with a model alone", async () => {
    const { ask, tree } = await opened(fixture("version-1"), undefined, { recipe: undefined });
    expect([tree.state.data.kind, (await ask("trace", typed)).leaf.prediction]).toEqual(["none", "No"]);
    await expect(ask("segments", BY_RATE)).rejects.toMatchObject({ details: { code: "needs-rows" } });
  });

  test("with rows and no recipe", async () => {
    const { ask } = await opened(fixture("version-1"), new MemoryFile(CHURN), { recipe: undefined });
    expect((await ask("segments", BY_RATE)).segments).toHaveLength(5);
    await expect(ask("compare", { panes: [{}, {}] })).rejects.toMatchObject({ details: { code: "needs-recipe" } });
  });

  test("about a tree that has been replaced", async () => {
    const { tree, change } = await fitted(TABLE, RECIPE);
    const { revision } = tree.state;
    await change({ maxDepth: 0 });
    await expect(tree.query(revision, "trace", typed)).rejects.toThrow("replaced");
  });
});
