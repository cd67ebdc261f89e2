import { expect, test } from "vitest";
import { arithmeticToMarkdown } from "../../src/export/markdown-arithmetic";
import { nodeFormula } from "../../src/wording/formulas";
import { ruleOf } from "../../src/model/rule";
import { wordRule } from "../../src/wording/rule";
import { csvOf, engineFor } from "../analysis/fit-text";
import { repeat } from "../tree/tables";

async function markdownOf(data, recipe) {
  const { engine } = await engineFor(csvOf(data));
  const whole = { target: "y", prune: "none", ...recipe };
  const detail = await engine.query(whole, "nodeDetail", { positions: [] });
  return arithmeticToMarkdown(detail, detail, await engine.fit(whole));
}

const childrenOf = ([a, b], [c, d]) => ({
  x: repeat(["l", a + b], ["r", c + d]),
  y: repeat(["p", a], ["q", b], ["p", c], ["q", d]),
});

test.each([
  [[50, 20], [10, 20], "gini", "0.480000", "0.419048", "0.060952"],
  [[50, 20], [10, 20], "entropy", "0.970951", "0.879673", "0.091277"],
  [[300, 100], [100, 300], "entropy", "1.000000", "0.811278", "0.188722"],
  [[200, 400], [200, 0], "entropy", "1.000000", "0.688722", "0.311278"],
  [[200, 400], [200, 0], "error", "0.500000", "0.250000", "0.250000"],
  [[3, 5], [4, 3], "gini", "0.497778", "0.478571", "0.019206"],
  [[3, 5], [4, 3], "entropy", "0.996792", "0.968805", "0.027987"],
  [[3, 2], [5, 5], "gini", "0.497778", "0.493333", "0.004444"],
  [[3, 2], [5, 5], "entropy", "0.996792", "0.990317", "0.006475"],
])(
  "the arithmetic of %j and %j under %s has the worked values",
  async (left, right, criterion, before, after, gain) => {
    const markdown = await markdownOf(childrenOf(left, right), { criterion });
    expect(markdown).toMatch(new RegExp(`\\| Impurity \\|.*\\| ${before} \\|`));
    expect(markdown).toMatch(new RegExp(`\\| Weighted child impurity \\|.*\\| ${after} \\|`));
    expect(markdown).toContain(`| **Gain** | ${before} − ${after} | **${gain}** |`);
  },
);

test("gain ratio shows its split information", async () => {
  const markdown = await markdownOf(childrenOf([50, 20], [10, 20]), { criterion: "gain-ratio" });
  expect(markdown).toContain("| Split information | −70/100·log₂(70/100) − 30/100·log₂(30/100) | 0.881291 |");
  expect(markdown).toContain("| **Gain ratio** | 0.091277 / 0.881291 | **0.103572** |");
});

test("names stay text in Markdown", async () => {
  const markdown = await markdownOf({ "a|b": repeat(["<i>*", 3], ["[z](u)", 3]), y: [..."pppqqq"] }, {});
  expect(markdown).toContain("| a\\|b is \\[z\\](u) |");
  expect(markdown).toContain("| a\\|b is \\[z\\](u) |");
});

const turn = (child, condition) => ({ child, condition: { column: "v", missing: 0, sawMissing: false, ...condition } });

test.each([
  ["All rows", []],
  ["30 < v ≤ 45", [turn(0, { threshold: 60 }), turn(1, { threshold: 30 }), turn(0, { threshold: 45 })]],
  ["v ≤ 3 or missing", [turn(0, { threshold: 5, sawMissing: true }), turn(0, { threshold: 3, sawMissing: true })]],
  ["3 < v ≤ 5", [turn(0, { threshold: 5, sawMissing: true }), turn(1, { threshold: 3, sawMissing: true })]],
  ["v is missing", [turn(0, { threshold: 5, sawMissing: true }), turn(0, { sawMissing: true })]],
  ["v is not missing", [turn(1, { sawMissing: true })]],
  [
    "(v is b or c) and w > 1",
    [
      turn(1, { groups: [["d"], ["a", "b", "c"]] }),
      turn(1, { column: "w", threshold: 1 }),
      turn(1, { groups: [["a"], ["b", "c"]] }),
    ],
  ],
  [
    "day ≤ 1970-01-02 and cost > $5",
    [turn(0, { column: "day", threshold: 86_400_000 }), turn(1, { column: "cost", threshold: 5 })],
  ],
])("a path merges into %s", (worded, path) => {
  const columns = [
    { name: "day", type: "date", format: { calendar: "date" } },
    { name: "cost", type: "number", format: { prefix: "$" } },
  ];
  expect(wordRule(ruleOf(path), columns)).toBe(worded);
});

test("a criterion with no formula of its own does not borrow another's", () => {
  const node = { rows: 8, classCounts: [3, 5] };
  expect(nodeFormula(node, { task: "classification", criterion: "cubic" }, 1)).toBe("cubic(3/8, 5/8)");
});

test("poisson, log, rank and an exposure show their own arithmetic", async () => {
  const x = repeat(["l", 2], ["r", 2]);
  // 2·ln(2/2) + 6·ln(6/2) = 6.59167
  const poisson = await markdownOf({ x, y: [0, 0, 2, 6] }, { criterion: "poisson" });
  expect(poisson).toContain("| Impurity | Σ y·ln(y / 2) / 4 = 6.59167 / 4 | 1.647918 |");
  expect(poisson).toContain("every y is 0");
  // The logarithms are 0, 2, 2 and 4 times ln 10, so their variance is 2·(ln 10)².
  const log = await markdownOf({ x, y: [1, 100, 100, 10_000] }, { criterion: "log" });
  expect(log).toContain("| Typical value | exp(mean of ln y) = exp(4.60517) = 100 |");
  expect(log).toContain("Σ(ln y − ln 100)² / 4 = 42.4152 / 4");
  // The percentiles are 1/8, 3/8, 5/8 and 7/8, so the scores are ±ln 7 and ±ln(5/3), and their mean is that of 0.
  const rank = await markdownOf({ x, y: [-125, -1, 1, 8] }, { criterion: "rank" });
  expect(rank).toMatch(/Typical value \| 0 has these rows' mean score/);
  expect(rank).toContain("Σ(s(y) − s(0))² / 4 = 8.09502 / 4");
  const rate = await markdownOf({ x, years: [1, 3, 2, 10], y: [0, 1, 2, 5] }, { exposure: "years" });
  expect(rate).toContain("Σ y / Σ years = 8 / 16 = 0.5");
});
