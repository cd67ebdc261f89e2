import type { Tree } from "../model/tree";
import { wordFacts } from "../wording/tree";
import { draw } from "../diagram/drawing";
import { legendOf, legendTitle, type LegendEntry } from "../diagram/legend";
import { PAPER } from "../diagram/palette";
import { PORTABLE_FONT as font, renderShapes } from "../diagram/renderer";
import { textShape, wrap, type Picture, type Shape, type TextStyle } from "../diagram/shape";
import { arrangePicture, SLIDE, wordOmissions, type PictureOptions } from "./picture-view";

const MAX_NODES = 2047;
const MARGIN = 24;
const TITLE: TextStyle = { size: 17, weight: 700 };
const BODY: TextStyle = { size: 12, weight: 400, soft: true };

/** A picture that stands alone: the editor's diagram on white, under a title, a legend and what it leaves out. */
export async function toSvg(tree: Tree, options: PictureOptions = {}): Promise<string> {
  const inner = SLIDE.width - 2 * MARGIN;
  const room = { width: inner, height: SLIDE.height - 2 * MARGIN - drawHeader(tree, inner, [""]).height };
  const { top, cards, layout } = arrangePicture(tree, options, room, MAX_NODES);
  const header = drawHeader(tree, layout.width, wordOmissions(tree, top));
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

function drawHeader(tree: Tree, treeWidth: number, omissions: string[]): Picture {
  const facts = [...wordFacts(tree, tree.nodes[0]), tree.criterion].join(" · ");
  const width = Math.max(treeWidth, font.measure(facts, BODY));
  const [title] = wrap(`Decision tree for ${tree.target}`, font, TITLE, width, 1);
  const shapes: Shape[] = [textShape(title, TITLE, { x: 0, y: 14 }), textShape(facts, BODY, { x: 0, y: 34 })];
  const lines = omissions.length > 0 ? wrap(omissions.join(" · "), font, BODY, width, 3) : [];
  shapes.push(...lines.map((line, at) => textShape(line, BODY, { x: 0, y: 51 + 17 * at })));
  let [x, y] = [0, 56 + 17 * lines.length];
  const entries: LegendEntry[] = [{ label: legendTitle(tree) }, ...legendOf(tree, tree.nodes[0])];
  for (const { label, color, opacity } of entries) {
    const [text] = wrap(label, font, BODY, 240, 1);
    const indent = color ? 17 : 0;
    const entryWidth = indent + font.measure(text, BODY);
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + 20];
    const swatch = { x, y: y - 10, width: 11, height: 11, rx: 3, fill: color, "fill-opacity": opacity, stroke: color };
    if (color) shapes.push({ tag: "rect", attrs: swatch });
    shapes.push(textShape(text, BODY, { x: x + indent, y }));
    x += entryWidth + 16;
  }
  return { width, height: y + 22, shapes };
}
