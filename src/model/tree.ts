import type { ColumnInfo, ValueFormat } from "./column";
import type { Condition } from "./condition";
import type { CriterionInfo, Task } from "./criteria";
import type { Note } from "./note";
import type { Forced } from "./steering";
import type { ValidatedScore } from "./validation";

/** Why a node was not split. */
export type StopReason =
  | "pure"
  | "identical-rows"
  | "no-gain"
  | "max-depth"
  | "max-leaves"
  | "min-samples-split"
  | "min-samples-leaf"
  | "min-impurity-decrease"
  | "pruned"
  | "forced";

export interface TreeNode {
  /** Index of the parent in `nodes`; -1 at the root. */
  parent: number;
  depth: number;
  /** Indexes into `nodes`; empty for a leaf. */
  children: number[];
  /** How many leaves this node's subtree has; 1 for a leaf. */
  leaves: number;

  rows: number;
  /** Total row weight, in a weighted tree. Shares, impurity and prediction then follow weight instead of rows. */
  weight?: number;
  /** Rows of each class, in the order of `classes`. */
  classCounts?: number[];
  /** Weight of each class, in a weighted tree. */
  classWeights?: number[];
  /** The class with the most weight, or the mean. */
  prediction: string | number;
  impurity: number;
  /** With the newton criterion: G, H and G²/(H+λ). `impurity` is then the task's usual one, and plays no part. */
  newton?: { gradient: number; hessian: number; score: number };

  split?: Condition;
  weightedChildImpurity?: number;
  /** `impurity - weightedChildImpurity`; with newton, the children's scores less this node's. */
  gain?: number;
  /** `gain` times the node's share of the root; with newton, whose gain already counts rows, `gain` ÷ the root's size. */
  weightedGain?: number;
  /** With gain-ratio: the entropy of the child sizes, which gain is divided by to rank columns. */
  splitInformation?: number;
  /** Columns with another split exactly as good, which may include the split's own column. */
  tiedWith?: string[];

  forced?: Forced;

  /** Set on every leaf. */
  stop?: StopReason;
}

/** A column of the table other than the target, and what the tree made of it. */
export interface TreeColumn extends ColumnInfo {
  /** `feature` columns were offered to the tree. The rest say why not. */
  role: "feature" | "weight" | "excluded" | "identifier" | "noise" | "empty";
  /** Its share of all weighted gain, from 0 to 1. */
  importance: number;
}

/** The growth limits in force, defaults included. An absent one does not limit. */
export interface Limits {
  maxDepth?: number;
  maxLeaves?: number;
  minSamplesSplit: number;
  minSamplesLeaf: number;
  minImpurityDecrease: number;
}

/** Everything about a tree but its nodes. It is small whatever the tree's size. */
export interface TreeSummary {
  target: string;
  targetFormat?: ValueFormat;
  task: Task;
  /** The tasks this target allows. */
  tasks: Task[];
  criterion: string;
  /** The criteria this target and task allow, including the one in use. */
  criteria: CriterionInfo[];
  classes?: string[];
  columns: TreeColumn[];
  limits: Limits;
  nodeCount: number;
  leaves: number;
  depth: number;
  /** For regression: the lowest and highest node mean, so that shades agree across the whole tree. */
  predictionRange?: [number, number];
  /** Accuracy or R² on the rows the tree was fitted to. It flatters the tree, so label it as training. */
  trainingScore: number;
  /** Absent when the tree was not validated: pruning is off, the table is tiny, or the tree is steered. */
  validation?: ValidatedScore;
  /** For a steered tree. Its decisions were made with every row in view, so no row is left to validate them. */
  validationBeforeSteering?: ValidatedScore;
  /** The cost per leaf that the tree was pruned at, if it was. */
  ccpAlpha?: number;
  /** Set on a first sketch of a large table's tree, shown while validation runs. */
  provisional?: boolean;
  /** Set when the tree was fitted to a random sample of the file's rows. */
  sample?: { rows: number; of: number };
  notes: Note[];
}

export interface Tree extends TreeSummary {
  /** Breadth first: `nodes[0]` is the root and a node's children are adjacent. */
  nodes: TreeNode[];
}

/** A node's size, which shares are taken of. */
export function sizeOf(node: TreeNode): number {
  return node.weight ?? node.rows;
}

/** Each class's share of a node; empty for regression. */
export function classShares(node: TreeNode): number[] {
  return (node.classWeights ?? node.classCounts ?? []).map((amount) => amount / sizeOf(node));
}
