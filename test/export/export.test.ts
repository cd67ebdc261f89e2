import * as fc from "fast-check";
import mermaid from "mermaid";
import { expect, test } from "vitest";
import { toHtml } from "../../src/export/html/page";
import { toMermaid } from "../../src/export/mermaid";
import { classColor } from "../../src/diagram/palette";
import { toSvg } from "../../src/export/svg";
import { toText } from "../../src/export/text";
import { fitText } from "../analysis/fit-text";
import { chain, fan, full, sketchTree } from "./trees";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const textOf = (svg) => svg.replace(/<[^>]*>/g, "").replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]);
const squeezed = (text) => text.replace(/\s/g, "");
const worked = {
  split: { threshold: 4.5, missing: 1, sawMissing: true },
  children: [
    [50, 20],
    [10, 20],
  ],
};

test("text gives each rule with its figures", () => {
  expect(toText(sketchTree(worked)).split("\n").slice(3, 6)).toEqual([
    "All rows  [100 rows, impurity 0.480000, gain 0.060952]",
    "├─ x ≤ 4.5 → A (71.4%)  [70 rows, impurity 0.408163]",
    "└─ x > 4.5 or missing → B (66.7%)  [30 rows, impurity 0.444444]",
  ]);
});

test("text of a very deep tree has every node on a short line", () => {
  const lines = toText(sketchTree(chain(20_000)))
    .trimEnd()
    .split("\n");
  expect(lines).toHaveLength(3 + 40_001);
  expect(lines.filter((line) => line.length > 200)).toEqual([]);
});

test.each([
  ["bushy", full(13), /leaves ?folded/],
  ["deep", chain(5000), /leaves ?folded/],
  ["wide", fan(Array.from({ length: 3000 }, (_, i) => `level ${i}`)), /\d more/],
])("a %s tree is folded to Mermaid's default limits, and says so", async (_, sketch, notice) => {
  const tree = sketchTree(sketch);
  const source = toMermaid(tree, { whole: true });
  expect(source.length).toBeLessThan(50_000);
  expect(source.match(/->/g).length).toBeLessThanOrEqual(500);
  expect(textOf((await mermaid.render("tree", source)).svg)).toMatch(notice);
  expect(textOf(await toSvg(tree))).toMatch(/\+ [\d,]+ leaves|\dmore/);
});

test("users' text stays literal in Mermaid and SVG", async () => {
  const pieces = [
    ..."\"#$%&*:<>\\~@[]`_-+=.|;(){}!'a1 é数",
    "www.",
    "**",
    "<b>",
    "&lt;",
    "#35;",
    "$$",
    "%%",
    "1. ",
    "end",
  ];
  const name = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(name, name, name, async (column, level, label) => {
      const tree = sketchTree(fan([level, "p", "q"], column), [label, "other"]);
      for (const svg of [(await mermaid.render("tree", toMermaid(tree))).svg, await toSvg(tree)])
        for (const text of [`${column}?`, level, label]) expect(squeezed(textOf(svg))).toContain(squeezed(text));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("every format labels a sample", async () => {
  const tree = sketchTree(worked, undefined, { sample: { rows: 100, of: 5000 } });
  for (const output of [toText(tree), (await mermaid.render("tree", toMermaid(tree))).svg, await toSvg(tree)])
    expect(output).toContain("Random sample of 100 of 5,000 rows");
});

test("sixty classes get sixty colours", () => {
  const colors = Array.from({ length: 60 }, (_, index) => classColor(index));
  expect(new Set(colors.filter((color) => /^#[\da-f]{6}$/.test(color))).size).toBe(60);
});

test("a page's Newton scores add up in one table, and impurity stands apart", async () => {
  // Around the mean of 2, each pair has G = ±4 and H = 2, so with λ = 0 it scores 16 / 2 = 8.
  const tree = await fitText("x,y\n1,0\n2,0\n3,4\n4,4", {
    target: "y",
    task: "regression",
    criterion: "newton",
    lambda: 0,
  });
  const [panel] = (await toHtml(tree)).match(/<template id="figures-n0">.*?<\/template>/s);
  const tables = panel.match(/<dl\b.*?<\/dl>/g).map((table) => squeezed(textOf(table)));
  expect(tables[1]).toMatch(/^ScoreG0,H40yesG4,H28[.0]*noG-4,H28[.0]*Children'sscores16Gain16$/);
  expect(tables[2]).toMatch(/^Impurityvariance,notused4/);
});
