import { sum } from "d3-array";
import { columnNamed } from "../wording/tree";
import { formatEstimate } from "../wording/format";
import type { TreeSummary } from "../model/tree";
import type { SplitChart } from "../protocol/picture";
import { classColor, INK, NEUTRAL } from "./palette";
import { textShape, wrap, type Font, type Shape, type TextStyle } from "./shape";

export const CHART_HEIGHT = 50;
const PLOT_HEIGHT = 37;
const TICK: TextStyle = { size: 9, weight: 400, soft: true };
/** A narrower slot has no room for a shortened name. */
const NAMED_SLOT = 26;

/** Beside a spike, the few rows that decide a split would otherwise have no height. */
export const LEAST_BAR_HEIGHT = 2;

const round = (length: number): number => Number(length.toFixed(1));

/** A split's data, from the origin: bars by class or points, with the cut through them. */
export function drawSplitChart(chart: SplitChart, tree: TreeSummary, font: Font, width: number): Shape[] {
  const x = (share: number): number => round(share * width);
  const y = (share: number): number => round((1 - share) * PLOT_HEIGHT);
  const path = (pieces: string[], attrs: Shape["attrs"]): Shape[] =>
    pieces.length > 0 ? [{ tag: "path", attrs: { d: pieces.join(""), fill: "none", stroke: "none", ...attrs } }] : [];
  const { bars = [], points = [], means = [], cuts } = chart;
  const barWidth = round(Math.min(22, width / bars.length - (bars.length > 12 ? 0.5 : 2)));
  const byClass = (tree.classes ?? []).map((): string[] => []);
  bars.forEach((parts, slot) => {
    const left = round(((slot + 0.5) / bars.length) * width - barWidth / 2);
    const lift = Math.max(1, LEAST_BAR_HEIGHT / PLOT_HEIGHT / sum(parts));
    let top = 0;
    parts.forEach((part, label) => {
      if (part > 0) byClass[label].push(`M${left},${y(top)}h${barWidth}V${y((top += lift * part))}H${left}Z`);
    });
  });
  const line = { class: "ink-line", stroke: INK };
  return [
    ...path([`M0,${PLOT_HEIGHT}H${width}`], { stroke: NEUTRAL }),
    ...byClass.flatMap((pieces, label) => path(pieces, { fill: classColor(label) })),
    ...path(
      points.map(([across, up]) => `M${x(across)},${y(up)}h0`),
      { ...line, "stroke-width": 2.2, "stroke-linecap": "round", "stroke-opacity": 0.42 },
    ),
    ...path(
      means.map(([from, to, mean]) => `M${x(from)},${y(mean)}H${x(to)}`),
      { ...line, "stroke-width": 2 },
    ),
    ...path(
      cuts.map((cut) => `M${x(cut)},-1V${PLOT_HEIGHT + 3}`),
      { ...line, "stroke-width": 1.25, "stroke-dasharray": "3 2" },
    ),
    ...drawTicks(chart, tree, font, width),
  ];
}

function drawTicks({ axis }: SplitChart, tree: TreeSummary, font: Font, width: number): Shape[] {
  const tick = (text: string, room: number, x: number, anchor: string): Shape =>
    textShape(wrap(text, font, TICK, room, 1)[0], TICK, { x, y: PLOT_HEIGHT + 10, "text-anchor": anchor });
  const { column, extent, levels } = axis;
  if (levels) {
    const slot = width / levels.length;
    const hasRoom = slot >= NAMED_SLOT || levels.every((level) => font.measure(level, TICK) <= slot - 2);
    if (!hasRoom) return [];
    // In so little room a name reads better by its start, unless names start alike.
    const starts = levels.map((level) => wrap(level, font, TICK, slot - 2, 1, 0)[0]);
    const names = new Set(starts).size === levels.length ? starts : levels;
    return names.map((name, at) => tick(name, slot - 2, (at + 0.5) * slot, "middle"));
  }
  const [low, high] = extent!.map((end) => formatEstimate(end, columnNamed(tree, column)?.format));
  return [tick(low, width / 2, 0, "start"), tick(high, width / 2, width, "end")];
}
