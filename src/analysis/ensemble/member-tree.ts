import { extent, maxIndex, sum } from "d3-array";
import type { Condition } from "../../model/condition";
import { LEAF, weightedGainAt, type Ensemble, type Member } from "../../model/ensemble";
import type { Storable } from "../../model/imported";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { Tree, TreeNode } from "../../model/tree";
import { InputError } from "../../protocol/errors";
import { wordModelNotes, wordScale } from "../../wording/ensemble";
import { formatCount } from "../../wording/format";
import { importancesOf } from "../fit/assemble-tree";
import { readingOf, usedFeatures } from "./features";

/**
 * One of a model's trees as an ordinary tree, to draw and export. A boosted tree predicts what it adds to the model's
 * sum, so it is a regression tree even in a model of classes.
 * @param target What the model predicts, which its file does not say.
 */
export function memberTree(model: Ensemble, index: number, target?: string): PortableTree {
  const { title, kind, members, features, criterion, cuts } = model;
  const member = members[index];
  if (!member)
    throw new InputError(`There is no tree ${index}. Choose one from 0 to ${formatCount(members.length - 1)}.`);
  const classes = kind === "boosted" ? undefined : model.classes;
  const nodes = nodesOf(model, member, classes);
  const importances = importancesOf(nodes);
  const task = classes ? "classification" : "regression";
  const stored: Record<Storable, unknown> = {
    rows: member.rows,
    impurity: member.impurity,
    splitValues: member.hasSplitValues,
  };
  const unstored = (Object.keys(stored) as Storable[]).filter((figure) => !stored[figure]);
  const tree: Tree = {
    target: kind === "boosted" ? wordScale(model, member.output) : (target ?? (classes ? "class" : "value")),
    task,
    tasks: [task],
    criterion: criterion.name,
    criteria: [criterion],
    classes,
    event: classes?.length === 2 ? classes[1] : undefined,
    columns: features.map(({ name, levels }) => ({
      name,
      type: levels ? "category" : "number",
      format: levels ? undefined : { cuts },
      role: "feature",
      importance: importances.get(name) ?? 0,
    })),
    limits: { minSamplesSplit: 2, minSamplesLeaf: 1, minImpurityDecrease: 0 },
    nodeCount: nodes.length,
    leaves: nodes[0].leaves,
    depth: nodes.at(-1)!.depth,
    predictionRange: classes ? undefined : (extent(nodes, (node) => node.prediction as number) as [number, number]),
    trainingScore: 0,
    notes: wordModelNotes(model),
    imported: { title, kind, index, count: members.length, unstored },
    nodes,
  };
  return { tree, reading: { columns: usedFeatures([member]).map((at) => readingOf(features[at])) } };
}

function nodesOf(model: Ensemble, member: Member, classes?: string[]): TreeNode[] {
  const { feature, firstChild, values, width, rows, weight, impurity, gain } = member;
  const nodes = Array.from(feature, (_, id): TreeNode => {
    const own = { rows: rows?.[id] ?? 0, [model.weightName]: weight?.[id], impurity: impurity?.[id] ?? 0 };
    const place = { parent: -1, children: [], depth: 0, leaves: 1 };
    if (!classes) return { prediction: values[id], ...own, ...place };
    const shares = Array.from(values.subarray(id * width, (id + 1) * width));
    return { prediction: classes[maxIndex(shares)], ...own, ...amountsOf(shares, own), shares, ...place };
  });
  nodes.forEach((node, id) => {
    if (feature[id] === LEAF) return;
    node.children = [firstChild[id], firstChild[id] + 1];
    for (const child of node.children) Object.assign(nodes[child], { parent: id, depth: node.depth + 1 });
    node.split = conditionAt(model, member, id);
    node.gain = gain[id];
    node.weightedGain = weightedGainAt(member, id);
    if (impurity) node.weightedChildImpurity = impurity[id] - gain[id];
  });
  for (const node of nodes.toReversed()) {
    if (!node.split) continue;
    const children = node.children.map((child) => nodes[child]);
    node.leaves = sum(children, ({ leaves }) => leaves);
    // The stand-in is the mean of the leaves below, which gives the node its shade.
    const sizeOf = ({ weight, cover, rows }: TreeNode): number => weight ?? cover ?? rows;
    const size = sum(children, sizeOf);
    if (!member.hasSplitValues)
      node.prediction = sum(
        children,
        (child) => (child.prediction as number) * (size > 0 ? sizeOf(child) / size : 0.5),
      );
  }
  return nodes;
}

/** Shares give counts of rows only if nothing weighted or constrained them. */
function amountsOf(shares: number[], { rows, weight }: Pick<TreeNode, "rows" | "weight">): Partial<TreeNode> {
  const amounts = shares.map((share) => share * (weight ?? rows));
  const areCounts = weight === undefined && amounts.every((amount) => Math.abs(amount - Math.round(amount)) < 1e-6);
  return areCounts ? { classCounts: amounts.map(Math.round) } : { classWeights: amounts };
}

function conditionAt({ features, unseenIsMissing }: Ensemble, member: Member, id: number): Condition {
  const { name: column, levels, isCoded, missing: marker } = features[member.feature[id]];
  const [threshold, missing] = [member.threshold[id], member.missing[id]];
  if (threshold === -Infinity && missing === 0) return { column, missing, sawMissing: true };
  // Files do not say whether a node met missing values, so only a marker puts them on the edges.
  const question = { column, missing, sawMissing: marker !== undefined };
  if (!levels) return { ...question, threshold: Math.max(threshold, -Number.MAX_VALUE) };
  // Categories that have an order may be cut like numbers.
  const listed = member.categories.has(id) && new Set(member.categories.get(id));
  const groups: string[][] = [[], []];
  levels.forEach((level, code) => groups[(listed ? listed.has(code) : code <= threshold) ? 0 : 1].push(level));
  return { ...question, groups, unseen: unseenIsMissing && !isCoded ? missing : 1 };
}
