import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bruteForce, leaders } from "../brute-force";
import { COLUMN_KINDS, grow, randomData, rowsByNode, suitedTo } from "../tables";

const CASES: [string, number[]][] = [
  ["gini", [2, 3, 6]],
  ["entropy", [2, 3, 6]],
  ["error", [2, 3, 6]],
  ["gain-ratio", [2, 3, 6]],
  ["variance", [0]],
  ["poisson", [0]],
  ["log", [0]],
  ["rank", [0]],
  ["newton", [0, 2]],
];

const shapes = (classes, rows) =>
  fc.record({
    seed: fc.integer({ min: 1, max: 1e9 }),
    rows: fc.integer(rows),
    classes: fc.constantFrom(...classes),
    kinds: fc.array(fc.constantFrom(...COLUMN_KINDS), { minLength: 1, maxLength: 6 }),
    missing: fc.constantFrom(0, 0.25),
    weighted: fc.boolean(),
    noise: fc.constantFrom(0.2, 1, 30),
  });
const options = fc.record({
  minSamplesLeaf: fc.constantFrom(1, 1, 2, 7),
  multiway: fc.constantFrom(false, false, true),
  lambda: fc.constantFrom(0, 1, 5),
});
const runs = (numRuns) => ({ seed: Number(process.env.SPLITLENS_SEED ?? 1), numRuns, endOnFailure: true });
const ascending = (rows) => rows.toSorted((a, b) => a - b);

function checkAgainstBruteForce(data, recipe, smallNodeRows) {
  const tree = grow(
    data,
    { ...recipe, task: typeof data.y[0] === "number" ? "regression" : undefined },
    { smallNodeRows },
  );
  const brute = bruteForce(data, recipe);
  const reached = rowsByNode(tree, data);
  tree.nodes.forEach((node, index) => {
    const rows = reached[index];
    expect(node.rows).toBe(rows.length);
    expect(node.impurity).toBeCloseTo(brute.impurity(rows), 8);
    if (tree.task === "regression")
      expect(node.prediction).toBeCloseTo(brute.prediction(rows), recipe.criterion === "log" ? 5 : 9);
    if (node.stop === "max-depth") return expect(node.depth).toBe(recipe.maxDepth);
    if (node.stop === "pure") return expect(new Set(rows.map((row) => data.y[row])).size).toBe(1);

    const byColumn = brute.features.map((column) => brute.candidates(rows, column)).filter((list) => list.length > 0);
    const all = byColumn.flat();
    let best = leaders(all, ({ gain }) => gain);
    if (!node.split) {
      if (node.stop === "no-gain") return expect(best[0].gain).toBeLessThan(1e-9);
      expect(["identical-rows", "min-samples-leaf"]).toContain(node.stop);
      return expect(all).toEqual([]);
    }

    const isNumeric = data[node.split.column].some((cell) => typeof cell === "number");
    const ours = node.children.map((child) => reached[child]);
    if (best[0].gain < 1e-11) best = leaders(all, ({ unevenness }) => -unevenness);
    else if (recipe.criterion === "gain-ratio") {
      const tied = byColumn.map((list) => leaders(list, ({ gain }) => gain));
      // Equally good groupings can differ in split information, and no rule orders them.
      if (tied.some((list) => list.length > 1 && typeof data[list[0].column][0] === "string")) return;
      const average = tied.reduce((sum, [first]) => sum + first.gain, 0) / tied.length;
      const rivals = tied.map(([first]) => first).filter(({ gain }) => gain >= average - 1e-11);
      best = leaders(rivals, ({ gain, information }) => gain / information);
    } else {
      const tiedColumns = new Set(best.slice(1).map(({ column }) => column));
      for (const column of tiedColumns) if (column !== node.split.column) expect(node.tiedWith).toContain(column);
      if (isNumeric) expect(node.tiedWith ?? []).toEqual([...tiedColumns]);
    }
    expect(node.split.column).toBe(best[0].column);
    expect(node.gain).toBeCloseTo(best[0].gain, 7);
    if (isNumeric) expect(ours).toEqual(best[0].parts.map(ascending));
    else expect(best.map(({ parts }) => parts.map(ascending).sort())).toContainEqual(ours.sort());
  });
}

describe.each(CASES)("%s", (criterion, classes) => {
  const dataOf = (shape) => suitedTo(criterion, randomData(shape));

  test("every node of a full tree matches the brute-force splitter", async () => {
    await fc.assert(
      fc.property(shapes(classes, { min: 8, max: 60 }), options, fc.constantFrom(0, 12, 99), (shape, recipe, small) =>
        checkAgainstBruteForce(dataOf(shape), { ...recipe, criterion }, small),
      ),
      runs(80),
    );
  });

  test("cuts inside bins match the brute-force splitter", async () => {
    await fc.assert(
      fc.property(shapes(classes, { min: 400, max: 600 }), options, (shape, recipe) =>
        checkAgainstBruteForce(
          dataOf({ ...shape, kinds: shape.kinds.slice(0, 2) }),
          { ...recipe, criterion, maxDepth: 2 },
          0,
        ),
      ),
      runs(5),
    );
  });

  test("categories carried with their rows give the same tree as those read by row", async () => {
    await fc.assert(
      fc.property(
        shapes(classes, { min: 500, max: 1500 }),
        options,
        fc.constantFrom({}, { maxFeatures: 2 }, { maxBins: 20 }),
        (shape, recipe, more) => {
          const [carried, byRow] = [0, Infinity].map((cachedCells) =>
            grow(dataOf(shape), { ...recipe, ...more, criterion }, { cachedCells }),
          );
          expect(JSON.stringify(carried)).toBe(JSON.stringify(byRow));
        },
      ),
      runs(8),
    );
  });

  // Only the larger tables have bins full enough to be divided into cells.
  test.each([
    [{ min: 3000, max: 9000 }, 5, 25],
    [{ min: 20_000, max: 40_000 }, 2, 12],
  ])("histograms and sorted lists give the same tree of %j rows", async (size, maxDepth, count) => {
    const outline = ({ nodes }) =>
      JSON.stringify(nodes.map(({ rows, split, stop, tiedWith }) => [rows, split, stop, tiedWith]));
    await fc.assert(
      fc.property(shapes(classes, size), options, (shape, recipe) => {
        const data = dataOf(shape);
        const [binned, sorted] = [30, Infinity].map((small) =>
          grow(data, { ...recipe, criterion, maxDepth }, { smallNodeRows: small }),
        );
        expect(outline(binned)).toBe(outline(sorted));
      }),
      runs(count),
    );
  });
});
