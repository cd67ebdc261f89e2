import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { csvOf } from "../fit-text";
import { repeat } from "../../tree/tables";
import { compareText } from "./compare-text";

const EIGHT = { x: [1, 2, 3, 4, 5, 6, 7, 8], y: [..."AABABBBB"] };
const LEVELS = { kind: [..."aaaabbbbcccc"], y: [..."AAAAAAABBBBB"] };
const reasonFor = async (data, panes, recipe = {}) =>
  (await compareText(csvOf(data), { target: "y", prune: "none", ...recipe }, panes)).decisions[0].reason;

test.each([
  [EIGHT, { maxDepth: 1 }, "Gini (depth 1) stops here, at the depth limit of 1; Gini goes on to split on “x ≤ 2.5”."],
  [EIGHT, { maxLeaves: 2 }, "Gini (2 leaves) stops here, to stay within 2 leaves"],
  [EIGHT, { minSamplesLeaf: 3 }, "no split on offer leaves every child 3 rows"],
  [{ ...EIGHT, y: [..."ABBBBBBB"] }, { minSamplesLeaf: 2 }, "needs 2 rows in each child, which rules out “x ≤ 1.5”"],
  [
    { ...EIGHT, y: [..."AAABBBBB"] },
    { maxBins: 2 },
    "Gini (2 bins) can cut only at bin edges, which rules out “x ≤ 3.5”",
  ],
  [LEVELS, { multiway: true }, "Gini can only split in two, which rules out “kind, 3 ways”"],
])("an option that causes a fork is named: %#", async (data, pane, reason) => {
  expect(await reasonFor(data, [{}, pane])).toContain(reason);
});

test("λ is blamed when the order would be the other way without it", async () => {
  // Around the mean of 4.5, x ≤ 7.5 has G = 11.5 and x ≤ 4.5 has G = 16. They score 151 and 128, or with λ = 10, 20 and 37.
  const data = { x: EIGHT.x, y: [0.5, 0.5, 0.5, 0.5, 6, 6, 6, 16] };
  const panes = [{}, { criterion: "newton", lambda: 10 }];
  const { decisions } = await compareText(csvOf(data), { target: "y", maxDepth: 1 }, panes);
  const expected = [
    [11.5 ** 2 * (1 + 1 / 7), 11.5 ** 2 * (1 / 11 + 1 / 17)],
    [128, 512 / 14],
  ];
  decisions[0].choices.forEach(({ marks }, choice) => {
    expect(marks[0].gain * 8).toBeCloseTo(expected[choice][0], 9);
    expect(marks[1].gain).toBeCloseTo(expected[choice][1], 9);
  });
  expect(decisions[0].reason).toContain("ranks “x ≤ 7.5” lower only because of the penalty λ = 10");
});

test("gain ratio's average-gain rule is named when the higher ratio loses to it", async () => {
  // `rare` gains 0.108 with ratio 0.230, and `even` gains 0.189 with ratio 0.189. Error counts 16 and 10 mistakes.
  const data = {
    even: repeat(["p", 15], ["q", 5], ["p", 5], ["q", 15]),
    rare: repeat(["r", 4], ["s", 36]),
    y: repeat(["A", 20], ["B", 20]),
  };
  const split = { column: "rare", groups: [["r"], ["s"]], missing: 1, sawMissing: false, unseen: 1 };
  const recipe = { target: "y", prune: "none", steering: [{ path: [], action: split }] };
  const [{ reason, choices }] = (await compareText(csvOf(data), recipe, [{}, { criterion: "gain-ratio" }])).decisions;
  expect(reason).toBe(
    "Gini (your splits) follows your choice of “rare is r”; Gain ratio passes over “rare is r”, whose gain is below the columns' average.",
  );
  expect(choices.map(({ marks }) => [marks[1].ratio.toFixed(3), marks[1].rank])).toEqual([
    ["0.230", 2],
    ["0.189", 1],
  ]);
});

test("pruning is named, and validated scores are set against noise", async () => {
  const text = readFileSync("media/samples/churn.csv", "utf8");
  const compare = (panes) => compareText(text, { target: "churned" }, panes);
  const unpruned = await compare([{}, { prune: "none", maxDepth: 5 }]);
  expect(unpruned.decisions[0].reason).toMatch(/^Gini stops here, as pruning cut off the splits below/);
  expect(unpruned.findings.join()).not.toContain("noise");
  expect((await compare([{}, { criterion: "entropy" }, { maxDepth: 0 }])).findings.slice(-2)).toEqual([
    expect.stringMatching(/beats Gini \(depth 0\) in validated accuracy by more than noise/),
    "The difference in validated accuracy between Gini and Entropy is within noise.",
  ]);
});

test("error says that a split gains nothing when both branches keep the majority", async () => {
  // a parts 80 p from 60 p and 50 q. b picks out 4 q, which Gini values less.
  const data = { a: repeat([0, 80], [1, 110]), b: repeat([0, 186], [1, 4]), y: repeat(["p", 140], ["q", 50]) };
  const { decisions } = await compareText(csvOf(data), { target: "y", prune: "none", maxDepth: 1 }, [
    {},
    { criterion: "error" },
  ]);
  expect(decisions[0].reason).toMatch(
    /^Error gives “a ≤ 0.5” no gain, as both branches keep the same majority, and takes “b/,
  );
});

test("among three trees, a tie names its two splits", async () => {
  // Error scores a and b alike, and Gini prefers b. The third tree's limit leaves it only c.
  const data = {
    a: repeat([0, 300], [1, 100], [0, 100], [1, 300], [1, 100]),
    b: repeat([0, 200], [1, 200], [0, 400], [0, 100]),
    c: repeat([0, 250], [1, 150], [0, 200], [1, 300]),
    y: repeat(["p", 400], ["q", 500]),
  };
  const panes = [{ criterion: "error" }, {}, { criterion: "entropy", minSamplesLeaf: 450 }];
  const { decisions } = await compareText(csvOf(data), { target: "y", prune: "none", maxDepth: 1 }, panes);
  expect(decisions[0].reason).toMatch(/^Error ties “a ≤ 0.5” with “b ≤ 0.5” and takes the earlier column/);
});
