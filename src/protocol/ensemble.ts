import type { Ensemble } from "../model/ensemble";
import type { ScoreReport } from "./score";
import type { TypedValue } from "./what-if";
import type { Condition } from "../model/condition";

/** What is on screen of another library's model: one of its trees, from 0, or a summary of at most so many leaves. */
export type ModelPart = { tree: number } | { summaryLeaves: number };

/** A table that is attached to a model. */
export interface AttachedTable {
  name: string;
  rows: number;
  /** The column of outcomes, if the user named one. */
  target?: string;
}

/** What a front end knows of another library's model as a whole. */
export interface ModelView extends Pick<Ensemble, "title" | "kind"> {
  /** Changes with the model and its table, but not with the part. */
  key: string;
  treeCount: number;
  part: ModelPart;
  table?: AttachedTable;
}

/** How a table's columns meet a model's. */
export interface ColumnMatch {
  features: string[];
  /** Whether the model lacks names, so that the user must say which columns it takes. */
  isByPosition: boolean;
  /** The table's columns that the model does not take by name. */
  others: string[];
}

/** Splits of the attached rows at a node. */
export interface ModelRivals {
  criterion: string;
  /** Each column's best, by falling gain. */
  rivals: { condition: Condition; gain: number }[];
  /** What the model's own split gains on the same rows. */
  ownGain?: number;
}

export interface TreeEntry {
  gain: number;
  leaves: number;
  depth: number;
  /** The column of its first split. */
  column?: string;
  /** In a boosted model of many classes, the class that it adds to. */
  label?: string;
}

export interface ColumnGain {
  name: string;
  gain: number;
  splits: number;
  trees: number;
}

/** The splits on one column that are alike. */
export interface ColumnCut {
  /** Such as "≤ 30.5", a category that splits single out, or "missing". */
  label: string;
  threshold?: number;
  gain: number;
  splits: number;
}

/** How a model's trees come to their answer for one row. */
export interface Contributions {
  prediction: string | number;
  /** The predicted class's. */
  probability?: number;
  /** What `start`, `parts` and `total` are of, such as "log odds of yes". */
  scale: string;
  start: number;
  /** In the model's order. With many classes, only the trees that add to the predicted one. */
  parts: { tree: number; adds: number }[];
  total: number;
}

type Nothing = Record<string, never>;

export interface EnsembleQueries {
  modelTrees(request: Nothing): TreeEntry[];
  /** The columns that some tree asks about, by falling gain. */
  modelColumns(request: Nothing): ColumnGain[];
  /** By falling gain. Of a long list, only the largest are given, and `count` says how many there are. */
  modelCuts(request: { column: string }): { cuts: ColumnCut[]; count: number };
  /** A column that is not given is missing. */
  contributions(request: { values: TypedValue[] }): Contributions;
  modelRivals(request: { positions: number[] }): ModelRivals;
  /** On the attached table's rows. Null unless that has a column of outcomes. */
  modelScore(request: Nothing): ScoreReport | null;
}
