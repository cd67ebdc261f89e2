import type { Direction } from "../protocol/picture";
import { drawnSize } from "../wording/node";
import { wordMark } from "../wording/steering";
import type { Cards } from "./card";
import { TAG_HEIGHT, TAG_OVERLAP, type Box, type TreeLayout } from "./layout";
import { edgeColor, edgeWidth, INK, NEUTRAL, PAPER } from "./palette";
import { renderChart, type ChartEdge, type ChartNode } from "./renderer";
import { textShape, type Shape, type Size } from "./shape";
import { isFolded, type Shown, type ShownNode } from "./unfold";

const WIDEST_EDGE: Record<Direction, number> = { down: 22, right: 14 };
/** A thinner edge needs a stronger colour to be seen. */
const THIN_EDGE = 2.5;
const OPEN_TINT = 0.3;
const STEERING = { steered: "#ffd666", kept: "#dddddd", text: { size: 10, weight: 600 } };

/** The `data-id` of a node in the SVG. The edge to it and that edge's label have `to` before it. */
export function nameOf(shown: Shown): string {
  return shown.kind === "node" ? `n${shown.id}` : `r${shown.parent.id}x${shown.position}`;
}

/** The SVG of a laid-out tree. With `foldable`, open nodes also get a button, of the class `fold`. */
export function draw(layout: TreeLayout, cards: Cards, foldable: boolean = false): Promise<string> {
  const nodes = [...layout.boxes].map(([shown, box]): ChartNode => {
    const label = cards.card(shown, box);
    if (shown.kind === "node" && (isFolded(shown) || (foldable && shown.node.split)))
      label.shapes.push(foldTag(shown, box, cards));
    if (shown.kind === "node" && shown.node.forced) label.shapes.push(steeringTag(shown, box, cards));
    return {
      name: nameOf(shown),
      centre: { x: box.x - layout.left, y: box.y - layout.top + box.height / 2 },
      label,
      style: outlineStyle(shown, cards),
      edge: edgeTo(shown, layout, cards),
    };
  });
  return renderChart({ width: layout.width, height: layout.height, direction: layout.direction, nodes });
}

function outlineStyle(shown: Shown, { shading }: Cards): string {
  if (shown.kind === "rest") return `fill:${NEUTRAL},fill-opacity:0.06,stroke:${NEUTRAL},stroke-dasharray:4 3`;
  const { color, opacity } = shading.ofNode(shown.node);
  // Colour is kept for the ends of the branches, where the eye should go.
  const share = shown.children.length > 0 ? OPEN_TINT : 1;
  const border = shown.node.split
    ? `stroke:${NEUTRAL},stroke-opacity:0.7,stroke-width:1`
    : `stroke:${color},stroke-width:1.5`;
  return `fill:${color},fill-opacity:${(share * opacity).toFixed(3)},${border}`;
}

/** Edges start side by side at their parent, so that thick ones do not overlap. */
function edgeTo(shown: Shown, layout: TreeLayout, cards: Cards): ChartEdge | undefined {
  const { parent } = shown;
  if (!parent) return undefined;
  const { boxes, direction } = layout;
  const [top] = boxes.keys() as Iterable<ShownNode>;
  const widths = parent.children.map((child) =>
    edgeWidth(child.kind === "node" ? drawnSize(child.node) / drawnSize(top.node) : 0, WIDEST_EDGE[direction]),
  );
  const index = parent.children.indexOf(shown);
  const offset = widths.reduce((sum, width, i) => sum + (Math.sign(index - i) * width) / 2, 0);
  const [from, to] = [parent, shown].map((end) => {
    const box = boxes.get(end)!;
    return { ...box, x: box.x - layout.left, y: box.y - layout.top };
  });
  const label = cards.answer(shown);
  const size = label ?? { width: 0, height: 0 };
  // Two edges part, and leave room for a label on the outer side of each.
  const aside = widths.length === 2 ? (index - 0.5) * (widths[index] + size.height) : 0;
  const color = shown.kind === "node" ? edgeColor(cards.shading.ofNode(shown.node)) : NEUTRAL;
  return {
    from: nameOf(parent),
    style: `stroke:${color},stroke-opacity:${widths[index] < THIN_EDGE ? 0.8 : 0.5},stroke-width:${widths[index]}`,
    label,
    ...(direction === "down" ? routeDown(from, to, offset, size) : routeRight(from, to, offset, size, aside)),
  };
}

type Route = Pick<ChartEdge, "route" | "labelCentre" | "isLabelBare">;

function routeDown(from: Box, { x, y }: Box, offset: number, label: Size): Route {
  return {
    route: [
      { x: from.x + offset, y: from.y + from.height },
      { x, y: y - 14 },
      { x, y },
    ],
    labelCentre: { x, y: y - 5 - label.height / 2 },
  };
}

/** @param aside How far below the edge its label is. At 0 it is on the edge. */
function routeRight(from: Box, to: Box, offset: number, label: Size, aside: number): Route {
  const [x, y] = [to.x - to.width / 2, to.y + to.height / 2];
  return {
    route: [
      { x: from.x + from.width / 2, y: from.y + from.height / 2 + offset },
      // Among many, a curve ends under its own label, so that it crosses no other.
      { x: x - (aside ? 1 : Math.max(4, label.width - 14)), y },
      { x, y },
    ],
    labelCentre: { x: x - 2 - label.width / 2, y: y + aside },
    isLabelBare: aside !== 0,
  };
}

/** The fold button, where a card's edges start. On a folded node it says how much is hidden. */
function foldTag(shown: ShownNode, box: Box, cards: Cards): Shape {
  const folded = isFolded(shown);
  const width = folded ? cards.foldWidth(shown) : TAG_HEIGHT + 2;
  const [x, y] =
    cards.direction === "down"
      ? [(box.width - width) / 2, box.height - TAG_OVERLAP]
      : [box.width - TAG_OVERLAP, (box.height - TAG_HEIGHT) / 2];
  const lettering = { x: x + width / 2, y: y + 12.8, "text-anchor": "middle" };
  return {
    tag: "g",
    attrs: { class: folded ? "fold closed" : "fold open" },
    children: [
      { tag: "rect", attrs: { x, y, width, height: TAG_HEIGHT, rx: TAG_HEIGHT / 2, fill: PAPER, stroke: NEUTRAL } },
      textShape(folded ? cards.foldText(shown) : "−", cards.metrics.small, lettering),
    ],
  };
}

/** A badge on a card's upper right corner, in the same colours in every theme. */
function steeringTag({ node }: ShownNode, box: Box, { font }: Cards): Shape {
  const text = wordMark(node)!;
  const width = font.measure(text, STEERING.text) + 10;
  const x = box.width + 4 - width;
  const { size, weight } = STEERING.text;
  const lettering = { fill: INK, "font-size": size, "font-weight": String(weight), "text-anchor": "middle" };
  return {
    tag: "g",
    attrs: { class: "steering" },
    children: [
      { tag: "rect", attrs: { x, y: -8, width, height: 14, rx: 7, fill: STEERING[text] } },
      { tag: "text", attrs: { x: x + width / 2, y: 2.5, ...lettering }, children: [text] },
    ],
  };
}
