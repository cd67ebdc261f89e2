import type { Note } from "../model/note";
import type { ScoreReport } from "./score";

export interface TestScore {
  report: ScoreReport;
  /** Set when the file repeats rows that the tree was fitted to. */
  warning?: string;
  notes: Note[];
}

/** The rows of one file that reach a node. */
export interface NodeSide {
  rows: number;
  /** Each class's share, or else the mean alone. Empty when there are no rows. */
  values: number[];
}

export interface NodeSides {
  training: NodeSide;
  test: NodeSide;
}
