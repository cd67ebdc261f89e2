import { range, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { describe, expect, test } from "vitest";
import { judgeStability } from "../../../src/protocol/stability";
import { csvOf, engineFor } from "../fit-text";

const STUMP = { prune: "none", maxDepth: 1 };

async function asker(data) {
  const { engine } = await engineFor(csvOf(data));
  const ask = (name, recipe = {}, request = {}) => engine.query({ target: "y", ...recipe }, name, request);
  return Object.assign(ask, { fit: (recipe = {}) => engine.fit({ target: "y", ...recipe }) });
}

/** Three uniform columns, and a target made from them. */
function seeded(seed, rows, target) {
  const random = randomLcg(seed / 23);
  const [a, b, c] = range(3).map(() => range(rows).map(random));
  return { a, b, c, y: a.map((_, row) => target({ a: a[row], b: b[row], c: c[row] }, random)) };
}

const yesIf = (holds) => (holds ? "yes" : "no");
const noisyStep = ({ a }, random) => yesIf(random() < (a > 0.5 ? 0.9 : 0.1));

describe("scores worked by hand", () => {
  test("of classes", async () => {
    // Side p has 5 no and 1 yes; side q has 1 no and 3 yes.
    const ask = await asker({ side: [..."ppppppqqqq"], y: [..."nnnnnynyyy"].map((each) => yesIf(each === "y")) });
    // Of the 24 pairs of a yes and a no, 15 are in order and 8 are tied.
    const auc = expect.closeTo(19 / 24, 12);
    expect(await ask("scoreReport", STUMP)).toMatchObject({
      heldOut: false,
      report: {
        accuracy: { tree: 0.8, baseline: 0.6 },
        balancedAccuracy: { tree: expect.closeTo((5 / 6 + 3 / 4) / 2, 12), baseline: 0.5 },
        auc,
        confusion: {
          names: ["no", "yes"],
          amounts: [
            [5, 1],
            [1, 3],
          ],
        },
        classes: [
          { name: "no", precision: 5 / 6, recall: 5 / 6, auc },
          { name: "yes", precision: 3 / 4, recall: 3 / 4, auc },
        ],
      },
    });
    const { report } = await ask("scoreReport", { maxDepth: 0 });
    expect(report.classes[1]).toMatchObject({ precision: undefined, recall: 0, auc: 0.5 });
  });

  test.each([0, 1e9])("of numbers, offset by %d", async (offset) => {
    // The leaves predict 2 and 12, and the mean is 7.
    const ask = await asker({ side: [..."ppqq"], y: [1, 3, 9, 15].map((value) => value + offset) });
    const { report } = await ask("scoreReport", { ...STUMP, task: "regression" });
    expect(report).toMatchObject({
      r2: { tree: expect.closeTo(1 - 20 / 120, 6), baseline: expect.closeTo(0, 6) },
      rmse: { tree: Math.sqrt(5), baseline: Math.sqrt(30) },
      mae: { tree: 2, baseline: 5 },
    });
    const points = report.points.map((point) => point.map((value) => value - offset).join(" as "));
    expect(points.sort()).toEqual(["1 as 2", "15 as 12", "3 as 2", "9 as 12"]);
  });

  test("of many classes, whose smallest share a row of the matrix", async () => {
    const y = range(20).flatMap((label) => range(label + 2).map(() => `class ${label + 10}`));
    const { report } = await (
      await asker({ x: y.map((_, row) => row % 2), y })
    )("scoreReport", { prune: "none", maxDepth: 0 });
    expect(report.confusion.names).toEqual(range(16, 30).map((label) => `class ${label}`));
    expect(report.confusion.amounts.map((row) => sum(row))).toEqual([...range(8, 22), 2 + 3 + 4 + 5 + 6 + 7]);
    expect(report.mistakes[0]).toEqual({ actual: "class 28", predicted: "class 29", amount: 20 });
  });
});

test("every size on the slider gives the leaves and the scores that the chart shows", async () => {
  const ask = await asker(seeded(1, 400, noisyStep));
  const { sizes, preferred } = await ask("sizePath");
  expect(sizes[preferred].leaves).toBe(2);
  expect(sizes.length).toBeGreaterThan(5);
  for (const { alpha: ccpAlpha, leaves, validatedScore } of sizes) {
    expect((await ask.fit({ ccpAlpha })).leaves).toBe(leaves);
    expect((await ask("scoreReport", { ccpAlpha })).report.accuracy.tree).toBeCloseTo(validatedScore, 12);
    expect(await ask("sizePath", { ccpAlpha })).toEqual({ sizes, preferred });
  }
});

test("a long path is thinned, and keeps its ends and the chosen size", async () => {
  const ask = await asker(seeded(1, 2500, ({ a }, random) => a + random()));
  const { sizes, preferred } = await ask("sizePath");
  expect(sizes.length).toBeLessThan(85);
  expect([sizes[0].leaves, sizes[preferred].leaves]).toEqual([1, (await ask.fit()).leaves]);
  expect(sizes.at(-1).leaves).toBeGreaterThan(1000);
});

test.each([
  ["steered", { steering: [{ path: [], action: { column: "b", threshold: 0.5, missing: 0, sawMissing: false } }] }],
  ["grown in full", { prune: "none" }],
  ["grown past the tested sizes", { ccpAlpha: 0, minSamplesLeaf: 1 }],
])("a tree that is %s gets training figures only", async (_, recipe) => {
  const ask = await asker(seeded(1, 600, ({ a }, random) => a + random()));
  const { heldOut, report } = await ask("scoreReport", recipe);
  expect(heldOut).toBe(false);
  expect(report.r2.tree).toBeCloseTo((await ask.fit(recipe)).trainingScore, 9);
  expect(await ask("shuffleImportance", recipe)).toBeNull();
});

test("shuffling the only column that matters doubles the baseline's error, and noise is worth nothing", async () => {
  // A perfect tree then errs on half the rows, each with a Brier score of 2. The baseline's is 0.5.
  const exact = await asker(seeded(1, 1000, ({ a }) => yesIf(a > 0.5)));
  expect((await exact("shuffleImportance")).columns).toMatchObject([{ column: "a", rise: expect.closeTo(2, 0.7) }]);

  const noisy = await asker(seeded(1, 1000, noisyStep));
  const overgrown = { ccpAlpha: (await noisy("sizePath")).sizes.at(-1).alpha };
  const [, ...noise] = (await noisy("shuffleImportance", overgrown)).columns;
  expect(noise).toHaveLength(2);
  for (const { rise, error } of noise) expect(Math.abs(rise)).toBeLessThan(3 * error);
  expect((await noisy.fit(overgrown)).columns[1].importance).toBeGreaterThan(0.05);
});

describe("stability", () => {
  const atRoot = async (data) => (await asker(data))("stability", STUMP, { positions: [] });

  test("a clear step always wins, near its true threshold", async () => {
    const data = seeded(1, 400, noisyStep);
    const stability = await atRoot(data);
    expect(stability).toMatchObject({ wins: 100, rivals: [], heldOut: { helped: 100 }, shuffled: { asGood: 0 } });
    for (const cut of Object.values(stability.threshold)) expect(cut).toBeCloseTo(0.5, 1);
    // Gini falls from 0.5 to 2 × 0.9 × 0.1.
    expect(stability.heldOut.gain.median).toBeCloseTo(0.32, 1);
    expect(judgeStability(stability)).toBe("stable");
    expect(await atRoot(data)).toEqual(stability);
  });

  test("the best split of noise is called chance", async () => {
    const found = await Promise.all(
      range(1, 21).map((seed) => atRoot(seeded(seed, 100, (_, random) => yesIf(random() < 0.5)))),
    );
    expect(found.filter((each) => judgeStability(each) === "chance").length).toBeGreaterThanOrEqual(17);
  });

  test("columns that matter alike share the wins", async () => {
    // Every row comes with its rotations, so no column is better than another.
    const { a, b, c, y } = seeded(1, 150, ({ a, b, c }) => yesIf(a + b + c > 1.5));
    const stability = await atRoot({
      a: [...a, ...b, ...c],
      b: [...b, ...c, ...a],
      c: [...c, ...a, ...b],
      y: [...y, ...y, ...y],
    });
    expect(stability.rivals).toHaveLength(2);
    expect(judgeStability(stability)).toBe("contested");
  });

  test("a node is tested on its own rows, and a leaf has nothing to test", async () => {
    const data = seeded(1, 400, ({ a, b }) => yesIf(a > 0.6 && b > 0.3));
    const ask = await asker(data);
    const rows = data.a.filter((value) => value > 0.6).length;
    const { nodes } = await ask.fit();
    const stability = await ask("stability", {}, { positions: [1] });
    expect(stability).toMatchObject({ nodeRows: nodes[2].rows, wins: 100, gain: expect.closeTo(nodes[2].gain, 12) });
    expect(Math.abs(stability.rows - rows)).toBeLessThan(5);
    expect(await ask("stability", {}, { positions: [0] })).toBeNull();
  });

  test("with newton, a node's gradients are still taken at the whole tree's mean", async () => {
    const ask = await asker(seeded(1, 400, ({ a, b }) => yesIf(a > 0.6 && b > 0.3)));
    const recipe = { criterion: "newton", prune: "none" };
    const { nodes } = await ask.fit(recipe);
    expect((await ask("stability", recipe, { positions: [1] })).gain).toBeCloseTo(nodes[2].gain, 9);
  });
});
