import { childPlace, placeAt, positionsOf, ROOT, type Place } from "../diagram/unfold";
import type { ShownTree } from "../protocol/webview";
import type { TreeNode, TreeSummary } from "../model/tree";

/** Nodes come in blocks. Neighbours in breadth-first order are siblings or, in a narrow tree, the next levels. */
const BLOCK = 64;

/** One fitted tree, whose nodes are fetched when they are first needed. */
export class NodeSource {
  readonly revision: number;
  readonly summary: TreeSummary;
  readonly root: TreeNode;
  private readonly nodes: Map<number, TreeNode>;

  constructor(
    { revision, summary, topNodes }: Pick<ShownTree, "revision" | "summary" | "topNodes">,
    private readonly fetchNodes: (ids: number[]) => Promise<TreeNode[]>,
  ) {
    this.revision = revision;
    this.summary = summary;
    this.root = topNodes[0];
    this.nodes = new Map(topNodes.entries());
  }

  at(id: number): TreeNode | undefined {
    return this.nodes.get(id);
  }

  /** The id of a node that is at hand and passes a test. */
  find(test: (node: TreeNode) => boolean): number | undefined {
    return [...this.nodes].find(([, node]) => test(node))?.[0];
  }

  add(id: number, node: TreeNode): void {
    if (!this.nodes.has(id)) this.nodes.set(id, node);
  }

  async load(ids: number[]): Promise<void> {
    const starts = new Set(ids.filter((id) => !this.nodes.has(id)).map((id) => id - (id % BLOCK)));
    if (starts.size === 0) return;
    const wanted = [...starts]
      .flatMap((start) => Array.from({ length: BLOCK }, (_, offset) => start + offset))
      .filter((id) => id < this.summary.nodeCount && !this.nodes.has(id));
    const nodes = await this.fetchNodes(wanted);
    wanted.forEach((id, index) => this.add(id, nodes[index]));
  }

  /** The deepest split on the way to a place, which after a refit may fall short of it. Its ancestors are then at hand. */
  async splitToward(place: Place): Promise<{ id: number; place: Place }> {
    let found = { id: 0, place: ROOT };
    for (const position of positionsOf(place)) {
      const id = this.at(found.id)!.children.at(position);
      if (id === undefined) break;
      await this.load([id]);
      if (!this.at(id)!.split) break;
      found = { id, place: childPlace(found.place, position) };
    }
    return found;
  }

  /** Where a node is. It and its ancestors are then at hand. */
  async placeOf(id: number): Promise<Place> {
    for (let step = id; step >= 0; step = this.at(step)!.parent) await this.load([step]);
    return placeAt(this.turnsTo(id, Infinity).map(({ position }) => position));
  }

  /** The node at a place, if the tree has one there and it is at hand. */
  atPlace(place: Place): TreeNode | undefined {
    return positionsOf(place).reduce((node, position) => node && this.at(node.children[position]), this.at(0));
  }

  /** The last few turns on the way to a node that has been drawn, from the top down. */
  turnsTo(id: number, limit: number): { from: TreeNode; position: number }[] {
    const turns = [];
    for (let child = id; child !== 0 && turns.length < limit; child = this.at(child)!.parent) {
      const from = this.at(this.at(child)!.parent)!;
      turns.push({ from, position: from.children.indexOf(child) });
    }
    return turns.reverse();
  }
}
