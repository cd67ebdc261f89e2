import { countOf, formatFigure, formatShare } from "./format";
import type { Note } from "./note";
import type { ScoreReport } from "./score";

export interface TestScore {
  report: ScoreReport;
  /** The file holds the very rows that the tree was fitted to. */
  isTrainingData: boolean;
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

export function trainingDataWarning(name: string): string {
  return `${name} holds the rows that this tree was fitted to, so its score flatters the tree. Choose a file of other rows.`;
}

export function wordTestScore(name: string, report: ScoreReport): string {
  const score =
    report.task === "regression"
      ? `R² ${report.r2.tree.toFixed(3)}, RMSE ${formatFigure(report.rmse.tree)} (baseline ${formatFigure(report.rmse.baseline)})`
      : `accuracy ${formatShare(report.accuracy.tree)} (baseline ${formatShare(report.accuracy.baseline)})`;
  return `Test set ${name}: ${countOf(report.rows, "row")}, ${score}`;
}
