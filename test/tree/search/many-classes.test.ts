import { range, rollup, sum } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { planFit } from "../../../src/analysis/fit/plan";
import { runNow } from "../../../src/runtime/steps";
import { growTree } from "../../../src/tree/grow/grow";
import { grow, recipeFor, tableOf } from "../tables";

const IMPURITIES = {
  gini: (shares) => 1 - sum(shares, (share) => share ** 2),
  entropy: (shares) => -sum(shares, (share) => share * Math.log2(share)),
  error: (shares) => 1 - Math.max(...shares),
};

function dataOf({ seed, rows, levels, classes, weighted = false }) {
  const below = (limit) => randomInt.source(random)(limit)();
  const random = randomLcg(seed);
  const x = range(rows).map(() => below(levels));
  return {
    x: x.map((level) => `L${level}`),
    y: x.map((level) => `c${random() < 0.3 ? level % classes : below(classes)}`),
    ...(weighted && { w: x.map(() => [0.01, 0.3, 1, 40][below(4)]) }),
  };
}

/** The children's impurity, times their weight. */
function costOf({ x, y, w }, criterion, childOf) {
  const weigh = (rows) => sum(rows, (row) => w?.[row] ?? 1);
  const children = rollup(
    range(x.length),
    weigh,
    (row) => childOf(x[row]),
    (row) => y[row],
  );
  return sum(children.values(), (amounts) => {
    const weight = sum(amounts.values());
    return weight * IMPURITIES[criterion]([...amounts.values()].map((amount) => amount / weight));
  });
}

const rootSplit = (data, recipe) => grow(data, { maxDepth: 1, ...recipe }).nodes[0].split;
const CASES = Object.keys(IMPURITIES).flatMap((criterion) =>
  [false, true].map((weighted) => ({ criterion, weighted })),
);

test.each(CASES)("with few levels and many classes, the best grouping wins: %o", ({ criterion, weighted }) => {
  for (let seed = 0; seed < 6; seed++) {
    const data = dataOf({ seed, rows: 70, levels: 8, classes: 60, weighted });
    const costs = range(1, 128).map((mask) => costOf(data, criterion, (level) => (mask >> Number(level[1])) & 1));
    const { groups } = rootSplit(data, { criterion });
    expect(costOf(data, criterion, (level) => groups[0].includes(level))).toBeCloseTo(Math.min(...costs), 8);
  }
});

test.each(CASES)("with many levels and classes, no level is better moved: %o", ({ criterion, weighted }) => {
  for (let seed = 0; seed < 4; seed++) {
    const data = dataOf({ seed, rows: 200, levels: 30, classes: 50, weighted });
    const left = new Set(rootSplit(data, { criterion }).groups[0]);
    const costMoving = (moved) => costOf(data, criterion, (level) => left.has(level) !== (level === moved));
    expect(Math.min(...[...new Set(data.x)].map(costMoving))).toBeGreaterThan(costMoving(undefined) - 1e-8);
  }
});

test("a multiway split of many classes goes to the better of two columns", () => {
  const data = dataOf({ seed: 1, rows: 300, levels: 30, classes: 80 });
  const columns = { x: data.x, reversed: data.x.toReversed() };
  const [own, other] = Object.values(columns).map((x) => costOf({ ...data, x }, "gini", (level) => level));
  expect(own).toBeLessThan(other);
  expect(rootSplit({ reversed: columns.reversed, ...data }, { multiway: true }).column).toBe("x");
});

test("grouping 1,000 levels of 1,000 classes takes work in step with the rows", () => {
  const data = dataOf({ seed: 1, rows: 10_000, levels: 1000, classes: 1000 });
  const { set, options } = runNow(planFit(tableOf(data), recipeFor(data, { maxDepth: 1 })));
  let tallies = 0;
  const scorer = (context) => {
    const plain = options.criterion.scorer(context);
    return Object.create(plain, { tally: { value: (...all) => (tallies++, plain.tally(...all)) } });
  };
  expect(runNow(growTree(set, { ...options, criterion: { ...options.criterion, scorer } }))).toHaveLength(3);
  expect(tallies).toBeGreaterThan(10_000);
  expect(tallies).toBeLessThan(100 * 10_000);
});
