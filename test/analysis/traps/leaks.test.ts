import { expect, test } from "vitest";
import { planFit } from "../../../src/analysis/fit/plan";
import { findRestatements } from "../../../src/analysis/traps/restatements";
import { runNow } from "../../../src/runtime/steps";
import { readTable } from "../../../src/table/read-table";
import { accounts, draws, incidents, toCsv } from "../../bench/quality/simulate";
import { fitText } from "../fit-text";

async function fitWith(task, cell, recipe = {}) {
  const records = accounts(1, { rows: 1500, task, more: (y, random) => ({ extra: cell(y, random) }) });
  const tree = await fitText(toCsv(records), { target: "y", ...recipe });
  const { role } = tree.columns.find(({ name }) => name === "extra");
  return { tree, role, message: tree.notes.find(({ kind }) => kind === "leak")?.message };
}

const reason = (y, { uniform, pick }) => (y === "yes" && uniform() < 0.97 ? pick(["price", "moved", "rude"]) : "");

test.each([
  ["a recoding", "classification", (y) => Number(y === "no"), "it is y under other names"],
  ["a reason for leaving", "classification", reason, "filled in almost only where y is yes"],
  ["a seldom given reason", "classification", (y, r) => (r.uniform() < 0.4 ? reason(y, r) : ""), "filled in"],
  ["a refund", "classification", (y, { uniform }) => (y === "yes" ? 1 + uniform() : 0), "other than 0"],
  ["a logarithm", "regression", (y) => Math.log(y), "only rises as y rises"],
  ["a reciprocal", "regression", (y) => 1000 / y, "only falls as y rises"],
  ["a band", "regression", (y) => `from ${2 * Math.floor(y / 2)}`, "bands of y"],
  ["a flag for high values", "regression", (y) => Number(y > 20), "only rises as y rises"],
])("%s is left out", async (_, task, cell, why) => {
  const { role, message, tree } = await fitWith(task, cell);
  expect([role, message]).toEqual(["leak", expect.stringContaining(why)]);
  expect(tree.validation.score).toBeLessThan(0.85);
});

test.each([
  ["a strong measurement", "regression", (y, { normal }) => y + normal()],
  [
    "a column that one class fills in more often",
    "classification",
    (y, r) => (r.uniform() < (y === "yes" ? 0.6 : 0.2) ? "a" : ""),
  ],
])("%s is no leak", async (_, task, cell) => {
  expect(await fitWith(task, cell)).toMatchObject({ role: "feature", message: undefined });
});

test.each([
  [
    "many categories beside a target with few values",
    ({ y }, { uniform }) => ({ extra: `c${Math.floor(100 * uniform())}`, y: Math.round(5 * y) + 0.5 }),
  ],
  [
    "plans with well separated prices",
    ({ y }, { pick }, price = pick([100, 200, 400])) => ({ extra: `at ${price}`, y: price + 5 * y }),
  ],
  [
    "a few closed days without sales",
    (_, { uniform }) =>
      uniform() < 0.04 ? { extra: "closed", y: 0 } : { extra: "open", y: Math.ceil(50 * uniform()) },
  ],
  ["two rare categories", (_, { uniform, pick }) => ({ extra: uniform() < 0.004 ? pick(["a", "b"]) : "usual" })],
])("%s are no bands", async (_, change) => {
  const random = draws(2);
  const records = accounts(1, { task: "regression" }).map((record) => ({ ...record, ...change(record, random) }));
  const { set } = runNow(planFit(await readTable(new Blob([toCsv(records)]), {}), { target: "y", prune: "none" }));
  expect(runNow(findRestatements(set, set.features, "y")).size).toBe(0);
});

test("a reason for a rare event is left out, though a few other rows have one", async () => {
  const { uniform } = draws(2);
  const records = incidents(1, 6000, ({ a }) => 1.5 * a - 4.5).map((record) => ({
    ...record,
    reason: uniform() < (record.y === "yes" ? 0.97 : 0.003) ? "fraud" : "",
  }));
  const { columns } = await fitText(toCsv(records), { target: "y" });
  expect(columns.find(({ name }) => name === "reason").role).toBe("leak");
});

test.each([
  ["is used anyway", reason, { include: ["extra"] }],
  ["is too good but no restatement", (y, { normal }) => normal() + (y === "yes" ? 4 : 0), {}],
])("a column that %s stays, beside the score without it", async (_, cell, recipe) => {
  const { tree, role, message } = await fitWith("classification", cell, recipe);
  const { tree: honest } = await fitWith("classification", cell, { exclude: ["extra"] });
  expect([role, message]).toEqual(["feature", expect.stringContaining("Without it: validated accuracy 7")]);
  expect(tree.validation.withoutLeak).toMatchObject({ leak: "extra", score: honest.validation.score });
});

test("a restatement stays in plain CART, and where nothing else predicts the target", async () => {
  expect((await fitWith("classification", reason, { prune: "none" })).role).toBe("feature");
  expect((await fitWith("regression", (y) => 2 * y, { exclude: ["tenure", "charge", "contract"] })).role).toBe(
    "feature",
  );
});
