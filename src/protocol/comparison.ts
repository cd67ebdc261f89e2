import type { Recipe } from "../model/recipe";
import type { TreeNode, TreeSummary } from "../model/tree";

export const MOST_PANES = 4;
export const CHANGED_ROWS_PAGE = 50;

/** How one pane's recipe differs from the open tree's. None of these changes the rows, their weights or the folds. */
export type Pane = Pick<
  Recipe,
  | "criterion"
  | "search"
  | "lambda"
  | "multiway"
  | "maxBins"
  | "maxFeatures"
  | "prune"
  | "ccpAlpha"
  | "maxDepth"
  | "maxLeaves"
  | "minSamplesLeaf"
>;

/** Why a saved tree is not what its recipe gives now: the data `changed`, or it `differs` on the same data. */
export type Drift = "changed" | "differs";

export interface ComparedNode extends TreeNode {
  /**
   * `shared`: every tree does the same with these rows, all the way down. `above-fork`: they do here, but not further
   * down. `fork`: trees that agreed down to here do not.
   */
  alignment?: "shared" | "above-fork" | "fork";
}

export interface ComparedTree {
  /** Such as "Gini (depth 2)". No two are alike. */
  label: string;
  summary: TreeSummary;
  /** Absent for a saved tree. */
  fitMs?: number;
  /** The first nodes, from index 0. */
  topNodes: ComparedNode[];
}

export interface NodeAddress {
  pane: number;
  id: number;
}

export interface Comparison {
  panes: Pane[];
  trees: ComparedTree[];
  /** The forks with the most rows, largest first. `path` has the child positions from the root. */
  forks: (NodeAddress & { path: number[] })[];
  forkCount: number;
  /** Rows on which the predictions are not all equal. */
  rowsChanged: number;
  /** Sentences on how the trees differ, the main one first. */
  findings: string[];
}

/** One choice as one pane's criterion sees it. */
export interface Mark {
  gain: number;
  /** With gain ratio, which then decides the rank. */
  ratio?: number;
  /** From 1, among all the choices and every column's best split. */
  rank: number;
  tied: boolean;
}

/** What the trees that reach the same rows do with them. */
export interface Decision {
  /** Its position in `forks`, if it is listed there. */
  fork?: number;
  /** The way to these rows. */
  rule: string;
  rows: number;
  /** The trees that have this node, and their names. */
  panes: number[];
  labels: string[];
  /** `marks` follows `panes`, and is absent for the choice not to split. */
  choices: { text: string; chosenBy: number[]; marks?: Mark[] }[];
  /** One sentence. */
  reason: string;
}

export interface ChangedRows {
  /** The columns that the trees rely on most. */
  columns: string[];
  /** A missing cell is null. */
  rows: { line: number; actual: string | null; predictions: string[]; cells: (string | null)[] }[];
}

export interface ComparisonQueries {
  compare(request: { panes: Pane[] }): Comparison;
  comparedNodes(request: { panes: Pane[]; pane: number; ids: number[] }): ComparedNode[];
  /** For a node that only one tree has, the answer is about the fork above it. */
  decision(request: { panes: Pane[] } & NodeAddress): Decision;
  changedRows(request: { panes: Pane[]; offset: number }): ChangedRows;
}
