import { wordMark } from "../wording/steering";
import { wordLeaves } from "../wording/tree";
import { SMALL, type Cards } from "./card";
import type { Box, TreeLayout } from "./layout";
import { edgeWidth, INK, NEUTRAL, PAPER, tintOf, tintOpacity } from "./palette";
import { renderChart, type ChartNode } from "./renderer";
import { textShape, type Shape } from "./shape";
import { isFolded, type Shown, type ShownNode } from "./unfold";

const WIDEST_EDGE = 22;
const TAG_HEIGHT = 18;
const STEERING = { steered: "#ffd666", kept: "#dddddd", text: { size: 10, weight: 600 } };

/** The `data-id` of a node in the SVG. The edge to it and that edge's label have `to` before it. */
export function nameOf(shown: Shown): string {
  return shown.kind === "node" ? `n${shown.id}` : `r${shown.parent.id}x${shown.position}`;
}

/** The SVG of a laid-out tree. With `foldable`, open nodes also get a button, of the class `fold`. */
export function draw(layout: TreeLayout, cards: Cards, foldable: boolean = false): Promise<string> {
  const nodes = [...layout.boxes].map(([shown, box]): ChartNode => {
    const label = cards.card(shown, box.height);
    if (shown.kind === "node" && (isFolded(shown) || (foldable && shown.node.split)))
      label.shapes.push(foldTag(shown, box, cards));
    if (shown.kind === "node" && shown.node.forced) label.shapes.push(steeringTag(shown, box, cards));
    return {
      name: nameOf(shown),
      centre: { x: box.x - layout.left, y: box.y + box.height / 2 },
      label,
      style: outlineStyle(shown, cards),
      edge: edgeTo(shown, layout, cards),
    };
  });
  return renderChart({ width: layout.width, height: layout.height, nodes });
}

function outlineStyle(shown: Shown, { tree }: Cards): string {
  if (shown.kind === "rest") return `fill:${NEUTRAL},fill-opacity:0.06,stroke:${NEUTRAL},stroke-dasharray:4 3`;
  const { color, strength } = tintOf(shown.node, tree);
  const border = shown.node.split
    ? `stroke:${NEUTRAL},stroke-opacity:0.7,stroke-width:1`
    : `stroke:${color},stroke-width:2`;
  return `fill:${color},fill-opacity:${tintOpacity(strength)},${border}`;
}

/** Edges start side by side under their parent, so that thick ones do not overlap. */
function edgeTo(shown: Shown, { boxes, left }: TreeLayout, cards: Cards): ChartNode["edge"] {
  const { parent } = shown;
  if (!parent) return undefined;
  const [top] = boxes.keys() as Iterable<ShownNode>;
  const widths = parent.children.map((child) =>
    edgeWidth(child.kind === "node" ? child.node.rows / top.node.rows : 0, WIDEST_EDGE),
  );
  const index = parent.children.indexOf(shown);
  const offset = widths.reduce((sum, width, i) => sum + (Math.sign(index - i) * width) / 2, 0);
  const [from, to] = [boxes.get(parent)!, boxes.get(shown)!];
  const x = to.x - left;
  const label = cards.answer(shown);
  const color = shown.kind === "node" ? tintOf(shown.node, cards.tree).color : NEUTRAL;
  return {
    from: nameOf(parent),
    route: [
      { x: from.x - left + offset, y: from.y + from.height },
      { x, y: to.y - 14 },
      { x, y: to.y },
    ],
    style: `stroke:${color},stroke-opacity:0.5,stroke-width:${widths[index]}`,
    label,
    labelCentre: { x, y: to.y - 9 - (label?.height ?? 0) / 2 },
  };
}

/** The fold button on a card's lower edge. On a folded node it says how much is hidden. */
function foldTag(shown: ShownNode, box: Box, { font }: Cards): Shape {
  const folded = isFolded(shown);
  const text = folded ? `+ ${wordLeaves(shown.node.leaves)}` : "−";
  const width = folded ? font.measure(text, SMALL) + 16 : TAG_HEIGHT + 6;
  const y = box.height - 4;
  const outline = { x: (box.width - width) / 2, y, width, height: TAG_HEIGHT, rx: TAG_HEIGHT / 2 };
  return {
    tag: "g",
    attrs: { class: folded ? "fold closed" : "fold open" },
    children: [
      { tag: "rect", attrs: { ...outline, fill: PAPER, stroke: NEUTRAL } },
      textShape(text, SMALL, { x: box.width / 2, y: y + 13, "text-anchor": "middle" }),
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
