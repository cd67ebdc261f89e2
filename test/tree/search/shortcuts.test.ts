import { randomLcg, randomNormal } from "d3-random";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CRITERIA } from "../../../src/tree/criteria";
import { newPack } from "../../../src/tree/partition/pack";
import { binFeatures } from "../../../src/tree/search/binned/bins";
import { ListSorter } from "../../../src/tree/search/sorted/list-sorter";
import { runNow } from "../../../src/runtime/steps";
import { thresholdBetween } from "../../../src/tree/search/threshold";
import { grow, randomData } from "../tables";

const runs = (numRuns) => ({ seed: Number(process.env.SPLITLENS_SEED ?? 1), numRuns });
const outline = ({ nodes }) => JSON.stringify(nodes.map(({ rows, split, stop }) => [rows, split, stop]));

/** From a normal and a uniform number. */
const AWKWARD = {
  normal: (z) => z,
  "heavy tails": (z, u) => Math.exp(5 * z) * (u < 0.01 ? -1e200 : 1),
  "steps of one float": (z) => 2 ** 53 + 2 * Math.round(400 * z),
  "the whole range": (z) => Math.tanh(z) * Number.MAX_VALUE,
  subnormal: (z) => Math.round(900 * z) * Number.MIN_VALUE + 0,
  clusters: (z, u) => 1e9 * Math.floor(4 * u) + 1e-5 * z,
  "small integers": (z) => Math.round(2 * z) + 0,
  "mostly zero": (z, u) => (u < 0.003 ? z : 0),
  constant: () => 7,
  missing: () => NaN,
};

function columnOf(kind, rows, seed, missing) {
  const random = randomLcg(seed);
  const normal = randomNormal.source(random)();
  return Float64Array.from({ length: rows }, () => (random() < missing ? NaN : AWKWARD[kind](normal(), random())));
}

/** Every lane of one pack holds the column, since only the last can spell a NaN. */
const binsOf = (values) => runNow(binFeatures([0, 1, 2, 3].map((feature) => ({ feature, column: { values } }))));
const inOrder = (values) =>
  [...values.keys()]
    .filter((row) => !isNaN(values[row]))
    .sort((a, b) => (values[a] > values[b]) - (values[a] < values[b]));

describe.each(Object.keys(AWKWARD))("a column that is %s", (kind) => {
  const columns = (max) =>
    fc.tuple(fc.integer({ min: 1, max }), fc.nat(), fc.constantFrom(0, 0.2)).map((shape) => columnOf(kind, ...shape));

  test("has codes that rise with its values, lie within their bins' extents, and survive a move", async () => {
    const check = (values) => {
      const { features, packs, lows, highs } = binsOf(values);
      const moved = newPack(values.length);
      packs[0].cells.forEach((cell, row) => (moved.cells[row] = cell));
      expect(packs[0].cells.some(Number.isNaN)).toBe(false);
      const { firstBin, binCount } = features[3];
      const codeOf = (row) => moved.codes[4 * row + 3];
      const order = inOrder(values);
      const wrong = order.filter((row, index) => {
        const [bin, previous] = [firstBin + (codeOf(row) >> 8), order[index - 1] ?? row];
        const rises =
          values[row] === values[previous] ? codeOf(row) === codeOf(previous) : codeOf(row) >= codeOf(previous);
        return !(rises && lows[bin] <= values[row] && values[row] <= highs[bin] && bin < firstBin + binCount);
      });
      expect(wrong).toEqual([]);
      expect(values.every((value, row) => !isNaN(value) || codeOf(row) === binCount << 8)).toBe(true);
    };
    await fc.assert(fc.property(columns(60_000), check), runs(6));
  });

  test("is listed in the order of a comparison sort, with or without its codes", async () => {
    const check = (values, start) => {
      const bins = binsOf(values);
      const own = values.subarray(start % values.length);
      const node = { rows: Int32Array.from(values.keys()), start: start % values.length, count: own.length };
      const sorter = new ListSorter({ ...node, nodeData: { packs: bins.packs } });
      const [plain, binned] = [0, 1].map(() => new Int32Array(own.length));
      sorter.sortPlain(values, plain, 0);
      sorter.sortBinned(values, bins, bins.features[2], binned, 0);
      const order = inOrder(own);
      const expected = Int32Array.from([...order, ...[...own.keys()].filter((row) => isNaN(own[row]))]);
      for (let index = 0, rank = 0; index < own.length; index++) {
        if (own[order[index]] !== own[order[rank]]) rank = index;
        expected[index] |= (index < order.length ? rank : 0xffff) << 16;
      }
      expect(plain.join()).toBe(expected.join());
      expect(binned.join()).toBe(expected.join());
    };
    await fc.assert(fc.property(fc.oneof(columns(30), columns(5000)), fc.nat(), check), runs(20));
  });

  test("gives the same tree by histograms and by lists", async () => {
    const check = (seed, classes, weighted) => {
      const data = randomData({ seed, rows: 6000, classes, kinds: ["rounded"], weighted, noise: 3 });
      data.x1 = Array.from(columnOf(kind, 6000, seed, 0.1), (value) => (isNaN(value) ? null : value));
      const [binned, listed] = [20, Infinity].map((smallNodeRows) => grow(data, { maxDepth: 7 }, { smallNodeRows }));
      expect(outline(binned)).toBe(outline(listed));
    };
    await fc.assert(fc.property(fc.nat(), fc.constantFrom(0, 2, 5), fc.boolean(), check), runs(5));
  });
});

test("a common value keeps a bin to itself beside rare ones that the sample misses", () => {
  const values = Float64Array.from({ length: 200_000 }, (_, row) => (row === 77 ? 0.25 : row % 2));
  const { features, packs, lows, highs } = binsOf(values);
  const bin = features[0].firstBin + (packs[0].codes[0] >> 8);
  expect([lows[bin], highs[bin]]).toEqual([0, 0]);
});

describe.each(CRITERIA.filter(({ name }) => name !== "error"))("$name", (criterion) => {
  test("no division gains more than its spread allows", async () => {
    const amount =
      criterion.sums === "classes" ? fc.integer({ min: 0, max: 500 }) : fc.integer({ min: -500, max: 500 });
    const children = fc.array(fc.tuple(fc.integer({ min: 1, max: 500 }), amount, amount), {
      minLength: 2,
      maxLength: 4,
    });
    let bounded = 0;
    const check = (parts, slotCount, lambda, classCount) => {
      // Counts cannot lie further below their mean than zero does.
      const centre = criterion.name === "poisson" ? 500 : 0.3;
      const scorer = criterion.scorer({ lambda, classCount, unit: 1, centre });
      const byClass = criterion.sums === "classes";
      const sides = parts.map((part) => (byClass ? part.slice(0, slotCount) : [part[0] - part[1], part[1]]));
      const total = sides[0].map((_, slot) => sides.reduce((sum, side) => sum + side[slot], 0));
      const weightOf = (side) => side.reduce((sum, part) => sum + part);
      const scoreOf = (side) =>
        scorer.score(
          side.reduce((tally, part) => scorer.tally(tally, 0, part), 0),
          weightOf(side),
        );
      const gain = sides.reduce((sum, side) => sum + scoreOf(side), -scoreOf(total));
      let spread = 0;
      for (const side of sides)
        for (let slot = total.length === 2 ? 1 : 0; slot < total.length; slot++)
          spread += (side[slot] - (total[slot] * weightOf(side)) / weightOf(total)) ** 2 / weightOf(side);
      const least = scorer.leastSpread(gain, weightOf(total), total[1], total.length);
      expect(least).toBeLessThanOrEqual(spread * (1 + 1e-9) + 1e-9);
      if (least > spread / 4) bounded++;
    };
    await fc.assert(
      fc.property(children, fc.constantFrom(2, 3), fc.constantFrom(0, 1, 50), fc.constantFrom(0, 2), check),
      runs(500),
    );
    expect(bounded).toBeGreaterThan(100);
  });
});

test("a threshold is the midpoint to six digits, as toPrecision rounds it", async () => {
  const check = (digits, exponent, sign) => {
    const middle = sign * Number(`${digits}e${exponent}`);
    const [low, high] = [middle - Math.abs(middle) / 4, middle + Math.abs(middle) / 4];
    expect(thresholdBetween(low, high)).toBe(Number((low / 2 + high / 2).toPrecision(6)));
  };
  const digits = fc.oneof(
    fc.integer({ min: 1, max: 99_999_999 }),
    fc.constantFrom(1, 9_999_995, 9_999_994, 1_000_005, 999_999_999),
  );
  await fc.assert(fc.property(digits, fc.integer({ min: -30, max: 12 }), fc.constantFrom(1, -1), check), runs(5000));
});

test.each([65_535, 65_536])(
  "%i rows, on either side of the longest list, are cut where their classes change",
  (rows) => {
    const x = Array.from({ length: rows }, (_, row) => (row * 7919) % rows);
    const tree = grow({ x, y: x.map((value) => (value < rows - 1 ? "low" : "top")) }, {}, { smallNodeRows: Infinity });
    expect(tree.nodes.map((node) => node.rows)).toEqual([rows, rows - 1, 1]);
    expect(tree.nodes[0].split.threshold).toBe(rows - 1.5);
  },
);

test.each([32_751, 32_752, 70_000])(
  "a category of %i levels, too many to carry or not, splits as its levels say",
  (levels) => {
    const codes = Array.from({ length: 2 * levels }, (_, row) => (row * 7919) % levels);
    const half = codes.map((_, row) => (row < levels ? "p" : "q"));
    const y = codes.map((code, row) => String(row < levels ? code % 5 > 0 : code % 5 === 1));
    // The fourth lane is the one that could spell a NaN.
    const data = { a: half, b: half, c: half, many: codes.map((code) => `k${code}`), y };
    const tree = grow(data, {}, { cachedCells: 0 });
    expect(tree.nodes.map(({ split }) => split?.column)).toEqual(["a", "many", "many", ...Array(4)]);
    expect(tree.trainingScore).toBe(1);
  },
);
