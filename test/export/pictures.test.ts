import mermaid from "mermaid";
import { expect, test } from "vitest";
import { toMermaid } from "../../src/export/mermaid";
import { toSvg } from "../../src/export/svg";
import { csvOf, fitText } from "../analysis/fit-text";
import { chain, fan, full, sketchTree } from "./trees";

const textOf = (svg) => svg.replace(/<[^>]*>/g, "");
const idsOf = (svg) => [...svg.matchAll(/data-id="n(\d+)"/g)].map(([, id]) => Number(id));
const mermaidIds = (source) => [...source.matchAll(/^ {2}n(\d+)[[(]/gm)].map(([, id]) => Number(id));

test.each([
  ["bushy", full(10)],
  ["deep", chain(300)],
  ["wide", fan(Array.from({ length: 300 }, (_, i) => `level ${i}`))],
])("a %s tree fits a slide with no text under 12 pixels, and says what it hid", async (_, sketch) => {
  const tree = sketchTree(sketch);
  const svg = await toSvg(tree);
  const [width, height] = /width="(\d+)" height="(\d+)"/.exec(svg).slice(1).map(Number);
  const sizes = [...svg.matchAll(/<(?:text|tspan) [^>]*font-size="([\d.]+)"/g)].map(([, size]) => Number(size));
  expect(Math.min(...sizes) * Math.min(1920 / width, 1080 / height)).toBeGreaterThanOrEqual(12);
  const drawn = idsOf(svg).filter((id) => !tree.nodes[id].split).length;
  const [hidden, all] = [tree.leaves - drawn, tree.leaves].map((count) => count.toLocaleString("en-US"));
  expect(textOf(svg)).toContain(drawn > 0 ? `${hidden} of ${all} leaves folded` : `All ${all} leaves folded`);
});

test("the whole tree is a choice", async () => {
  const tree = sketchTree(full(7));
  const svg = await toSvg(tree, { whole: true });
  expect([idsOf(svg).length, mermaidIds(toMermaid(tree, { whole: true })).length]).toEqual([255, 255]);
  expect(textOf(svg)).not.toContain("folded");
});

test("a tree grows down unless growing right shows more", () => {
  const directionOf = (sketch, options?) => /flowchart (..)/.exec(toMermaid(sketchTree(sketch), options))[1];
  expect([directionOf(full(2)), directionOf(full(4)), directionOf(full(4), { direction: "down" })]).toEqual([
    "TD",
    "LR",
    "TD",
  ]);
});

test("a picture as shown has the screen's subtree, folds and direction, and says where it is", async () => {
  const tree = sketchTree(full(4));
  const shown = {
    direction: "right",
    top: { id: 2, place: "1." },
    opened: ["1.", "1.0."],
    pages: {},
    pageSize: 8,
    drawn: 5,
  } as const;
  const [svg, source] = [await toSvg(tree, { shown } as never), toMermaid(tree, { shown } as never)];
  expect([idsOf(svg), mermaidIds(source)]).toEqual([
    [2, 5, 6, 11, 12],
    [2, 5, 6, 11, 12],
  ]);
  expect(textOf(svg)).toContain("Where x &gt; 1 · All 8 leaves folded");
  expect(source).toContain("flowchart LR");
});

test.each(["churned", 'a: "b" #1', "%%{init: {}}%%", "<b x='1'>", "line\n---\nbreak", "back\\slash"])(
  "Mermaid's title names the target %j",
  async (target) => {
    const { svg } = await mermaid.render("tree", toMermaid(sketchTree(full(1), undefined, { target })));
    const entities = { lt: "<", gt: ">", quot: '"', "#39": "'" };
    const text = textOf(svg)
      .replace(/&(#?\w+);/g, (_, name) => entities[name])
      .replaceAll("\u200b", "");
    expect(text).toContain(`Decision tree for ${target.replaceAll("\n", "↵")}`);
  },
);

test("a 0/1 target is named on the cards", async () => {
  const tree = await fitText(csvOf({ x: [1, 2, 3, 4, 5], Survived: [0, 0, 0, 1, 1] }), {
    target: "Survived",
    prune: "none",
  });
  const text = textOf(await toSvg(tree));
  for (const words of ["40% Survived", "Survived = 0", "Survived = 1"]) expect(text).toContain(words);
});

test("long class names that differ at the end still differ", async () => {
  const names = ["north", "south"].map((end) => `${"A customer who left for a rival ".repeat(20)}in the ${end}`);
  const text = textOf(await toSvg(sketchTree(fan(["p", "q"]), names)));
  // Once in the legend, and once on a leaf.
  expect([text.match(/north/g).length, text.match(/south/g).length]).toEqual([2, 2]);
});
