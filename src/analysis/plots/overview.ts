import { sum } from "d3-array";
import TinyQueue from "tinyqueue";
import type { Tree } from "../../model/tree";
import type { OverviewCell } from "../../protocol/picture";
import { drawnSize, inDrawnOrder, outcomeOf, wordVerdict } from "../../wording/node";
import { wordSplit } from "../../wording/tree";

/** About two for each pixel across a wide screen. */
const MOST_CELLS = 3000;
const LEVEL_LIMIT = 3;

/** A tree as an icicle. Of a larger tree than a screen can show, it has the largest nodes. */
export function overviewOf(tree: Tree): OverviewCell[] {
  const { nodes } = tree;
  const cells: OverviewCell[] = [];
  const open = new TinyQueue<OverviewCell>([], (a, b) => b.share - a.share);
  const add = (id: number, start: number, share: number): void => {
    const node = nodes[id];
    const { depth, split } = node;
    const label = split ? wordSplit(split, tree, LEVEL_LIMIT) : wordVerdict(node, tree);
    const cell = { id, depth, start, share, label, column: split?.column, ...outcomeOf(node, tree), isEnd: true };
    cells.push(cell);
    if (split) open.push(cell);
  };
  add(0, 0, 1);
  for (let cell = open.pop(); cell; cell = open.pop()) {
    const { children, split } = nodes[cell.id];
    if (cells.length + children.length > MOST_CELLS) continue;
    cell.isEnd = false;
    const total = sum(children, (child) => drawnSize(nodes[child]));
    let { start } = cell;
    for (const child of inDrawnOrder(split!, children)) {
      const share = (cell.share * drawnSize(nodes[child])) / total;
      add(child, start, share);
      start += share;
    }
  }
  return cells;
}
