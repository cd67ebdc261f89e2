import { group, sum } from "d3-array";
import { childFor, type Condition } from "../../model/condition";
import { sizeOf, type TreeNode } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import { groupsCondition } from "../cut-condition";
import { growTree } from "../grow/grow";
import type { ForcedSplits } from "../steering/forced-splits";
import { valueAt, type RegionGraph } from "./region-graph";
import { bestWithin, type Region, type Subtree, type TriedSplit } from "./subtree";

interface Branch extends Subtree {
  children: Branch[];
  /** Set where the split is not the greedy one: how much less loss it ends with than the best branch below that one. */
  lead?: number;
}

/**
 * The best tree found with at most this many leaves. The grower makes it, so its nodes are like any other tree's.
 * @param held The nodes that the user's decisions hold in place.
 */
export function* bestTree(graph: RegionGraph, leaves: number, held: Map<Region, TreeNode>): Steps<TreeNode[]> {
  const { set, options, root } = graph;
  const forcedSplits: ForcedSplits = [];
  const top = yield* preferGreedy(graph, bestWithin(root.front, leaves)!);
  // Breadth first, as the nodes will be.
  const listed: { branch: Branch; path: ForcedSplits[number]["path"] }[] = [{ branch: top, path: [] }];
  for (const { branch, path } of listed) {
    const { trial, region, children, lead } = branch;
    if (!trial) continue;
    const split = held.get(region)?.split ?? (lead === undefined ? trial.condition : tidyCondition(graph, trial));
    forcedSplits.push({ path, action: split, index: forcedSplits.length });
    const next = children.map((below) => ({ below, child: graph.childOf(split, below.region) }));
    for (const { below, child } of next.sort((a, b) => a.child - b.child))
      listed.push({ branch: below, path: [...path, { split, child }] });
  }
  const unapplied = { impossible: new Map<number, string>(), overruled: new Set<number>() };
  const nodes = yield* growTree(set, { ...options, leastImpurityShare: 0, maxLeaves: 1, forcedSplits, unapplied });
  for (const [index, node] of nodes.entries()) {
    const { region, lead } = listed[index].branch;
    const { forced } = node;
    node.forced = held.get(region)?.forced;
    if (node.stop === "max-leaves" && nodes[0].leaves !== options.maxLeaves) node.stop = "pruned";
    if (node.forced) node.stop = held.get(region)!.stop;
    if (lead === undefined) continue;
    const { instead, gainGivenUp } = forced!;
    const perWeightedGain = sizeOf(nodes[0]) / (options.criterion.gain.isImpurityDecrease ? sizeOf(node) : 1);
    node.lookahead = { instead, gainGivenUp, gainBought: gainGivenUp + lead * perWeightedGain };
  }
  return nodes;
}

/** Keeps a split that is not the greedy one only if it does better, with as many leaves. */
function* preferGreedy(graph: RegionGraph, subtree: Subtree): Steps<Branch> {
  const { region, trial } = subtree;
  if (!trial) return subtree;
  const children: Branch[] = [];
  for (const child of subtree.children) children.push(yield* preferGreedy(graph, child));
  const [loss, leaves] = [sum(children, (child) => child.loss), sum(children, (child) => child.leaves)];
  const branch = { region, trial, children, loss, leaves };
  const { best } = graph.search(region);
  if (trial === best || !region.isOpen) return branch;
  if (best) yield* graph.finish(best, leaves);
  const rival = best && bestWithin(best.front, leaves);
  const lead = (rival ?? region).loss - loss;
  return rival && lead <= graph.tolerance ? yield* preferGreedy(graph, rival) : { ...branch, lead };
}

/** A split may have been found for other rows. This writes it as the search would for these. */
function tidyCondition(graph: RegionGraph, { region: { rows }, condition }: TriedSplit): Condition {
  const column = graph.columnOf(condition);
  if (column.type === "category") {
    const codes = [...new Set(rows.map((row) => column.codes[row]))].sort((a, b) => a - b);
    const sides = group(codes, (code) => childFor(condition, column.levels[code] ?? null));
    return groupsCondition(column, [...sides.values()]);
  }
  const { threshold, missing } = condition;
  if (threshold === undefined) return condition;
  const { values } = column;
  const missingLeft = rows.some((row) => valueAt(column, row) === null) ? missing === 0 : undefined;
  const isCut = rows.some((row) => values[row] <= threshold) && rows.some((row) => values[row] > threshold);
  const feature = graph.set.features.findIndex(({ name }) => name === column.name);
  return graph.searcher.cutAbove(rows, feature, isCut ? threshold : Infinity, missingLeft);
}
