import { arrange, hiddenLeaves, type Arrangement } from "../diagram/arrange";
import { Cards } from "../diagram/card";
import { layOutIn } from "../diagram/layout";
import { PORTABLE_FONT } from "../diagram/renderer";
import type { Size } from "../diagram/shape";
import { unfold, type ShownNode } from "../diagram/unfold";
import { pathTo, ruleOf } from "../model/rule";
import type { Tree } from "../model/tree";
import { DIRECTIONS, type Direction, type ShownView } from "../protocol/picture";
import { formatCount } from "../wording/format";
import { wordRule } from "../wording/rule";
import { wordLeaves } from "../wording/tree";

/** Without `shown` or `whole`, a picture has what can be read on a slide. */
export interface PictureOptions {
  shown?: ShownView;
  whole?: boolean;
  /** Unless it is given, the one that suits the tree. */
  direction?: Direction;
}

/** A 1920×1080 slide, at the scale that gives a card's smallest text 12 pixels. */
export const SLIDE: Size = { width: 1920 / 1.15, height: 1080 / 1.15 };
const LEVEL_LIMIT = 4;

/** The part of a tree that a picture shows, given the room that a slide leaves it and the format's limit on nodes. */
export function arrangePicture(tree: Tree, options: PictureOptions, room: Size, maxNodes: number): Arrangement {
  const { shown, whole } = options;
  const direction = shown?.direction ?? options.direction;
  const nodeAt = (id: number): Tree["nodes"][number] => tree.nodes[id];
  const choices = (direction ? [direction] : DIRECTIONS).map(
    (each) => new Cards(tree, PORTABLE_FONT, tree.nodes[0], each, shown?.charts),
  );
  const laidOut = (top: ShownNode, cards: Cards, pageSize: number): Arrangement => {
    return { top, cards, layout: layOutIn(room, top, cards), pageSize };
  };
  if (shown) {
    const open = Object.fromEntries(shown.opened.map((place) => [place, true]));
    open[shown.top.place] ??= false;
    return laidOut(unfold({ ...shown, nodeAt, open, maxNodes, fits: () => false }), choices[0], shown.pageSize);
  }
  const slide = arrange(choices, room, { nodeAt, maxNodes });
  if (!whole || hiddenLeaves(slide.top) === 0) return slide;
  // Compact cards in a column make a far smaller picture than a row of wide ones.
  const pageSize = Math.ceil(maxNodes / 5);
  return laidOut(unfold({ nodeAt, maxNodes, pageSize }), choices.at(-1)!, pageSize);
}

/** What a picture leaves out: the way to its top node, and the leaves under its folds. */
export function wordOmissions(tree: Tree, top: ShownNode): string[] {
  const rule = ruleOf(pathTo(top.id, (id) => tree.nodes[id]));
  const hidden = hiddenLeaves(top);
  const part = hidden === top.node.leaves ? "All" : `${formatCount(hidden)} of`;
  return [
    ...(top.id > 0 ? [`Where ${wordRule(rule, tree.columns, LEVEL_LIMIT)}`] : []),
    ...(hidden > 0 ? [`${part} ${wordLeaves(top.node.leaves)} folded`] : []),
  ];
}
