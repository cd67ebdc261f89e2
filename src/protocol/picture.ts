import type { AtNode } from "./inspection";

/** The way that a drawing grows from its top node. */
export const DIRECTIONS = ["down", "right"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** What a diagram shows, in enough detail to draw it again. Places are those of `diagram/unfold`. */
export interface ShownView {
  direction: Direction;
  top: { id: number; place: string };
  /** How many nodes are drawn. */
  drawn: number;
  /** The places of the nodes whose children are drawn. */
  opened: string[];
  pages: Record<string, number>;
  pageSize: number;
  /** By node, when the cards show the data. */
  charts?: Record<number, SplitChart>;
}

/** A split's column against the target, small enough for a card. Every position is a share of its axis, from 0 to 1. */
export interface SplitChart {
  /** For classes: slots of equal width, each with every class's part of the tallest slot. */
  bars?: number[][];
  /** For regression: column and target, of some rows. */
  points?: [number, number][];
  /** For regression: each branch's stretch of the column, and its mean. */
  means?: [from: number, to: number, mean: number][];
  /** Where one branch ends and the next begins. */
  cuts: number[];
  axis: PlotAxis;
}

/** A column as an axis: a stretch of numbers, or categories in slots of equal width. */
export interface PlotAxis {
  column: string;
  extent?: [number, number];
  levels?: string[];
}

/** A node's rows on two columns. Every position is a share of its axis, from 0 to 1. */
export interface Scatter {
  x: PlotAxis;
  y: PlotAxis;
  /** The third number is the index of the row's class, or its target. */
  points: [number, number, number][];
  /** How many rows reach the node. */
  total: number;
  /** The share of them that has no place on an axis: a value is missing, or its category is rare. */
  unplaced: number;
  regions: PlotRegion[];
}

/** Where the rows of a leaf lie, or those of a node that splits on neither column. */
export interface PlotRegion extends NodePrediction {
  /** Categories that go the same way need not be neighbours, so each axis may have several stretches. */
  xs: [number, number][];
  ys: [number, number][];
  isLeaf: boolean;
}

/** What a node's colour is taken from. */
export interface NodePrediction {
  prediction: string | number;
  /** The predicted class's share. */
  purity?: number;
}

/** A node in the overview. Its stretch of the root's rows is from 0 to 1. */
export interface OverviewCell extends NodePrediction {
  id: number;
  depth: number;
  start: number;
  share: number;
  /** Its question, or a leaf's prediction. */
  label: string;
  /** The column that it asks about. */
  column?: string;
  /** Whether it is a leaf, or its children are too small to list. */
  isEnd: boolean;
}

export interface PictureQueries {
  /** Parents before children. */
  overview(request: Record<string, never>): OverviewCell[];
  /** A split with nothing to chart is absent. */
  splitCharts(request: { ids: number[] }): Record<number, SplitChart>;
  /** A column that is not named is chosen to show as much of the tree as can be. Null if there is only one column. */
  scatter(request: AtNode & { x?: string; y?: string }): Scatter | null;
}
