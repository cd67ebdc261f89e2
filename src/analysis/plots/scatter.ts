import { greatest, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { childFor, type Condition } from "../../model/condition";
import type { Tree, TreeNode } from "../../model/tree";
import type { PlotRegion, Scatter } from "../../protocol/picture";
import { targetsOf } from "../../tree/training-set";
import { outcomeOf } from "../../wording/node";
import { findColumn } from "../column-names";
import type { Fit } from "../fit/fit";
import { categoryAxis, scattered, slottedAxis, thinned, type Axis, type NumericAxis } from "./axis";

const MOST_ROWS = 5000;
const MOST_POINTS = 1000;
const MOST_LEVELS = 10;
/** More boundaries than this would be a mesh. The highest are kept. */
const MOST_SPLITS = 150;

type Stretches = PlotRegion["xs"];

/** A node's rows on two columns, with the regions into which the tree below it divides them. */
export function scatterOf(fit: Fit, id: number, all: Int32Array, wanted: { x?: string; y?: string }): Scatter | null {
  const { plan, tree } = fit;
  const names = chooseColumns(tree, id, wanted);
  if (!names) return null;
  const splits = splitsOn(tree, id, names);
  const rows = thinned(all, MOST_ROWS);
  const axes = names.map((name): Axis => {
    const column = findColumn(plan.table, name);
    const conditions = splits.flatMap(({ split }) => (split!.column === name ? [split!] : []));
    // Categories that go the same way stand together.
    const byBranch = (a: string, b: string): number =>
      conditions.map((condition) => childFor(condition, a) - childFor(condition, b)).find(Boolean) ?? 0;
    const axis =
      column.type === "category"
        ? categoryAxis(column, rows, MOST_LEVELS, byBranch)
        : slottedAxis(column, rows, conditions.at(0)?.threshold);
    return axis ?? { shown: { column: name, levels: [] }, ofRow: () => NaN, slot: 0 };
  });
  const [x, y] = axes;
  const placed = rows.filter((row) => !Number.isNaN(x.ofRow(row) + y.ofRow(row)));
  const [targets, random] = [targetsOf(plan.set.outcome), randomLcg(0)];
  return {
    x: x.shown,
    y: y.shown,
    points: Array.from(thinned(placed, MOST_POINTS), (row) => [
      scattered(x, row, random),
      scattered(y, row, random),
      targets[row],
    ]),
    total: all.length,
    unplaced: 1 - placed.length / rows.length,
    regions: regionsOf(tree, id, axes, new Set(splits)),
  };
}

/** The splits from a node down that are reached by asking about some columns only. */
function splitsOn({ nodes }: Tree, id: number, names: string[]): TreeNode[] {
  const isAsked = ({ split }: TreeNode): boolean => split !== undefined && names.includes(split.column);
  const found = [nodes[id]].filter(isAsked);
  for (const { children } of found)
    if (found.length < MOST_SPLITS) found.push(...children.map((child) => nodes[child]).filter(isAsked));
  return found;
}

/** The node's own column, and the one with which the plot shows the most gain. Failing those, the most important. */
function chooseColumns(tree: Tree, id: number, wanted: { x?: string; y?: string }): string[] | undefined {
  const { nodes, columns } = tree;
  const ranked = columns
    .filter(({ role }) => role === "feature")
    .sort((a, b) => b.importance - a.importance)
    .map(({ name }) => name);
  const own = (nodes[id].split ?? nodes[nodes[id].parent]?.split)?.column;
  const x = wanted.x ?? [own, ...ranked].find((name) => name !== undefined && name !== wanted.y);
  if (x === undefined) return undefined;
  const next = splitsOn(tree, id, [x]).flatMap(({ children }) => children.map((child) => nodes[child].split?.column));
  const others = [...new Set([own, ...next, ...ranked.slice(0, 2)])].filter(
    (name): name is string => name !== undefined && name !== x,
  );
  const y = wanted.y ?? greatest(others, (name) => sum(splitsOn(tree, id, [x, name]), (node) => node.weightedGain));
  return y === undefined ? undefined : [x, y];
}

function regionsOf(tree: Tree, id: number, axes: Axis[], splits: Set<TreeNode>): PlotRegion[] {
  const { nodes } = tree;
  const regions: PlotRegion[] = [];
  const queue: { node: TreeNode; sides: Stretches[] }[] = [{ node: nodes[id], sides: axes.map(() => [[0, 1]]) }];
  for (const { node, sides } of queue) {
    const { split, children } = node;
    if (!splits.has(node)) {
      regions.push({ xs: sides[0], ys: sides[1], ...outcomeOf(node, tree), isLeaf: !split });
      continue;
    }
    const side = axes.findIndex(({ shown }) => shown.column === split!.column);
    children.forEach((child, position) => {
      const part = overlap(sides[side], stretchesOf(axes[side], split!, position));
      if (part.length > 0) queue.push({ node: nodes[child], sides: sides.with(side, part) });
    });
  }
  return regions;
}

/** The parts of an axis that a split sends to one child. */
function stretchesOf(axis: Axis, split: Condition, child: number): Stretches {
  const { levels } = axis.shown;
  if (!levels) {
    const cut = split.threshold === undefined ? 0 : (axis as NumericAxis).ofValue(split.threshold);
    return [child === 0 ? [0, cut] : [cut, 1]];
  }
  const stretches: Stretches = [];
  levels.forEach((level, slot) => {
    if (childFor(split, level) !== child) return;
    const [from, to] = [slot / levels.length, (slot + 1) / levels.length];
    const last = stretches.at(-1);
    if (last?.[1] === from) last[1] = to;
    else stretches.push([from, to]);
  });
  return stretches;
}

function overlap(these: Stretches, those: Stretches): Stretches {
  return these
    .flatMap(([a, b]) => those.map(([c, d]): Stretches[number] => [Math.max(a, c), Math.min(b, d)]))
    .filter(([from, to]) => from < to);
}
