import type { ReadNote } from "./remedy";
import type { ScoreReport } from "./score";

/** What must show wherever test figures do. */
export interface TestRemarks {
  /** Set when the file repeats rows that the tree was fitted to. */
  warning?: string;
  notes: ReadNote[];
}

export interface TestScore extends TestRemarks {
  report: ScoreReport;
}

/** The rows of one file that reach a node. */
export interface NodeSide {
  rows: number;
  /** Each class's share, or else the mean alone. Empty when there are no rows. */
  values: number[];
}

export interface NodeSides extends TestRemarks {
  training: NodeSide;
  test: NodeSide;
}
