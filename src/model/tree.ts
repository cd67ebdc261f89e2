import * as v from "valibot";
import { columnInfoSchema, valueFormatSchema } from "./column";
import { criterionInfoSchema, TASKS } from "./criteria";
import type { Imported, ImportedFigures } from "./imported";
import { lookaheadResultSchema, lookaheadSplitSchema } from "./lookahead";
import { noteSchema } from "./note";
import { amount, count, finite, texts } from "./schema";
import { conditionSchema } from "./steering";
import { validatedScoreSchema } from "./validation";

// These schemas are the one definition of a tree. They give its types, and check and order a tree file's fields.

/** Why a node was not split. */
const stopReasonSchema = v.picklist([
  "pure",
  "identical-rows",
  "no-gain",
  "max-depth",
  "max-leaves",
  "min-samples-split",
  "min-samples-leaf",
  "min-impurity-decrease",
  "pruned",
  "forced",
]);

/** How a node came to be as it is, when that was not the criterion's doing alone. */
const forcedSchema = v.strictObject({
  /** The index, in the recipe's `steering`, of the decision about this node; absent if it is only on the way to one. */
  steer: v.optional(count),
  /** The gain of the split that the criterion would have made, less the gain of what is here. */
  gainGivenUp: finite,
  /** That split, if it is another one. */
  instead: v.optional(conditionSchema),
});

export const nodeSchema = v.strictObject({
  split: v.optional(conditionSchema),
  /** The class that is cheapest to predict, which without costs has the most weight. Or the mean, a rate or a typical value. */
  prediction: v.union([v.string(), finite]),
  /** Set on every leaf. */
  stop: v.optional(stopReasonSchema),

  rows: count,
  /** Total row weight, in a weighted tree. Shares, impurity and prediction then follow weight instead of rows. */
  weight: v.optional(amount),
  /** Rows of each class, in the order of `classes`. */
  classCounts: v.optional(v.array(count)),
  /** Weight of each class, in a weighted tree. */
  classWeights: v.optional(v.array(amount)),
  /** With balanced classes: each class's share of the real rows. */
  shares: v.optional(v.array(amount)),
  /** Of the targets, where `prediction` and `impurity` may be something else. */
  moments: v.optional(v.strictObject({ mean: finite, variance: finite })),
  impurity: finite,
  /** With the newton criterion: G, H and G²/(H+λ). `impurity` is then the task's usual one, and plays no part. */
  newton: v.optional(v.strictObject({ gradient: finite, hessian: finite, score: finite })),

  weightedChildImpurity: v.optional(finite),
  /** `impurity - weightedChildImpurity`; with newton, the children's scores less this node's. */
  gain: v.optional(finite),
  /** `gain` times the node's share of the root; with newton, whose gain already counts rows, `gain` ÷ the root's size. */
  weightedGain: v.optional(finite),
  /** With gain-ratio: the entropy of the child sizes, which gain is divided by to rank columns. */
  splitInformation: v.optional(finite),
  /** Columns with another split exactly as good, which may include the split's own column. */
  tiedWith: v.optional(texts),
  forced: v.optional(forcedSchema),
  lookahead: v.optional(lookaheadSplitSchema),

  /** Index of the parent in `nodes`; -1 at the root. */
  parent: v.pipe(v.number(), v.integer()),
  /** Indexes into `nodes`; empty for a leaf. */
  children: v.array(count),
  depth: count,
  /** How many leaves this node's subtree has; 1 for a leaf. */
  leaves: count,
});

/** A column of the table other than the target, and what the tree made of it. */
const treeColumnSchema = v.strictObject({
  ...columnInfoSchema.entries,
  /** `feature` columns were offered to the tree. The rest say why not. */
  role: v.picklist(["feature", "weight", "exposure", "excluded", "identifier", "noise", "stand-in", "leak", "empty"]),
  /** Its share of all weighted gain, from 0 to 1. */
  importance: finite,
});

/** The growth limits in force, defaults included. An absent one does not limit. */
const limitsSchema = v.strictObject({
  maxDepth: v.optional(count),
  maxLeaves: v.optional(count),
  minSamplesSplit: count,
  minSamplesLeaf: count,
  minImpurityDecrease: amount,
});

/** A field that released tree files lack must be optional, or be filled in by their migration. */
export const treeSchema = v.strictObject({
  target: v.string(),
  targetFormat: v.optional(valueFormatSchema),
  task: v.picklist(TASKS),
  /** The tasks this target allows. */
  tasks: v.array(v.picklist(TASKS)),
  criterion: v.string(),
  /** The criteria this target and task allow, including the one in use. */
  criteria: v.array(criterionInfoSchema),
  classes: v.optional(texts),
  /** The class whose rate is shown. A tree of two classes has one, unless it was saved by an earlier version. */
  event: v.optional(v.string()),
  /** What it costs to miss a row of each class, if the user said. Labels follow them. */
  costs: v.optional(v.array(amount)),
  /** The column that the target was divided by. Predictions are then rates for one unit of it. */
  exposure: v.optional(v.string()),
  columns: v.array(treeColumnSchema),
  limits: limitsSchema,
  nodeCount: count,
  leaves: count,
  depth: count,
  /** For regression: the lowest and highest node mean, so that shades agree across the whole tree. */
  predictionRange: v.optional(v.strictTuple([finite, finite])),
  /** Accuracy or R² on the rows the tree was fitted to. It flatters the tree, so label it as training. */
  trainingScore: finite,
  /** Absent when the tree was not validated: pruning is off, the table is tiny, or the tree is steered. */
  validation: v.optional(validatedScoreSchema),
  /** For a steered tree. Its decisions were made with every row in view, so no row is left to validate them. */
  validationBeforeSteering: v.optional(validatedScoreSchema),
  /** Set when look-ahead search found the tree. */
  lookahead: v.optional(lookaheadResultSchema),
  /** The cost per leaf that the tree was pruned at, if it was. */
  ccpAlpha: v.optional(amount),
  /** Set on the top of a large table's tree, which is shown while validation runs. */
  provisional: v.optional(v.boolean()),
  /** Set when the tree was fitted to a random sample of the file's rows. */
  sample: v.optional(v.strictObject({ rows: count, of: count })),
  notes: v.array(noteSchema),
  /** Breadth first: `nodes[0]` is the root and a node's children are adjacent. */
  nodes: v.array(nodeSchema),
});

export type StopReason = v.InferOutput<typeof stopReasonSchema>;
export type Forced = v.InferOutput<typeof forcedSchema>;
export type TreeNode = v.InferOutput<typeof nodeSchema> & ImportedFigures;
export type TreeColumn = v.InferOutput<typeof treeColumnSchema>;
export type Limits = v.InferOutput<typeof limitsSchema>;
export type Tree = Omit<v.InferOutput<typeof treeSchema>, "nodes"> & { nodes: TreeNode[]; imported?: Imported };
/** Everything about a tree but its nodes. It is small whatever the tree's size. */
export type TreeSummary = Omit<Tree, "nodes">;

/** A node's size, which shares are taken of. */
export function sizeOf(node: TreeNode): number {
  return node.weight ?? node.rows;
}

/** Each class's share of a node's real rows, which is its probability; empty for regression. */
export function classShares(node: TreeNode): number[] {
  return node.shares ?? fittedShares(node);
}

/** The shares that impurity is taken of. They differ from `classShares` only when classes are balanced. */
export function fittedShares(node: TreeNode): number[] {
  return (node.classWeights ?? node.classCounts ?? []).map((amount) => amount / sizeOf(node));
}
