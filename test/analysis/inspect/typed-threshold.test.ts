import { expect, test } from "vitest";
import { regroup } from "../../../src/model/steering";
import { engineFor } from "../fit-text";

const RECIPE = { target: "y", criterion: "entropy", prune: "none" };
const eight = (cell) => ["x;y", ...[..."AABABBBB"].map((y, row) => `${cell(row + 1)};${y}`)].join("\n");
const TABLES = {
  plain: eight((n) => n),
  dollars: eight((n) => `$${n},000.50`),
  percent: eight((n) => `${n}0%`),
  comma: eight((n) => `${n},25`),
  iso: eight((n) => `2024-0${n}-15`),
  dayFirst: eight((n) => `15/0${n}/2024`),
  monthFirst: eight((n) => `0${n}/15/2024`),
  moments: eight((n) => `2024-03-01 0${n}:10`),
  times: eight((n) => `0${n}:10`),
};

async function tryTyped(table, threshold) {
  const { engine } = await engineFor(TABLES[table]);
  const condition = { column: "x", threshold: 0, missing: 0, sawMissing: false };
  return { engine, trial: await engine.query(RECIPE, "trial", { positions: [], condition, threshold }) };
}

test.each([
  ["plain", "2", 2],
  ["plain", "2,5", 2.5],
  ["dollars", "$2,500", 2500],
  ["dollars", "2500", 2500],
  ["dollars", "2,000.50", 2000.5],
  ["percent", "25%", 25],
  ["percent", "25", 25],
  ["comma", "2,5", 2.5],
  ["comma", "2,500", 2.5],
  ["comma", "2.500", 2.5],
  ["iso", "2024-03-01", Date.UTC(2024, 2, 1)],
  ["iso", "1 March 2024", Date.UTC(2024, 2, 1)],
  ["iso", "20/02/2024", Date.UTC(2024, 1, 20)],
  ["iso", "2024-03-01 18:00", Date.UTC(2024, 2, 1)],
  ["dayFirst", "02/03/2024", Date.UTC(2024, 2, 2)],
  ["monthFirst", "03/02/2024", Date.UTC(2024, 2, 2)],
  ["moments", "2024-03-01 02:30", Date.UTC(2024, 2, 1, 2, 30)],
  ["times", "2:30 am", 9_000_000],
])("in the %s column, %s cuts after the second row, and the steered tree agrees", async (table, text, threshold) => {
  const { engine, trial } = await tryTyped(table, text);
  expect(trial.node).toMatchObject({ split: { threshold }, gain: expect.closeTo(0.466917, 6) });
  const { nodes } = await engine.fit({ ...RECIPE, steering: [{ path: [], action: trial.node.split }] });
  expect(nodes[0].split).toEqual(trial.node.split);
  expect(nodes[0].children.map((id) => nodes[id].rows)).toEqual([2, 6]);
});

test.each([
  ["dollars", "lots", '"lots" is not a number. Type one such as $1000.5.'],
  ["plain", "1e999", "is not a number"],
  ["iso", "42", '"42" is not a date. Type one such as 2024-01-15.'],
  ["iso", "2024-02-30", "is not a date"],
  ["iso", "02/03/2024", "could be 2024-03-02 or 2024-02-03"],
  ["times", "noonish", "is not a time of day. Type one such as 01:10."],
])("in the %s column, %s is refused", async (table, text, message) => {
  await expect(tryTyped(table, text)).rejects.toThrow(message);
});

test("a threshold beyond every value shows its empty branch", async () => {
  const { trial } = await tryTyped("plain", "99");
  expect(trial.children.map(({ rows }) => rows)).toEqual([8, 0]);
  expect(trial.node.gain).toBeCloseTo(0, 12);
});

test("regrouped categories are tried as the steered tree then makes them", async () => {
  const { engine } = await engineFor(eight((n) => "ppqqrrss"[n - 1]));
  const { split } = (await engine.fit(RECIPE)).nodes[0];
  const side = split.groups.findIndex((levels) => levels.includes("r"));
  const trial = await engine.query(RECIPE, "trial", { positions: [], condition: regroup(split, "q", side) });
  expect(trial.node.split.groups.toSorted()).toEqual([["p"], ["q", "r", "s"]]);
  expect(trial.node.gain).toBeCloseTo(0.466917, 6);
  const { nodes } = await engine.fit({ ...RECIPE, steering: [{ path: [], action: trial.node.split }] });
  expect(nodes[0].split).toEqual(trial.node.split);
});

test("a category can join a branch of a multiway split, and leave it again", async () => {
  const { engine } = await engineFor(eight((n) => "ppqqrrss"[n - 1]));
  const recipe = { ...RECIPE, multiway: true };
  const tried = async (condition) => (await engine.query(recipe, "trial", { positions: [], condition })).node.split;
  const joined = await tried(regroup((await engine.fit(recipe)).nodes[0].split, "s", 0));
  expect(joined.groups).toEqual([["p", "s"], ["q"], ["r"]]);
  expect((await tried(regroup(joined, "s", 3))).groups).toEqual([["p"], ["q"], ["r"], ["s"]]);
});
