import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitTree } from "../../../src/analysis/fit/fit";
import { planFit } from "../../../src/analysis/fit/plan";
import { shared } from "../../../src/runtime/thread-pool";
import { growTree } from "../../../src/tree/grow/grow";
import { runInSlices, runNow } from "../../../src/runtime/steps";
import { realPool } from "../../support/use-pool";
import { COLUMN_KINDS, randomData, recipeFor, tableOf } from "../tables";

const pools = [realPool(2), realPool(5)];

function sharedTable(data, pool) {
  const table = tableOf(data);
  for (const column of table.columns) if (column.values) column.values = shared(column.values);
  return { ...table, pool };
}

test.each([
  ["gini", 2],
  ["entropy", 5],
  ["gain-ratio", 3],
  ["error", 2],
  ["variance", 0],
  ["rank", 0],
  ["newton", 0],
  ["newton", 2],
])("%s with %i classes gives the same tree, to the last bit, on any number of threads", async (criterion, classes) => {
  const shapes = fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 300, max: 3000 }),
    kinds: fc.array(fc.constantFrom(...COLUMN_KINDS), { minLength: 1, maxLength: 6 }),
    missing: fc.constantFrom(0, 0.2),
    weighted: fc.boolean(),
  });
  const options = fc.constantFrom(
    {},
    { maxDepth: 4 },
    { maxFeatures: 2 },
    { maxBins: 20 },
    { multiway: true },
    { minSamplesLeaf: 9, minImpurityDecrease: 1e-4 },
  );
  const tunings = fc.record({
    smallNodeRows: fc.constantFrom(30, Infinity),
    cachedCells: fc.constantFrom(0, Infinity),
  });
  const before = pools.map(({ answers }) => answers.grow);
  await fc.assert(
    fc.property(shapes, options, tunings, async (shape, recipe, sizes) => {
      const data = randomData({ ...shape, classes });
      const tuning = { ...sizes, leastSharedCells: 0 };
      const trees = [];
      for (const pool of [undefined, ...pools]) {
        const plan = runNow(planFit(sharedTable(data, pool), recipeFor(data, { ...recipe, criterion })));
        trees.push(JSON.stringify(await runInSlices(growTree(plan.set, { ...plan.options, tuning }), "Fitting")));
      }
      expect(new Set(trees).size).toBe(1);
    }),
    { seed: Number(process.env.SPLITLENS_SEED ?? 1), numRuns: 12 },
  );
  pools.forEach(({ answers }, index) => expect(answers.grow - before[index]).toBeGreaterThan(12));
});

const large = randomData({ seed: 4, rows: 70_000, classes: 2, kinds: [...COLUMN_KINDS, ...COLUMN_KINDS] });
const validated = recipeFor(large, { prune: "auto" });
const fitLarge = async (pool, job) => (await runInSlices(fitTree(sharedTable(large, pool), validated), "", job)).tree;

test("folds grown side by side give the same validated tree, and a cancelled fit leaves the threads usable", async () => {
  const [pool] = pools;
  const controller = new AbortController();
  const { grow, bin } = pool.answers;
  const onProgress = () => pool.answers.grow > grow && controller.abort(new Error("cancelled"));
  await expect(fitLarge(pool, { signal: controller.signal, onProgress })).rejects.toThrow("cancelled");
  expect(pool.answers.bin).toBeGreaterThan(bin);
  expect(JSON.stringify(await fitLarge(pool))).toBe(JSON.stringify(await fitLarge(undefined)));
});

test.each([
  ["long", { rows: 130_000, kinds: [...COLUMN_KINDS, ...COLUMN_KINDS, ...COLUMN_KINDS] }, ["gather", "count"]],
  ["wide", { rows: 1500, kinds: Array(400).fill("rounded") }, ["sort"]],
])("threads share the work on the root of a %s table, and give the same tree", async (_, shape, kinds) => {
  const [pool] = pools;
  const data = randomData({ ...shape, seed: 9, classes: 3, missing: 0.1 });
  const before = { ...pool.answers };
  const fit = (threads) => {
    const table = sharedTable(data, threads);
    for (const column of table.columns) if (column.codes) column.codes = shared(column.codes);
    return runInSlices(fitTree(table, recipeFor(data, { maxDepth: 5 })), "");
  };
  expect(JSON.stringify((await fit(pool)).tree)).toBe(JSON.stringify((await fit(undefined)).tree));
  for (const kind of kinds) expect(pool.answers[kind] - before[kind]).toBeGreaterThan(1);
});

test("threads that cannot start fail the fit instead of hanging it", async () => {
  await expect(fitLarge(realPool(2, "./no-such-script.js"))).rejects.toThrow("no-such-script");
});
