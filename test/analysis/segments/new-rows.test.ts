import { mean, range, sum } from "d3-array";
import { expect, test } from "vitest";
import { runNow } from "../../../src/runtime/steps";
import { routeRows } from "../../../src/tree/route";
import { customers, draws, toCsv } from "../../bench/quality/simulate";
import { engineFor } from "../fit-text";

const VIEW = { order: "value", descending: true };
const SLOPES = [1, 0.8, -0.6, 0.5, 0.4];

function simulate(seed, rows, intercept) {
  const { normal, uniform } = draws(seed);
  const columns = range(12).map((index) => ({
    type: "number",
    name: `x${index}`,
    values: Float64Array.from(range(rows), normal),
  }));
  const rates = range(rows).map(
    (row) => 1 / (1 + Math.exp(-intercept - sum(SLOPES, (slope, index) => slope * columns[index].values[row]))),
  );
  const record = (rate, row) => ({
    ...Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])),
    y: uniform() < rate ? "yes" : "no",
  });
  return { columns, rates, csv: () => toCsv(rates.map(record)) };
}

test.each([
  ["common", -1],
  ["rare", -3.5],
])(
  "the top segment's interval holds the true rate of a %s event nine times in ten",
  async (_, intercept) => {
    const future = simulate(999, 20_000, intercept);
    const runs = [];
    for (const seed of range(30)) {
      const { engine } = await engineFor(simulate(seed, 1000, intercept).csv());
      const [top] = (await engine.query({ target: "y" }, "allSegments", VIEW)).segments;
      const { nodes } = await engine.fit({ target: "y" });
      const { rows, starts, ends } = runNow(routeRows(nodes, future.columns, Int32Array.from(future.rates.keys())));
      const truth = mean(rows.subarray(starts[top.id], ends[top.id]), (row) => future.rates[row]);
      const [low, high] = top.forecast.interval;
      runs.push({
        holds: low <= truth && truth <= high,
        miss: top.forecast.value - truth,
        flattery: top.training.value - truth,
      });
    }
    expect(mean(runs, ({ holds }) => Number(holds))).toBeGreaterThanOrEqual(0.9);
    expect(Math.abs(mean(runs, ({ miss }) => miss))).toBeLessThan(mean(runs, ({ flattery }) => flattery) / 2);
  },
  60_000,
);

test("one absurd price is not expected of new rows, and no interval of a price is negative", async () => {
  const { normal } = draws(1);
  const records = range(500).map((x) => ({ x, y: x === 250 ? 1e6 : 100 + x + 10 * normal() }));
  const { engine } = await engineFor(toCsv(records));
  const { segments } = await engine.query({ target: "y", prune: "none", maxDepth: 4 }, "allSegments", VIEW);
  expect(segments[0].training).toMatchObject({ rows: 1, value: 1e6 });
  expect(segments[0].forecast.value).toBeLessThan(1e5);
  expect(segments.filter(({ forecast }) => forecast.interval[0] < 0)).toEqual([]);
});

test("a saved tree has the estimates of the fit, whose groups widen them", async () => {
  const { engine } = await engineFor(toCsv(customers(1)));
  const recipe = { target: "y" };
  const fresh = await engine.query(recipe, "allSegments", VIEW);
  expect(await engine.ask({ model: await engine.fitModel(recipe), recipe }, "allSegments", VIEW)).toEqual(fresh);
  const width = ({ interval: [low, high] }) => high - low;
  expect(width(fresh.overall.forecast)).toBeGreaterThan(1.5 * width(fresh.overall.training));
});
