import { expect, test } from "vitest";
import { PORTABLE_FONT } from "../../src/diagram/renderer";
import { drawSplitChart } from "../../src/diagram/split-chart";
import { classColor } from "../../src/diagram/palette";

test("a few rows beside a spike still make a bar, and an empty slot makes none", () => {
  const bars = [
    [1, 0],
    [0, 0],
    [0, 0.001],
  ];
  const chart = { bars, cuts: [0.5], axis: { column: "x", levels: ["a", "b", "c"] } };
  const shapes = drawSplitChart(chart, { classes: ["no", "yes"] }, PORTABLE_FONT, 120);
  const heightsOf = (label) =>
    [
      ...shapes.find(({ attrs }) => attrs.fill === classColor(label)).attrs.d.matchAll(/,([\d.]+)h[\d.]+V([\d.]+)/g),
    ].map(([, bottom, top]) => bottom - top);
  expect([heightsOf(0), heightsOf(1)]).toEqual([[37], [2]]);
});
