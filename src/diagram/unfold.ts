import type { TreeNode } from "../model/tree";
import { drawnSize, inDrawnOrder } from "../wording/node";

/** A node far smaller than one that had no room stays folded too, or its detail would draw the eye from what matters. */
const LEAST_SHARE = 1 / 8;

/** Where a node is in its tree: the child positions from the root, each followed by a dot. It survives a refit. */
export type Place = string;
export const ROOT: Place = "";

export function childPlace(parent: Place, position: number): Place {
  return `${parent}${position}.`;
}

export function placeAt(positions: number[]): Place {
  return positions.reduce(childPlace, ROOT);
}

export function positionsOf(place: Place): number[] {
  return place.split(".").slice(0, -1).map(Number);
}

/** The place some levels higher, stopping at the root. */
export function ancestorPlace(place: Place, levels: number = 1): Place {
  const positions = positionsOf(place);
  return placeAt(positions.slice(0, Math.max(0, positions.length - levels)));
}

export interface ShownNode {
  kind: "node";
  place: Place;
  id: number;
  node: TreeNode;
  /** Absent at the top of the drawing. */
  parent?: ShownNode;
  /** Its position among its parent's children. */
  position: number;
  /** Empty for a leaf or a folded node. */
  children: Shown[];
}

/** Stands for the children of a wide multiway split that lie before or after the ones shown. */
export interface ShownRest {
  kind: "rest";
  /** The place of the nearest child it hides. */
  place: Place;
  parent: ShownNode;
  position: number;
  count: number;
  children: [];
}

export type Shown = ShownNode | ShownRest;

export interface UnfoldOptions {
  /** Undefined for a node that has not been loaded; its parent then stays folded. */
  nodeAt: (id: number) => TreeNode | undefined;
  top?: { id: number; place: Place };
  /** Places that must be open (true) or folded (false). The rest open while they fit. */
  open?: Record<Place, boolean>;
  /** For wide splits: a child that must be among those shown. */
  pages?: Record<Place, number>;
  pageSize: number;
  maxNodes: number;
  fits?: (top: ShownNode) => boolean;
}

export function isFolded(shown: Shown): boolean {
  return shown.kind === "node" && shown.children.length === 0 && shown.node.children.length > 0;
}

/** Parents before children, left to right. */
export function listShown(top: Shown): Shown[] {
  const all = [top];
  for (const shown of all) all.push(...shown.children);
  return all;
}

/** Chooses the part of a tree to draw: level by level, larger nodes first, for as long as there is room. */
export function unfold(options: UnfoldOptions): ShownNode {
  const { nodeAt, top: { id, place } = { id: 0, place: ROOT }, open = {}, maxNodes, fits = () => true } = options;
  const top: ShownNode = { kind: "node", place, id, node: nodeAt(id)!, position: 0, children: [] };
  let count = 1;

  const openWithChoices = (first: ShownNode): void => {
    const queue = [first];
    for (const shown of queue) {
      const children = childrenOf(shown, options);
      if (count + children.length > maxNodes) continue;
      shown.children = children;
      count += children.length;
      queue.push(...children.filter((child): child is ShownNode => child.kind === "node" && open[child.place]));
    }
  };

  if (open[place] !== false) openWithChoices(top);
  if (!fits(top)) return top;
  let largestFolded = 0;
  for (let level = top.children; level.length > 0; level = level.flatMap((shown) => shown.children)) {
    const undecided = level.filter((shown): shown is ShownNode => isFolded(shown) && !(shown.place in open));
    for (const shown of undecided.sort((a, b) => drawnSize(b.node) - drawnSize(a.node))) {
      if (drawnSize(shown.node) < LEAST_SHARE * largestFolded) break;
      const countBefore = count;
      openWithChoices(shown);
      if (fits(top)) continue;
      shown.children = [];
      count = countBefore;
      largestFolded = Math.max(largestFolded, drawnSize(shown.node));
    }
  }
  return top;
}

function childrenOf(parent: ShownNode, { nodeAt, pages = {}, pageSize }: UnfoldOptions): Shown[] {
  const ids = parent.node.children;
  const size = ids.length <= pageSize + 1 ? ids.length : pageSize;
  const start = Math.floor(Math.min(pages[parent.place] ?? 0, ids.length - 1) / size) * size;
  const nodes = ids.slice(start, start + size).map(nodeAt);
  if (nodes.length === 0 || nodes.includes(undefined)) return [];

  const at = (position: number): Omit<ShownRest, "kind" | "count"> => ({
    place: childPlace(parent.place, position),
    parent,
    position,
    children: [],
  });
  const end = start + nodes.length;
  const children = nodes.map((node, i): Shown => ({ kind: "node", id: ids[start + i], node: node!, ...at(start + i) }));
  if (start > 0) children.unshift({ kind: "rest", count: start, ...at(start - 1) });
  if (end < ids.length) children.push({ kind: "rest", count: ids.length - end, ...at(end) });
  return inDrawnOrder(parent.node.split!, children);
}
