import type { Condition } from "../model/condition";
import type { Note } from "../model/note";
import type { Rule, Turn } from "../model/rule";
import type { TreeNode } from "../model/tree";

/** A node, by the positions of the children on the way to it. Where the tree ends sooner, the leaf there is meant. */
export interface AtNode {
  positions: number[];
}

/** A node as some split would leave it, whether or not the tree made that split. Ignore the nodes' links. */
export interface Trial {
  node: TreeNode;
  children: TreeNode[];
}

/** The node as it is in the tree; a leaf has no children. */
export interface NodeDetail extends Trial {
  path: Turn[];
  rule: Rule;
  rootSize: number;
  lambda: number;
  /** For two classes: the impurity at evenly spaced shares of the second, from 0 to 1. */
  impurityCurve?: number[];
}

/** One column's best split of a node. */
export interface Rival {
  condition: Condition;
  gain: number;
  /** With gain-ratio, which ranks by it. */
  ratio?: number;
  /** With gain-ratio: it gains less than the average column, so it may not win. */
  barred: boolean;
  /** From 1. Absent for a winner that lies far below those listed. */
  rank?: number;
  /** The winner is the criterion's choice or, where it made none, the best split. */
  result: "winner" | "tied" | "other";
  /** Its gain or ratio less the winner's. */
  margin: number;
  /** Whether another cut of the same column is as good. */
  tiedInColumn: boolean;
}

export interface Ranking {
  /** The best columns, in order. The winner is always among them. */
  rivals: Rival[];
  /** Whether other columns can split the node too. */
  hasMore: boolean;
  /** With gain-ratio. */
  averageGain?: number;
}

/** Some of a node's rows, for a chart. */
export interface Mix {
  rows: number;
  /** The weight of each class. */
  amounts?: number[];
  mean?: number;
}

export interface Candidate extends Trial {
  /** Whether no cut of this column gains more. */
  best: boolean;
}

interface Profile {
  /** Cuts by threshold and then "missing or not", or groupings by gain. Of many, some that include the best. */
  candidates: Candidate[];
  /** How many there are in all. */
  count: number;
}

export interface NumericProfile extends Profile {
  kind: "numeric";
  missingRows: number;
  /** The values to chart; absent when all are missing. */
  extent?: [number, number];
  /** How many rows lie beyond that. */
  outliers: number;
  /** For classes. A column with few values has a bar for each, with `from` equal to `to`. */
  bars?: { from: number; to: number; amounts: number[] }[];
  /** For regression: value and target, of evenly spaced rows when there are many. */
  points?: [number, number][];
}

export interface CategoryProfile extends Profile {
  kind: "category";
  /** The largest levels, in order of class rate or mean. Null stands for missing values. */
  levels: (Mix & { level: string | null })[];
  levelCount: number;
  /** Whether every grouping was tried. */
  exhaustive: boolean;
}

export type ColumnCuts = NumericProfile | CategoryProfile;

export interface RowPage {
  /** How many rows reach the node. */
  total: number;
  columns: string[];
  /** A missing cell is null. */
  rows: { line: number; cells: (string | null)[] }[];
}

export type ListedCut = Condition & { weightedChildImpurity: number; gain: number };

export interface CutList {
  column: string;
  impurity: number;
  /** There may be one for each row, so they are made each time they are listed, and cannot cross threads. */
  candidates: Iterable<ListedCut>;
  /** False when a column has too many categories for every grouping to be tried. */
  exhaustive: boolean;
}

export interface InspectorQueries {
  nodeDetail(request: AtNode): NodeDetail;
  rivals(request: AtNode & { limit: number }): Ranking;
  columnProfile(request: AtNode & { column: string }): ColumnCuts;
  /** `threshold` is text that someone typed, and replaces the condition's own. */
  trial(request: AtNode & { condition: Condition; threshold?: string }): Trial;
  nodeRows(request: AtNode & { from: number; count: number }): RowPage;
  /** Every cut of one column at the root. It grows no tree. */
  rootCuts(request: { column: string }): CutList & { notes: Note[] };
}
