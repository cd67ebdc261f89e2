import { randomLcg } from "d3-random";
import { expect, test, vi } from "vitest";
import { fitTree } from "../../src/analysis/fit/fit";
import { RecentFits } from "../../src/engine/recent-fits";
import { growTree } from "../../src/tree/grow/grow";
import { runNow } from "../../src/runtime/steps";
import { COLUMN_KINDS, randomData, tableOf } from "../tree/tables";

vi.mock("../../src/tree/grow/grow", { spy: true });

const SEED = Number(process.env.SPLITLENS_SEED ?? 1);
const figuresOf = ({ tree, sizing }) => JSON.stringify([tree, sizing?.validation.sizes]);

function expectAsIfFresh(data, recipes) {
  const fits = new RecentFits(tableOf(data));
  for (const recipe of recipes.map((each) => ({ target: "y", ...each }))) {
    const fresh = runNow(fitTree(tableOf(data), recipe));
    expect(figuresOf(runNow(fits.fit(recipe))), JSON.stringify(recipe)).toBe(figuresOf(fresh));
  }
}

test.each(Array.from({ length: 40 }, (_, run) => 1000 * SEED + run))(
  "a refit is the same as a first fit, whatever came before it, seed %i",
  (seed) => {
    const random = randomLcg(Math.sin(seed) ** 2);
    const pick = (...choices) => choices[Math.floor(random() * choices.length)];
    const classes = pick(0, 2, 3);
    const kinds = [0, 1, 2].map(() => pick(...COLUMN_KINDS, "integers", "few levels"));
    const data = randomData({ seed, rows: pick(40, 120), classes, kinds, missing: 0.1, weighted: pick(true, false) });
    const choices = {
      criterion: [["variance", "newton"], [], ["gini", "entropy", "error", "newton"], ["gini", "gain-ratio"]][classes],
      prune: ["none", "none", "auto"],
      weight: [data.w && "w"],
      exclude: [["x2"], []],
      maxLeaves: [undefined, undefined, 5],
      minSamplesLeaf: [1, 4],
      minSamplesSplit: [2, 9],
      minImpurityDecrease: [0, 0.004],
      multiway: [true, false],
      maxFeatures: [1, 3],
      maxBins: [undefined, 4],
      seed: [1, 2],
      ccpAlpha: [0, 0.01],
      steering: [[{ path: [], action: "leaf" }], []],
    };
    let recipe = {};
    const recipes = Array.from({ length: 4 }).flatMap(() => {
      const key = pick(...Object.keys(choices), "prune", "prune");
      recipe = { ...recipe, [key]: pick(...choices[key]) };
      return [pick(undefined, 6, 2), pick(0, 1, 2, 3), pick(4, 5, 30)].map((maxDepth) => ({ ...recipe, maxDepth }));
    });
    expectAsIfFresh(data, recipes);
  },
);

const bit = (place) => Array.from({ length: 64 }, (_, row) => (row >> place) & 1);
const parity = (values) => ({ a: bit(0), b: bit(1), c: bit(2), y: bit(0).map((a, row) => values[a ^ bit(1)[row]]) });
const eachDepth = (recipe) => [undefined, 3, 2, 1, 0].map((maxDepth) => ({ ...recipe, maxDepth }));

test("a split that gains only through those below it goes when a depth limit cuts them off", () => {
  expectAsIfFresh(parity(["no", "yes"]), eachDepth({ prune: "none" }));
});

test("a split whose gain is too small for a float stays", () => {
  const data = { a: bit(0), b: bit(1), y: bit(0).map((a, row) => 1e-200 * (2 * a + bit(1)[row])) };
  expectAsIfFresh(data, eachDepth({ prune: "none", task: "regression" }));
});

test("a lower depth limit grows nothing, and a higher one grows again", () => {
  const fits = new RecentFits(tableOf(randomData({ seed: 1, rows: 300, classes: 2, kinds: ["normal", "normal"] })));
  // The search for a leak grows small trees of one column.
  const treesGrownAt = (maxDepth) => {
    vi.mocked(growTree).mockClear();
    runNow(fits.fit({ target: "y", maxDepth }));
    return vi.mocked(growTree).mock.calls.filter(([set]) => set.features.length === 2).length;
  };
  expect([6, 3, 4, 7].map(treesGrownAt)).toEqual([11, 0, 0, 11]);
});

test.each([
  [0, "variance", "gini"],
  [3, "gini", "variance"],
])("with %i classes, naming %s finds the default's fit, and %s is still refused", (classes, usual, unsuited) => {
  const fits = new RecentFits(tableOf(randomData({ seed: 1, rows: 60, classes, kinds: ["normal"] })));
  const fit = (criterion) => runNow(fits.fit({ target: "y", criterion }));
  expect(fit(undefined)).toBe(fit(usual));
  expect(() => fit(unsuited)).toThrow("does not suit");
});
