import { sum } from "d3-array";
import type { Cards } from "./card";
import { layOut, layOutIn, NODE_GAP, type TreeLayout } from "./layout";
import type { Size } from "./shape";
import { listShown, unfold, type ShownNode, type UnfoldOptions } from "./unfold";

/** About the height of a compact leaf's card. */
const ROW_HEIGHT = 42;
/** A tree with more is unlikely to fit whole. */
const FEW_LEAVES = 32;

/** The part of a tree that is drawn, and where. */
export interface Arrangement {
  top: ShownNode;
  cards: Cards;
  layout: TreeLayout;
  pageSize: number;
}

type ArrangeOptions = Omit<UnfoldOptions, "pageSize" | "fits"> & { pageSize?: number };

/**
 * Unfolds as much of a tree as fits in some room, in the direction that shows the most. A tie goes to the earlier one.
 * @param choices The cards of each direction that may be used.
 */
export function arrange(choices: Cards[], room: Size, options: ArrangeOptions): Arrangement {
  const fits = ({ width, height }: Size): boolean => width <= room.width && height <= room.height;
  const pageSizeOf = ({ direction, width }: Cards): number => {
    const gap = NODE_GAP[direction];
    const across = direction === "down" ? room.width / (width + gap) : room.height / (ROW_HEIGHT + gap);
    return options.pageSize ?? Math.max(2, Math.floor(across) - 1);
  };
  // One layout shows whether a small tree fits whole, where unfolding it takes one for each split.
  if (options.nodeAt(options.top?.id ?? 0)!.leaves <= FEW_LEAVES)
    for (const cards of choices) {
      const pageSize = pageSizeOf(cards);
      const top = unfold({ ...options, pageSize });
      const layout = isWhole(top) && layOutIn(room, top, cards);
      if (layout && fits(layout)) return { top, cards, layout, pageSize };
    }

  let best: Arrangement | undefined;
  for (const cards of choices) {
    const pageSize = pageSizeOf(cards);
    const top = unfold({ ...options, pageSize, fits: (candidate) => fits(layOut(candidate, cards)) });
    const layout = layOutIn(room, top, cards);
    if (!best || (fits(layout) && (!fits(best.layout) || layout.boxes.size > best.layout.boxes.size)))
      best = { top, cards, layout, pageSize };
    if (fits(layout) && isWhole(top)) break;
  }
  return best!;
}

function isWhole(top: ShownNode): boolean {
  return hiddenLeaves(top) === 0;
}

/** How many of the leaves under a drawing's top node it does not show. */
export function hiddenLeaves(top: ShownNode): number {
  return top.node.leaves - sum(listShown(top), (shown) => Number(shown.kind === "node" && !shown.node.split));
}
