import { sum } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { overviewOf } from "../../../src/analysis/plots/overview";
import { chain, full, sketchTree } from "../../export/trees";
import { csvOf, engineFor } from "../fit-text";

const x = [1, 2, 3, 4, 5, 6, 7, 8];

async function open(data, options = {}) {
  const { engine } = await engineFor(csvOf(data));
  const recipe = { target: "y", prune: "none", ...options };
  return { tree: await engine.fit(recipe), ask: (name, request) => engine.query(recipe, name, request) };
}

test("a card's chart has each value's classes, with the cut between the values that it parts", async () => {
  const { ask } = await open({ x, y: [..."AABABBBB"] });
  const charts = await ask("splitCharts", { ids: [0, 1, 2] });
  const classesOf = ({ bars }) => bars.map(([a]) => (a > 0 ? "A" : "B")).join("");
  expect([classesOf(charts[0]), charts[0].cuts, charts[0].axis.extent]).toEqual(["AABABBBB", [4 / 8], [1, 8]]);
  expect([classesOf(charts[1]), charts[1].cuts, charts[1].axis.extent]).toEqual(["AABA", [2 / 4], [1, 4]]);
  expect(charts[2]).toBeUndefined();
});

test("a regression card has the rows and each branch's mean", async () => {
  const { ask } = await open({ x, y: [-6, -4, -2, 0, 3, 5, 7, 9] }, { task: "regression" });
  const { 0: chart } = await ask("splitCharts", { ids: [0] });
  // Means of −3 and 6 on an axis from −6 to 9.
  expect(chart.means).toEqual([
    [0, 0.5, 0.2],
    [0.5, 1, 0.8],
  ]);
  expect([chart.points.length, chart.points[0], chart.points[7]]).toEqual([8, [0, 0], [1, 1]]);
});

test("a card's categories stand by branch, and leave out missing values", async () => {
  const { ask } = await open({ c: [..."pqrpqr", null], y: [..."ABAABAA"] });
  const { 0: chart } = await ask("splitCharts", { ids: [0] });
  expect(chart).toEqual({
    axis: { column: "c", levels: ["q", "p", "r"] },
    bars: [
      [0, 1],
      [1, 0],
      [1, 0],
    ],
    cuts: [1 / 3],
  });
});

test("in a tree that is right about every row, each point lies in one region, of its own class", async () => {
  const random = randomLcg(1);
  const rows = Array.from({ length: 300 }, () => [
    Math.floor(random() * 40),
    "pqrst"[Math.floor(random() * 5)],
    random(),
  ]);
  const { tree, ask } = await open({
    noise: rows.map((row) => row[2]),
    a: rows.map(([a]) => a),
    c: rows.map(([, c]) => c),
    y: rows.map(([a, c]) => (a > 30 ? "C" : a > 12 === "pr".includes(c) ? "A" : "B")),
  });
  const scatter = await ask("scatter", { positions: [] });
  expect([scatter.x.column, scatter.y.column].toSorted()).toEqual(["a", "c"]);
  expect(scatter.points).toHaveLength(300);
  const holds = (stretches, at) => stretches.some(([from, to]) => from <= at && at <= to);
  for (const [across, up, label] of scatter.points) {
    const regions = scatter.regions.filter(({ xs, ys }) => holds(xs, across) && holds(ys, up));
    expect(regions.map(({ prediction }) => prediction)).toEqual([tree.classes[label]]);
  }
});

test("rows that share one of a few numbers are spread about it, on their own side of the cut", async () => {
  const grade = Array.from({ length: 91 }, (_, row) => (row === 90 ? null : 1 + (row % 3)));
  const { ask } = await open({ grade, z: grade.map((_, row) => row % 7), y: grade.map((at) => (at > 1 ? "B" : "A")) });
  const { x: axis, points } = await ask("scatter", { positions: [], x: "grade", y: "z" });
  expect([axis.extent, points.length]).toEqual([[0.5, 3.5], 90]);
  expect(new Set(points.map(([across]) => across)).size).toBeGreaterThan(80);
  expect(points.filter(([across, , label]) => across < 1 / 3 !== (label === 0))).toEqual([]);
});

test("a plot counts the rows that it cannot place, and needs two columns", async () => {
  const y = [..."AABABBBB"];
  const { ask } = await open({ x, z: [null, null, 1, 1, 2, 2, 1, 2], y });
  const { points, unplaced } = await ask("scatter", { positions: [], x: "x", y: "z" });
  expect([points.length, unplaced]).toEqual([6, 0.25]);
  expect(await (await open({ x, y })).ask("scatter", { positions: [] })).toBeNull();
});

test.each([
  ["small", full(4), 31],
  ["bushy", full(13), 2999],
  ["deep", chain(5000), 2999],
])("the overview of a %s tree covers every row once, in cells as wide as their rows", (_, sketch, count) => {
  const tree = sketchTree(sketch);
  const cells = overviewOf(tree);
  expect(cells).toHaveLength(count);
  for (const { id, share } of cells) expect(share).toBeCloseTo(tree.nodes[id].rows / tree.nodes[0].rows, 9);
  const ends = cells.filter(({ isEnd }) => isEnd).toSorted((a, b) => a.start - b.start);
  ends.slice(1).forEach(({ start }, at) => expect(start).toBeCloseTo(ends[at].start + ends[at].share, 9));
  expect(sum(ends, ({ share }) => share)).toBeCloseTo(1, 9);
});
