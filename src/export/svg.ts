import type { Tree } from "../model/tree";
import { wordFacts } from "../wording/tree";
import { Cards } from "../diagram/card";
import { draw } from "../diagram/drawing";
import { layOut } from "../diagram/layout";
import { legendOf, legendTitle } from "../diagram/legend";
import { PAPER } from "../diagram/palette";
import { PORTABLE_FONT as font, renderShapes } from "../diagram/renderer";
import { textShape, wrap, type Picture, type Shape, type TextStyle } from "../diagram/shape";
import { unfold } from "../diagram/unfold";

const MAX_NODES = 255;
const PAGE_SIZE = 48;
const MARGIN = 24;
const TITLE: TextStyle = { size: 17, weight: 700 };
const BODY: TextStyle = { size: 12, weight: 400, soft: true };

/** A picture that stands alone: the editor's diagram on white, under a title and a legend. Large trees are folded. */
export async function toSvg(tree: Tree): Promise<string> {
  const cards = new Cards(tree, font, tree.nodes[0]);
  const layout = layOut(unfold({ nodeAt: (id) => tree.nodes[id], maxNodes: MAX_NODES, pageSize: PAGE_SIZE }), cards);
  const header = drawHeader(tree, layout.width);
  const width = Math.ceil(header.width + 2 * MARGIN);
  const height = Math.ceil(header.height + layout.height + 2 * MARGIN);
  const left = Math.round((header.width - layout.width) / 2);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family='${font.family}'>`,
    `<rect width="${width}" height="${height}" fill="${PAPER}"/>`,
    `<g transform="translate(${MARGIN},${MARGIN})">${renderShapes(header.shapes)}`,
    `<g transform="translate(${left},${header.height})">${(await draw(layout, cards)).replace("<svg ", '<svg overflow="visible" ')}</g>`,
    "</g></svg>\n",
  ].join("\n");
}

function drawHeader(tree: Tree, treeWidth: number): Picture {
  const facts = [...wordFacts(tree, tree.nodes[0]), tree.criterion].join(" · ");
  const width = Math.max(treeWidth, font.measure(facts, BODY));
  const [title] = wrap(legendTitle(tree), font, TITLE, width, 1);
  const shapes: Shape[] = [textShape(title, TITLE, { x: 0, y: 14 }), textShape(facts, BODY, { x: 0, y: 34 })];
  let [x, y] = [0, 56];
  for (const { label, color, opacity } of legendOf(tree)) {
    const [text] = wrap(label, font, BODY, 240, 1);
    const entryWidth = 17 + font.measure(text, BODY);
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + 20];
    const swatch = { x, y: y - 10, width: 11, height: 11, rx: 3, fill: color, "fill-opacity": opacity, stroke: color };
    if (color) shapes.push({ tag: "rect", attrs: swatch });
    shapes.push(textShape(text, BODY, { x: x + 17, y }));
    x += entryWidth + 16;
  }
  return { width, height: y + 22, shapes };
}
