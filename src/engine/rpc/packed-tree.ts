import { usedColumns, type PortableTree } from "../../model/saved/portable-tree";
import type { Reading } from "../../model/saved/reading";
import type { Tree, TreeNode, TreeSummary } from "../../model/tree";
import { Sorter } from "../../tree/search/sorter";
import { runNow, type Steps } from "../../runtime/steps";

const PAGE_SIZE = 64;

/** A tree in a form that crosses threads at no cost to the receiver, whatever its size. */
export interface PackedTree {
  summary: TreeSummary;
  /** The nodes as UTF-8 JSON arrays of `PAGE_SIZE`, one after another. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Page `i` runs from `offsets[i]` to `offsets[i + 1]`. */
  offsets: Uint32Array<ArrayBuffer>;
  /** Every node's index: splits by falling weighted gain, then leaves. */
  ranked: Uint32Array<ArrayBuffer>;
  usedColumns: string[];
}

export function packTree(tree: Tree): PackedTree {
  return runNow(packInSteps(tree));
}

export function* packInSteps(tree: Tree): Steps<PackedTree> {
  const { nodes, ...summary } = tree;
  const encoder = new TextEncoder();
  const offsets = new Uint32Array(Math.ceil(nodes.length / PAGE_SIZE) + 1);
  const pages: Uint8Array[] = [];
  for (let page = 0; page * PAGE_SIZE < nodes.length; page++) {
    pages.push(encoder.encode(JSON.stringify(nodes.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE))));
    offsets[page + 1] = offsets[page] + pages[page].length;
    yield;
  }
  const bytes = new Uint8Array(offsets[pages.length]);
  pages.forEach((encoded, page) => bytes.set(encoded, offsets[page]));
  yield;
  return { summary, bytes, offsets, ranked: rankNodes(nodes), usedColumns: usedColumns(tree) };
}

function rankNodes(nodes: TreeNode[]): Uint32Array<ArrayBuffer> {
  const sorter = new Sorter();
  sorter.reserve(nodes.length);
  const ranked = new Uint32Array(nodes.length);
  let [splits, leaves] = [0, 0];
  nodes.forEach(({ weightedGain }, id) => {
    if (weightedGain === undefined) ranked[leaves++] = id;
    else {
      sorter.keys[splits] = -weightedGain;
      sorter.ids[splits++] = id;
    }
  });
  sorter.sort(0, splits);
  ranked.copyWithin(splits, 0, leaves).set(sorter.ids.subarray(0, splits));
  return ranked;
}

export function unpackTree(packed: PackedTree): Tree {
  const paged = new PagedTree(packed);
  return { ...packed.summary, nodes: Array.from(packed.ranked, (_, id) => paged.node(id)) };
}

/** A `PortableTree` as it crosses threads. */
export interface PackedModel {
  packed: PackedTree;
  reading: Reading;
}

export function unpackModel({ packed, reading }: PackedModel): PortableTree {
  return { tree: unpackTree(packed), reading };
}

/** Reads a packed tree, parsing only the pages that are asked for. */
export class PagedTree {
  readonly summary: TreeSummary;
  readonly ranked: Uint32Array;
  private readonly pages = new Map<number, TreeNode[]>();

  constructor(readonly packed: PackedTree) {
    this.summary = packed.summary;
    this.ranked = packed.ranked;
  }

  node(id: number): TreeNode {
    if (!Number.isInteger(id) || id < 0 || id >= this.ranked.length) throw new RangeError(`There is no node ${id}.`);
    const page = Math.floor(id / PAGE_SIZE);
    let nodes = this.pages.get(page);
    if (!nodes) {
      const { bytes, offsets } = this.packed;
      nodes = JSON.parse(new TextDecoder().decode(bytes.subarray(offsets[page], offsets[page + 1]))) as TreeNode[];
      this.pages.set(page, nodes);
    }
    return nodes[id % PAGE_SIZE];
  }

  /** The indexes from the root down to a node. */
  pathTo(id: number): number[] {
    const path: number[] = [];
    for (let step = id; step >= 0; step = this.node(step).parent) path.push(step);
    return path.reverse();
  }
}
