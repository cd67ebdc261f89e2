import type { PagedTree } from "../../engine/rpc/packed-tree";
import { inDrawnOrder } from "../../wording/node";

export const PAGE_SIZE = 100;
/** Deeper indentation leaves no room for text, and VS Code reveals a row one level at a time. */
export const MAX_LEVELS = 12;

export type OutlineRow =
  | { kind: "node"; id: number }
  /** Stands for `count` rows or levels that are not listed. Choosing it lists them, starting at node `to`. */
  | { kind: "start" | "earlier" | "later" | "above" | "below"; to: number; count: number };

/**
 * Which nodes Node Gains lists. However large or deep the tree, a list has at most a page of nodes and the hierarchy
 * at most `MAX_LEVELS` levels; `bringIntoView` slides these windows.
 */
export class Outline {
  private top = 0;
  /** The first position shown of each paged list, by parent. The ranking is one list, kept under the root. */
  private readonly starts = new Map<number, number>();

  constructor(
    readonly tree: PagedTree,
    readonly ranked: boolean,
  ) {}

  topRows(): OutlineRow[] {
    if (this.ranked) return this.page(0, this.tree.ranked);
    const { depth, parent } = this.tree.node(this.top);
    const top: OutlineRow = { kind: "node", id: this.top };
    if (depth === 0) return [top];
    return [{ kind: "start", to: 0, count: depth }, { kind: "above", to: parent, count: depth }, top];
  }

  rowsUnder(id: number): OutlineRow[] {
    const { split, children, leaves } = this.tree.node(id);
    if (this.ranked || children.length === 0) return [];
    return this.levelOf(id) < MAX_LEVELS - 1
      ? this.page(id, inDrawnOrder(split!, children))
      : [{ kind: "below", to: children[0], count: leaves }];
  }

  parentOf(id: number): number | undefined {
    return this.ranked || id === this.top ? undefined : this.tree.node(id).parent;
  }

  levelOf(id: number): number {
    return this.tree.node(id).depth - this.tree.node(this.top).depth;
  }

  /** Returns whether any list changed. */
  bringIntoView(id: number): boolean {
    if (this.ranked) return this.turnTo(0, this.tree.ranked.indexOf(id));
    const path = this.tree.pathTo(id);
    let changed = !path.slice(-MAX_LEVELS).includes(this.top);
    if (changed) this.top = path.length <= MAX_LEVELS ? 0 : path[path.length - MAX_LEVELS / 2];
    for (let depth = path.indexOf(this.top) + 1; depth < path.length; depth++) {
      const parent = path[depth - 1];
      if (this.turnTo(parent, this.tree.node(parent).children.indexOf(path[depth]))) changed = true;
    }
    return changed;
  }

  private turnTo(list: number, position: number): boolean {
    const start = position - (position % PAGE_SIZE);
    if (start === (this.starts.get(list) ?? 0)) return false;
    this.starts.set(list, start);
    return true;
  }

  private page(list: number, ids: number[] | Uint32Array): OutlineRow[] {
    const start = this.starts.get(list) ?? 0;
    const end = start + PAGE_SIZE;
    const rows = Array.from(ids.slice(start, end), (id): OutlineRow => ({ kind: "node", id }));
    if (start > 0) rows.unshift({ kind: "earlier", to: ids[start - 1], count: start });
    if (start > PAGE_SIZE) rows.unshift({ kind: "start", to: ids[0], count: start });
    if (end < ids.length) rows.push({ kind: "later", to: ids[end], count: ids.length - end });
    return rows;
  }
}

/** A node's place, as the child positions from the root. Unlike its index, that means the same after a refit. */
export function positionsTo(tree: PagedTree, id: number): number[] {
  const path = tree.pathTo(id);
  return path.slice(1).map((step, depth) => tree.node(path[depth]).children.indexOf(step));
}

/** The node at a place or, where the tree ends sooner, the last one on the way. */
export function nodeAt(tree: PagedTree, positions: number[]): number {
  let id = 0;
  for (const position of positions) {
    const child = tree.node(id).children.at(position);
    if (child === undefined) break;
    id = child;
  }
  return id;
}
