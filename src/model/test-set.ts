import { countOf, formatFigure, formatShare } from "./format";
import type { Note } from "./note";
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

export function wordTestScore(name: string, report: ScoreReport): string {
  const score =
    report.task === "regression"
      ? `R² ${report.r2.tree.toFixed(3)}, RMSE ${formatFigure(report.rmse.tree)} (baseline ${formatFigure(report.rmse.baseline)})`
      : `accuracy ${formatShare(report.accuracy.tree)} (baseline ${formatShare(report.accuracy.baseline)})`;
  return `Test set ${name}: ${countOf(report.rows, "row")}, ${score}`;
}
