import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { PairedGap } from "../../../src/analysis/validation/losses";
import { runNow } from "../../../src/runtime/steps";
import { tableOf } from "../../tree/tables";

const fit = (records, recipe = {}) => {
  const data = Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((each) => each[name])]));
  return runNow(fitTree(tableOf(data), { target: "y", ...recipe })).tree;
};
const drawn = (seed, rows, record) => {
  const random = randomLcg(seed / 11);
  return range(rows).map((row) => record(random, row));
};
const noise = (share) => (random) => ({
  a: random(),
  b: random() < 0.1 ? null : random(),
  y: random() < share ? "yes" : "no",
});
const kindsOf = (tree) => tree.notes.map(({ kind }) => kind);

test.each([
  ["pasted twice", 0.5, (rows) => [...rows, ...rows]],
  [
    "tripled by a join, and numbered",
    0.5,
    (rows) => rows.flatMap((row) => [row, row, row]).map((row, id) => ({ id, ...row })),
  ],
  ["oversampled", 0.1, (rows) => rows.flatMap((row) => Array(row.y === "yes" ? 9 : 1).fill(row))],
])("noise that is %s is still noise", (_, share, repeat) => {
  const trees = range(1, 11).map((seed) => fit(repeat(drawn(seed, 300, noise(share)))));
  expect(trees.every((tree) => kindsOf(tree).includes("repeats"))).toBe(true);
  expect(trees.filter(({ validation }) => validation.verdict !== "better").length).toBeGreaterThanOrEqual(9);
  expect(trees.filter(({ leaves }) => leaves === 1).length).toBeGreaterThanOrEqual(8);
});

test("a file pasted twice gets the tree and score of the file itself", () => {
  const rows = drawn(1, 400, (random, row) => {
    const a = random();
    return { customer: `c${row}`, a, b: random(), y: random() < (a > 0.5 ? 0.8 : 0.2) ? "yes" : "no" };
  });
  const [once, twice] = [fit(rows), fit([...rows, ...rows])];
  expect(twice.nodes.map(({ split }) => split)).toEqual(once.nodes.map(({ split }) => split));
  expect(twice.validation.score).toBeCloseTo(once.validation.score, 12);
  expect(twice.notes[0].message).toMatch(/^400 rows repeat an earlier one, as line 402 does line 2\./);
});

test.each([2, 8, 30])("rows that are alike by chance, with %i values a column, are no repeats", (values) => {
  const rows = drawn(1, 600, (random) => {
    const [a, b] = [0, 1].map(() => Math.floor(values * random()));
    return { a, b, y: (a + b) % 2 ? "odd" : "even" };
  });
  expect(kindsOf(fit(rows))).not.toContain("repeats");
});

test("copies of rows leave a standard error as it was", () => {
  const [once, thrice] = [new PairedGap(), new PairedGap()];
  for (const difference of [1, -2, 4, 5]) {
    once.add(difference, 1);
    range(3).forEach(() => thrice.add(difference, 1, 3));
  }
  // The squared distances from the mean of 2 sum to 30.
  expect([once.error, thrice.error]).toEqual(Array(2).fill(expect.closeTo(Math.sqrt(30) / 4, 12)));
});
