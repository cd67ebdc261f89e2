import { hierarchy, tree } from "d3-hierarchy";
import type { Cards } from "./card";
import type { Size } from "./shape";
import type { Shown, ShownNode } from "./unfold";

export const NODE_GAP = 12;
const LEVEL_GAP = 70;
/** Room under the last level for the tags of folded nodes. */
const FOOT = 20;

/** `x` is the centre and `y` the top. The top node is at (0, 0), so a view means the same in any tree. */
export interface Box extends Size {
  x: number;
  y: number;
}

export interface TreeLayout extends Size {
  /** The `x` of the drawing's left edge. */
  left: number;
  /** Parents before children, left to right. */
  boxes: Map<Shown, Box>;
}

/** A tidy tree: children in order, parents centred over them, and each level on one line. */
export function layOut(top: ShownNode, cards: Cards): TreeLayout {
  const tidy = tree<Shown>()
    .nodeSize([1, 1])
    .separation(
      (a, b) => (cards.widthOf(a.data) + cards.widthOf(b.data)) / 2 + (a.parent === b.parent ? 1 : 1.5) * NODE_GAP,
    );
  const nodes = tidy(hierarchy<Shown>(top)).descendants();

  const heights: number[] = [];
  for (const { data, depth } of nodes) heights[depth] = Math.max(heights[depth] ?? 0, cards.heightOf(data));
  const tops = [0];
  for (const height of heights) tops.push(tops.at(-1)! + height + LEVEL_GAP);

  const boxes = new Map<Shown, Box>(
    nodes.map(({ data, depth, x }) => [
      data,
      { x, y: tops[depth], width: cards.widthOf(data), height: heights[depth] },
    ]),
  );
  const left = Math.min(...[...boxes.values()].map((box) => box.x - box.width / 2));
  const right = Math.max(...[...boxes.values()].map((box) => box.x + box.width / 2));
  return { boxes, left, width: right - left, height: tops.at(-1)! - LEVEL_GAP + FOOT };
}
