import { extent, sum } from "d3-array";
import type { Tree, TreeColumn, TreeNode } from "../../model/tree";
import { criteriaFor } from "../../tree/criteria";
import { classCountOf, type TargetValues } from "../../tree/training-set";
import { plainTrainingLoss, plainUnit } from "../validation/losses";
import type { Plan } from "./plan";
import { allowedTasks } from "./target";

/** Puts grown nodes together with everything that a front end says about the tree as a whole. */
export function assembleTree(plan: Plan, nodes: TreeNode[]): Tree {
  const { table, target, roles, set, options, notes, event, exposure, lowest } = plan;
  const { outcome } = set;
  const { maxDepth, maxLeaves, minSamplesSplit, minSamplesLeaf, minImpurityDecrease } = options;
  const importances = importancesOf(nodes);
  const columns = [...roles].map(([column, role]): TreeColumn => {
    const format = column.type === "category" ? undefined : column.format;
    return { name: column.name, type: column.type, format, role, importance: importances.get(column.name) ?? 0 };
  });
  const isRegression = outcome.task === "regression";
  return {
    target: target.name,
    targetFormat: isRegression && target.type !== "category" ? target.format : undefined,
    task: outcome.task,
    tasks: allowedTasks(target),
    criterion: options.criterion.name,
    criteria: criteriaFor(classCountOf(outcome), lowest).map(({ name, label, summary, impurityName }) => ({
      name,
      label,
      summary,
      impurityName,
    })),
    classes: isRegression ? undefined : outcome.classes,
    event: isRegression || event === undefined ? undefined : outcome.classes[event],
    costs: isRegression ? undefined : outcome.costs,
    exposure: exposure?.name,
    columns,
    limits: { maxDepth, maxLeaves, minSamplesSplit, minSamplesLeaf, minImpurityDecrease },
    nodeCount: nodes.length,
    leaves: nodes[0].leaves,
    depth: nodes.at(-1)!.depth,
    predictionRange: isRegression
      ? (extent(nodes, (node) => node.prediction as number) as [number, number])
      : undefined,
    trainingScore: trainingScoreOf(nodes, outcome),
    sample: table.sampledFrom === undefined ? undefined : { rows: table.rows, of: table.sampledFrom },
    notes,
    nodes,
  };
}

/** A pass over a large tree's nodes is slow, and the search for a leak asks about the same nodes as an unpruned fit. */
const knownImportances = new WeakMap<TreeNode[], Map<string, number>>();

export function importancesOf(nodes: TreeNode[]): Map<string, number> {
  const known = knownImportances.get(nodes);
  if (known) return known;
  const gains = new Map<string, number>();
  for (const { split, weightedGain } of nodes)
    if (split) gains.set(split.column, (gains.get(split.column) ?? 0) + weightedGain!);
  const total = sum(gains.values());
  const shares = new Map([...gains].map(([name, gain]) => [name, total > 0 ? gain / total : 0]));
  knownImportances.set(nodes, shares);
  return shares;
}

function trainingScoreOf(nodes: TreeNode[], outcome: TargetValues): number {
  const unit = plainUnit(nodes[0], outcome);
  let loss = 0;
  for (const node of nodes) if (!node.split) loss += plainTrainingLoss(node, nodes[0], outcome);
  return unit > 0 ? (unit - loss) / unit : 0;
}
