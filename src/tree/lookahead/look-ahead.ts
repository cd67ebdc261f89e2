import type { TreeNode } from "../../model/tree";
import { within, type Steps } from "../../runtime/steps";
import type { GrowOptions } from "../grow/grow";
import { binsFor } from "../search/numeric-index";
import type { TrainingSet } from "../training-set";
import { bestTree } from "./best-tree";
import { RegionGraph } from "./region-graph";
import { LookaheadSearch } from "./search";
import type { SubtreeShape, Region, TriedSplit } from "./subtree";

export interface LookaheadOptions extends GrowOptions {
  /** The numbers of leaves to find a tree for, ascending. None is below the greedy tree's. */
  sizes: number[];
  /** How many cells to read, roughly. Counting work instead of time gives the same tree on every machine. */
  budget: number;
  /** A tree to try first, such as the one that the user has just steered. It stays wherever nothing better is found. */
  earlier?: TreeNode[];
}

/**
 * For each size, a tree within the limits whose total loss is no more than that of `greedy`.
 * @param greedy A tree of the same rows. The user's decisions in it are kept.
 */
export function* lookAhead(set: TrainingSet, options: LookaheadOptions, greedy: TreeNode[]): Steps<TreeNode[][]> {
  const { sizes, budget, earlier, ...growOptions } = options;
  const bins = yield* binsFor(set, options.pool, 0);
  const graph = new RegionGraph(set, growOptions, sizes.at(-1)!, bins);
  const held = yield* plant(graph, greedy);
  if (earlier) yield* graph.graft(graph.root, outlineOf(earlier, 0));
  yield* within(0, 0.95, new LookaheadSearch(graph, budget, bins).run(sizes));
  const trees: TreeNode[][] = [];
  for (const leaves of sizes) trees.push(yield* within(0.95, 0.95, bestTree(graph, leaves, held)));
  return trees;
}

function outlineOf(nodes: TreeNode[], index: number): SubtreeShape {
  const { split, children } = nodes[index];
  return { trial: split && { condition: split }, children: children.map((child) => outlineOf(nodes, child)) };
}

/** Puts a tree into the graph. Returns the nodes that are held in place by the user's decisions. */
function* plant(graph: RegionGraph, nodes: TreeNode[]): Steps<Map<Region, TreeNode>> {
  const isHeld = nodes.map(({ forced }) => forced !== undefined);
  for (let index = nodes.length - 1; index > 0; index--) isHeld[nodes[index].parent] ||= isHeld[index];
  const held = new Map<Region, TreeNode>();
  const regions = [graph.root];
  const trials: TriedSplit[] = [];
  for (const [index, node] of nodes.entries()) {
    const region = regions[index];
    if (isHeld[index]) {
      held.set(region, node);
      region.isOpen = false;
      if (node.split) region.front = [];
    }
    const trial = region && node.split && graph.split(region, node.split, isHeld[index]);
    if (!trial) continue;
    trials.push(trial);
    for (const child of trial.children) regions[node.children[graph.childOf(node.split!, child)]] = child;
    yield;
  }
  for (const trial of trials.reverse()) graph.update(trial);
  return held;
}
