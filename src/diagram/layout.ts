import { sum } from "d3-array";
import { hierarchy, tree } from "d3-hierarchy";
import type { Direction } from "../protocol/picture";
import type { Cards } from "./card";
import type { Size } from "./shape";
import { isFolded, type Shown, type ShownNode } from "./unfold";

/** Between the cards of siblings. */
export const NODE_GAP: Record<Direction, number> = { down: 12, right: 7 };
export const TAG_HEIGHT = 18;
/** How far a fold tag reaches into its card. */
export const TAG_OVERLAP = 4;
const ROW_GAP = 70;
/** The room between columns for edges, besides their labels. */
const EDGE_ROOM = 12;
/** Where there is width to spare, a gap between columns grows by this share of its steepest edge's rise, and this much more. */
const EASING = { share: 0.55, least: 10 };
/** The share of its room that a small tree may spread over, though it is then drawn less large. */
const LEAST_WIDTH_USED = 0.85;

/** `x` is the centre and `y` the top. The top node is at (0, 0), so a view means the same in any tree. */
export interface Box extends Size {
  x: number;
  y: number;
}

export interface Bounds extends Size {
  left: number;
  top: number;
}

export interface TreeLayout extends Bounds {
  direction: Direction;
  /** Parents before children, and siblings in order. */
  boxes: Map<Shown, Box>;
}

/**
 * A tidy tree: children in order, parents centred on them, and each level on one line.
 * @param spare How much wider than the least a tree that grows right may be, so that its edges are less steep.
 */
export function layOut(top: ShownNode, cards: Cards, spare: number = 0): TreeLayout {
  const { direction } = cards;
  const isDown = direction === "down";
  const [across, along] = isDown ? (["width", "height"] as const) : (["height", "width"] as const);
  // Growing right, a folded node's tag reaches into the next level. A null child keeps room for it there.
  const childrenOf = (shown: Shown | null): (Shown | null)[] | undefined =>
    shown && !isDown && isFolded(shown) ? [null] : shown?.children;
  const breadthOf = (shown: Shown | null): number => (shown ? cards.sizeOf(shown)[across] : TAG_HEIGHT);
  const labelOf = (shown: Shown | null): Size => (shown && cards.answer(shown)) ?? { width: 0, height: 0 };
  const tidy = tree<Shown | null>()
    .nodeSize([1, 1])
    .separation((a, b) => {
      const gap = (a.parent === b.parent ? 1 : 1.5) * NODE_GAP[direction];
      // Growing right, the labels of cousins face each other.
      const labels = isDown || a.parent === b.parent ? 0 : labelOf(a.data).height + labelOf(b.data).height;
      return Math.max(labels, (breadthOf(a.data) + breadthOf(b.data)) / 2) + gap;
    });
  const nodes = tidy(hierarchy<Shown | null>(top, childrenOf))
    .descendants()
    .flatMap(({ data, depth, x, parent }) =>
      data ? [{ shown: data, level: depth, offset: x, rise: Math.abs(x - (parent ?? { x }).x) }] : [],
    );

  const [lengths, gaps, easings]: number[][] = [[], [], []];
  for (const { shown, level, rise } of nodes) {
    lengths[level] = Math.max(lengths[level] ?? 0, cards.sizeOf(shown)[along]);
    gaps[level] = isDown ? ROW_GAP : Math.max(gaps[level] ?? 0, labelOf(shown).width + EDGE_ROOM);
    easings[level] = Math.max(easings[level] ?? 0, EASING.least + EASING.share * rise);
  }
  const eased = isDown ? 0 : Math.min(1, spare / Math.max(1, sum(easings.slice(1))));
  const starts = [0];
  for (let level = 1; level < lengths.length; level++)
    starts.push(starts[level - 1] + lengths[level - 1] + gaps[level] + Math.floor(eased * easings[level]));

  const boxes = new Map<Shown, Box>();
  for (const { shown, level, offset } of nodes) {
    const [start, length, breadth] = [starts[level], lengths[level], breadthOf(shown)];
    const box = isDown
      ? { x: offset, y: start, width: breadth, height: length }
      : {
          x: start + (length - lengths[0]) / 2,
          y: offset + (breadthOf(top) - breadth) / 2,
          width: length,
          height: breadth,
        };
    boxes.set(shown, box);
  }
  return { direction, boxes, ...enclose([...boxes].map(([shown, box]) => boundsOf(shown, box, cards))) };
}

/** A layout that takes up the width which would be left empty if it were scaled to fit some room. */
export function layOutIn(room: Size, top: ShownNode, cards: Cards): TreeLayout {
  const tight = layOut(top, cards);
  const spare = Math.max(tight.height / room.height, LEAST_WIDTH_USED) * room.width - tight.width;
  return cards.direction === "right" && spare > 0 ? layOut(top, cards, spare) : tight;
}

/** A card with its fold tag. */
export function boundsOf(shown: Shown, { x, y, width, height }: Box, cards: Cards): Bounds {
  const card = { left: x - width / 2, top: y, width, height };
  if (cards.direction === "down") return { ...card, height: height + TAG_HEIGHT - TAG_OVERLAP };
  return isFolded(shown) ? { ...card, width: width + cards.foldWidth(shown as ShownNode) - TAG_OVERLAP } : card;
}

export function enclose(parts: Bounds[]): Bounds {
  const left = Math.min(...parts.map((part) => part.left));
  const top = Math.min(...parts.map((part) => part.top));
  const right = Math.max(...parts.map((part) => part.left + part.width));
  const bottom = Math.max(...parts.map((part) => part.top + part.height));
  return { left, top, width: right - left, height: bottom - top };
}
