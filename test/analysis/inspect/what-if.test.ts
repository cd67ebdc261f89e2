import * as fc from "fast-check";
import { expect, test } from "vitest";
import { csvOf, engineFor } from "../fit-text";

const RECIPE = { target: "y", prune: "none" };

async function asking(text, recipe = RECIPE) {
  const { engine } = await engineFor(text);
  const ask = (name, request = {}) => engine.query(recipe, name, request);
  const trace = (typed) => ask("trace", { values: Object.entries(typed).map(([column, text]) => ({ column, text })) });
  return { ask, trace };
}

const PLANS = csvOf({
  age: [20, 21, 22, 23, 40, 41, 42, 43, 44, 45],
  plan: ["basic", "plus", "basic", "plus", "basic", "plus", "basic", "plus", "basic", "plus"],
  same: Array(10).fill(1),
  y: ["a", "a", "a", "a", "b", "c", "b", "c", "b", "c"],
});

test("typed values follow the splits, and a value on a threshold goes left", async () => {
  const { ask, trace } = await asking(PLANS);
  expect(await ask("whatIfFields")).toMatchObject([
    { name: "age", type: "number" },
    { name: "plan", levels: ["basic", "plus"] },
  ]);
  expect(await trace({ age: "31.5", plan: "plus" })).toMatchObject({
    turns: [{ child: 0 }],
    leaf: { prediction: "a" },
  });
  const { turns, leaf, notes } = await trace({ age: " 31.6 ", plan: "plus" });
  expect([turns.map(({ condition }) => condition.column), leaf.prediction, notes]).toEqual([["age", "plan"], "c", []]);
});

test("a blank is missing, and unreadable and unseen values are named", async () => {
  const { trace } = await asking(PLANS);
  expect(await trace({ plan: "basic" })).toMatchObject({ leaf: { prediction: "b" }, notes: [] });
  expect((await trace({ age: "old", plan: "gold" })).notes).toMatchObject([
    { kind: "stray", column: "age" },
    { kind: "unseen", column: "plan" },
  ]);
});

test("the path follows steering", async () => {
  const action = { column: "age", threshold: 21.5, missing: 1, sawMissing: false };
  const { trace } = await asking(PLANS, { ...RECIPE, steering: [{ path: [], action }] });
  expect((await trace({ age: "22" })).turns[0]).toMatchObject({ condition: { threshold: 21.5 }, child: 1 });
});

test("with decimal commas in the file, a number may be typed with either mark", async () => {
  const { trace } = await asking("x;y\n1,1;a\n1,2;a\n1,8;b\n1,9;b");
  for (const x of ["1,250", "1.250"])
    expect(await trace({ x })).toMatchObject({ leaf: { prediction: "a" }, notes: [] });
});

test("a row is picked by the line it starts on", async () => {
  const { ask } = await asking('c,y\n"two\nlines",a\nq,b\nq,\nr,a');
  expect(await ask("rowOnLine")).toMatchObject({ line: 2, actual: "a" });
  expect(await ask("rowOnLine", { line: 4 })).toMatchObject({ values: [{ column: "c", text: "q" }, {}], actual: "b" });
  expect((await ask("rowOnLine", { line: 5 })).actual).toBeNull();
  await expect(ask("rowOnLine", { line: 3 })).rejects.toThrow("No row starts on line 3. Try line 4.");
  await expect(ask("rowOnLine", { line: 99 })).rejects.toThrow("Try line 6.");
});

const SPELLINGS = [
  (n) => `${n}.125`,
  (n) => `${n},125`,
  (n) => `${n}.000,5 €`,
  (n) => `($${n},000.50)`,
  (n) => `${n}%`,
  (n) => `${n}e-9`,
  (n) => `${n + 8}/02/2024`,
  (n) => `2024-02-03 ${n}:30:15`,
  (n) => `${n}:45`,
  (n) => `level ${n}`,
];

test("every picked row reaches the leaf that lists it, however the file spells its cells", async () => {
  const cell = fc.option(fc.integer({ min: 1, max: 9 }), { freq: 8 });
  const rows = fc.array(fc.tuple(cell, cell, fc.constantFrom("a", "b")), { minLength: 12, maxLength: 20 });
  const spelling = fc.constantFrom(...SPELLINGS);
  const reachesItsLeaf = async (drawn, first, second) => {
    const all = [[8, 9, "a"], [9, 8, "b"], ...drawn];
    const lines = all.map(([p, q, y]) => [p && first(p), q && second(q), y].join(";"));
    const { ask } = await asking(["p;q;y", ...lines].join("\n"), { ...RECIPE, features: ["p", "q"] });
    for (let line = 2; line < all.length + 2; line++) {
      const { turns, notes } = await ask("trace", { values: (await ask("rowOnLine", { line })).values });
      const page = await ask("nodeRows", { positions: turns.map(({ child }) => child), from: 0, count: 30 });
      expect(page.rows.map((row) => row.line)).toContain(line);
      expect(notes).toEqual([]);
    }
  };
  await fc.assert(fc.property(rows, spelling, spelling, reachesItsLeaf), { seed: 6, numRuns: 60 });
});
