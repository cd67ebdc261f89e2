import { bisectLeft, bisectRight, pairs, sum } from "d3-array";
import type { Condition } from "../../model/condition";
import type { Candidate, NumericProfile } from "../../protocol/inspection";
import { sizeOf, type TreeNode } from "../../model/tree";
import { missingOrNot, settleDefaults } from "../../tree/cut-condition";
import { describeNode, describeSplit } from "../../tree/grow/describe-node";
import { gatherTargets, type NodeOrderedData } from "../../tree/partition/node-ordered-data";
import { NodeSample } from "../../tree/search/node-sample";
import type { Steps } from "../../runtime/steps";
import { classCountOf } from "../../tree/training-set";
import type { Fit } from "../fit/fit";
import type { Plan } from "../fit/plan";
import { distributionOf } from "./distribution";
import { conditionAt, sweepColumn } from "./gain-curve";
import { gainOfScore, openNode } from "./open-node";
import { mergeNodes } from "./merge-nodes";
import { chartExtent, thinSide } from "./thin-curve";

const MOST_CUTS = 240;
/** Every cut carries its children's class counts, so with very many classes there are fewer cuts. */
const MOST_COUNTS = 24_000;

/** A numeric column's cuts of a node, each with all its figures, so that a cut can be dragged without asking again. */
export function* numericProfile(fit: Fit, node: TreeNode, rows: Int32Array, feature: number): Steps<NumericProfile> {
  const { plan, tree } = fit;
  const column = plan.set.features[feature];
  const splitter = openNode(plan, rows);
  yield;
  const curve = yield* sweepColumn(plan, splitter, feature);
  const { values, sides } = curve;
  const { tolerance } = splitter.search.cuts;
  const most = Math.max(12, Math.min(MOST_CUTS, MOST_COUNTS / classCountOf(plan.set.outcome)));
  const thinned = sides.map((side) => thinSide(side, values, most, tolerance));
  const highest = Math.max(curve.missingOrNot ?? -Infinity, ...thinned.map((side) => side.highest));
  const kept = new Set(thinned.flatMap((side) => side.kept));
  const own = node.split?.column === column.name ? bisectRight(values, node.split.threshold ?? -Infinity) - 1 : -1;
  if (sides.some(({ scores }) => scores[own] > -Infinity)) kept.add(own);
  const indexes = [...kept].sort((a, b) => a - b);
  yield;

  const candidates: Candidate[] = [];
  const offer = (split: Condition, score: number, children: TreeNode[]): void => {
    const tried: TreeNode = { ...node, split, stop: undefined, tiedWith: undefined, forced: undefined };
    settleDefaults(split, children.map(sizeOf));
    const gains = gainOfScore(splitter, score) !== 0;
    describeSplit(tried, children, sizeOf(tree.nodes[0]), plan.options.criterion, gains);
    candidates.push({ node: tried, children, best: score >= highest - tolerance });
  };
  const nodeData = gatherTargets({ ...plan.set, rows: curve.rows });
  const { below, above, missing } = describeIntervals(plan, nodeData, values.length, indexes);
  indexes.forEach((index, step) => {
    for (const side of sides.filter(({ scores }) => scores[index] > -Infinity)) {
      const split = conditionAt(curve, splitter, index, side);
      const children = [below[step], above[step + 1]];
      if (missing) children[split.missing] = mergeNodes(children[split.missing], missing, plan);
      offer(split, side.scores[index], children);
    }
  });
  if (curve.missingOrNot !== undefined) offer(missingOrNot(column), curve.missingOrNot, [missing!, above[0]]);
  yield;
  const extent = values.length > 0 ? chartExtent(values) : undefined;
  return {
    kind: "numeric",
    candidates,
    count: sum(thinned, ({ count }) => count) + Number(curve.missingOrNot !== undefined),
    missingRows: rows.length - values.length,
    extent,
    outliers: extent ? bisectLeft(values, extent[0]) + values.length - bisectRight(values, extent[1]) : 0,
    ...distributionOf(plan.set, nodeData, values),
  };
}

interface Intervals {
  /** At each step, the rows of that stretch with all those below it, and with all those above it. */
  below: TreeNode[];
  above: TreeNode[];
  missing?: TreeNode;
}

/** Describes the rows between neighbouring cuts once, and pools them from each end. */
function describeIntervals(plan: Plan, nodeData: NodeOrderedData, present: number, indexes: number[]): Intervals {
  if (present === 0) return { below: [], above: [] };
  const { criterion, lambda } = plan.options;
  const { rows } = nodeData;
  const sample = new NodeSample(plan.set, rows, criterion, lambda, nodeData);
  const describe = (start: number, end: number): TreeNode => {
    sample.load(start, end);
    return describeNode(sample);
  };
  const intervals = pairs([0, ...indexes.map((index) => index + 1), present], describe);
  const accumulate = (nodes: TreeNode[]): TreeNode[] => {
    const pooled = [nodes[0]];
    for (const node of nodes.slice(1)) pooled.push(mergeNodes(pooled.at(-1)!, node, plan));
    return pooled;
  };
  return {
    below: accumulate(intervals),
    above: accumulate([...intervals].reverse()).reverse(),
    missing: present < rows.length ? describe(present, rows.length) : undefined,
  };
}
