import { greatestIndex } from "d3-array";
import type { Tree } from "../../model/tree";
import { DIRECTIONS } from "../../protocol/picture";
import { arrange } from "../../diagram/arrange";
import { Cards } from "../../diagram/card";
import { draw } from "../../diagram/drawing";
import { PORTABLE_FONT } from "../../diagram/renderer";
import { isFolded, listShown, ROOT, type ShownNode } from "../../diagram/unfold";
import { drawnSize } from "../../wording/node";

/** About what a laptop shows with its text still readable. */
const VIEW = { width: 1650, height: 800 };
const VIEW_NODES = 250;
const PAGE_SIZE = 200;
/** Keeps the page small enough to attach to an email. */
const MOST_NODES = 1500;

export interface Views {
  /** The SVG of each view, by its top node. */
  views: Map<number, string>;
  /** Every node that some view shows. */
  ids: Set<number>;
}

/** Cuts a tree into drawings that each fit a screen. Folded nodes get their own, the largest first, while there is room. */
export async function drawViews(tree: Tree): Promise<Views> {
  const choices = DIRECTIONS.map((direction) => new Cards(tree, PORTABLE_FONT, tree.nodes[0], direction));
  const views = new Map<number, string>();
  const ids = new Set<number>();
  const waiting = [0];
  while (waiting.length > 0 && ids.size < MOST_NODES) {
    const [id] = waiting.splice(
      greatestIndex(waiting, (each) => drawnSize(tree.nodes[each]))!,
      1,
    );
    const { top, cards, layout } = arrange(choices, VIEW, {
      nodeAt: (each) => tree.nodes[each],
      top: { id, place: ROOT },
      maxNodes: VIEW_NODES,
      // The page cannot step through the children of a wide split, so it shows them together.
      pageSize: PAGE_SIZE,
    });
    views.set(id, await draw(layout, cards));
    for (const shown of listShown(top).filter((each): each is ShownNode => each.kind === "node")) {
      ids.add(shown.id);
      if (isFolded(shown)) waiting.push(shown.id);
    }
  }
  return { views, ids };
}
