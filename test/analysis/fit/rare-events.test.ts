import { readFileSync } from "node:fs";
import { mean, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { gainsCurve } from "../../../src/analysis/score/gains";
import { measureFit } from "../../../src/analysis/score/measure";
import { classShares } from "../../../src/model/tree";
import { runNow } from "../../../src/runtime/steps";
import { wordFacts, wordOutcome } from "../../../src/wording/tree";
import { METRICS } from "../../bench/quality/metrics";
import { incidents } from "../../bench/quality/simulate";
import { repeat } from "../../tree/tables";
import { csvOf, engineFor, fitText } from "../fit-text";
import { columnsOf, fit, leavesOf } from "./targets";

const SHARED = process.env.SPLITLENS_SHARED_DATA;
const rare = columnsOf(incidents(1, 2500, ({ a, b }) => a - b - 3.8));
const rate = mean(rare.y, (label) => Number(label === "yes"));
/** The rate of yes is 10% where x is l, and 40% where it is r. */
const twoLeaves = { x: repeat(["l", 10], ["r", 10]), y: repeat(["no", 9], ["yes", 5], ["no", 6]) };
const labelsOf = (recipe) => fit(twoLeaves, recipe).tree.nodes.map((node) => node.prediction);

describe("the event", () => {
  test.each([
    [["No", 74], ["Yes", 26], "Yes"],
    [["No", 30], ["Yes", 70], "Yes"],
    [["No", 5], ["Yes", 95], "No"],
    [["left", 40], ["stayed", 60], "left"],
  ])("of %j and %j is %s", (first, second, event) => {
    const y = repeat(first, second);
    expect(fit({ x: y.map((_, row) => row % 3), y }, { prune: "none" }).tree.event).toBe(event);
  });

  test("is the class whose rate is shown, and can be named", () => {
    const outcomeOf = ({ tree }) => wordOutcome(tree.nodes[0], tree);
    expect(outcomeOf(fit(twoLeaves))).toBe("no (yes 25%)");
    expect(outcomeOf(fit(twoLeaves, { event: "NO" }))).toBe("no (75%)");
    expect(() => fit(twoLeaves, { event: "maybe" })).toThrow('y has no class "maybe". Choose "no" or "yes".');
  });
});

describe("a rare event", () => {
  test("gets entropy, a size by AUC and that headline, and says so", () => {
    const { tree, sizing } = fit(rare);
    expect(tree).toMatchObject({ criterion: "entropy", validation: { shape: "rare-event" } });
    expect(tree.notes.map(({ kind }) => kind)).toContain("criterion");
    expect(tree.validation.auc).toBeGreaterThan(0.72);
    expect(tree.validation.baseline).toBeCloseTo(1 - rate, 12);
    expect(sizing.validation.sizes[sizing.size].auc.validated).toBeCloseTo(tree.validation.auc, 12);
    expect(wordFacts(tree, tree.nodes[0]).at(-1)).toMatch(/^validated AUC 0\.\d+ \(top tenth holds \d+% of yes\)$/);
  });

  test("a named criterion is obeyed, even Gini, and an unpruned tree is plain CART", async () => {
    const { engine } = await engineFor(csvOf(rare));
    const criteria = [];
    for (const recipe of [{}, { criterion: "gini" }, { prune: "none" }])
      criteria.push((await engine.fit({ target: "y", ...recipe })).criterion);
    expect(criteria).toEqual(["entropy", "gini", "gini"]);
  });

  test("every size's AUC is that of its own predictions", () => {
    const data = columnsOf(incidents(2, 300, ({ a }) => 1.5 * a - 2.8));
    const recipe = { minSamplesLeaf: 1 };
    const { sizes } = fit(data, recipe).sizing.validation;
    expect(sizes.length).toBeGreaterThan(5);
    for (const { alpha, auc } of sizes) {
      const { tree } = fit(data, { ...recipe, ccpAlpha: alpha });
      const shares = leavesOf(tree, data).map((leaf) => classShares(leaf)[1]);
      expect(auc.training).toBeCloseTo(METRICS.auc.score(data.y, shares, "yes"), 12);
      expect(auc.validated).toBeCloseTo(tree.validation.auc, 12);
    }
  });

  test("noise seldom grows a tree", () => {
    const trees = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => fit(columnsOf(incidents(seed, 600, () => -2.8))).tree);
    expect(trees.filter(({ leaves }) => leaves > 1).length).toBeLessThanOrEqual(1);
  });

  test.skipIf(!SHARED).each([undefined, "balanced"])("mammography, with class weight %s", async (classWeight) => {
    const text = readFileSync(`${SHARED}/hard/mammography.csv`, "utf8");
    const { validation } = await fitText(text, { target: "column 7", classWeight });
    expect(validation.auc).toBeGreaterThan(0.895);
    expect(validation.baseline).toBeCloseTo(10_923 / 11_183, 9);
  });
});

test.each([
  [10, "gini"],
  [11, "entropy"],
])("%i classes are split by %s, and judged by accuracy", (count, criterion) => {
  const x = range(20 * count).map((row) => (row * 7) % count);
  const data = { x, y: x.map((label) => `class ${label}`) };
  expect(fit(data).tree).toMatchObject({ criterion, leaves: count, validation: { score: 1 } });
  expect(fit(data, { prune: "none" }).tree.criterion).toBe("gini");
});

test("the gains curve takes tied rows in equal parts", () => {
  const curve = gainsCurve([
    [
      { share: 0.1, inside: 4, outside: 76 },
      { share: 0.5, inside: 6, outside: 4 },
      { share: 0.5, inside: 10, outside: 0 },
    ],
  ]);
  expect([0, 10, 20, 60, 100].map((step) => curve[step][1])).toEqual(
    [0, 0.4, 0.8, 0.9, 1].map((share) => expect.closeTo(share, 12)),
  );
});

describe("costs", () => {
  test("move labels at the rate where they break even, and no split", () => {
    expect(labelsOf({ cost: [{ class: "yes", cost: 1.4 }] })).toEqual(["no", "no", "no"]);
    expect(labelsOf({ cost: [{ class: "yes", cost: 1.6 }] })).toEqual(["no", "no", "yes"]);
    expect(labelsOf({ cost: [{ class: "yes", cost: 10 }] })).toEqual(["yes", "yes", "yes"]);
    const splitsOf = (recipe) => fit(rare, recipe).tree.nodes.map(({ split }) => split);
    expect(splitsOf({ cost: [{ class: "yes", cost: 20 }] })).toEqual(splitsOf({}));
  });

  test("are scored beside the cheapest single guess", () => {
    const fitted = fit(twoLeaves, { cost: [{ class: "yes", cost: 4 }] });
    // One yes is missed at 4 and six no at 1. Always guessing yes would miss fifteen no.
    expect(runNow(measureFit(fitted))).toMatchObject({
      cost: { tree: 10 / 20, baseline: 15 / 20 },
      accuracy: { tree: 13 / 20, baseline: 15 / 20 },
    });
    expect(fitted.tree.trainingScore).toBe(13 / 20);
  });
});

test.each([false, true])("balanced classes keep the figures of real rows (weighted: %s)", (isWeighted) => {
  const w = rare.y.map((_, row) => (isWeighted ? 1 + (row % 3) : 1));
  const fitted = fit({ ...rare, w }, { classWeight: "balanced", ...(isWeighted && { weight: "w" }) });
  const { tree } = fitted;
  const leaves = leavesOf(tree, rare);
  const average = (value) => mean(w, (weight, row) => weight * value(row)) / mean(w);
  const realRate = average((row) => Number(rare.y[row] === "yes"));
  expect(average((row) => classShares(leaves[row])[1])).toBeCloseTo(realRate, 12);
  expect(tree.trainingScore).toBeCloseTo(
    average((row) => Number(leaves[row].prediction === rare.y[row])),
    12,
  );
  expect(tree.nodes[0]).toMatchObject({ prediction: "no", impurity: expect.closeTo(1, 12) });
  expect(tree.validation).toMatchObject({ baseline: expect.closeTo(1 - realRate, 12), verdict: "better-odds" });
  expect(tree.validation.score).toBeLessThan(0.9);
  expect(runNow(measureFit(fitted)).accuracy.tree).toBeCloseTo(tree.validation.score, 12);
});
