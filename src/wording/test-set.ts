import type { ScoreReport } from "../protocol/score";
import { countOf, formatFigure, formatShare } from "./format";

export function wordTestScore(name: string, report: ScoreReport): string {
  const score =
    report.task === "regression"
      ? `R² ${report.r2.tree.toFixed(3)}, RMSE ${formatFigure(report.rmse.tree)} (baseline ${formatFigure(report.rmse.baseline)})`
      : `accuracy ${formatShare(report.accuracy.tree)} (baseline ${formatShare(report.accuracy.baseline)})`;
  return `Test set ${name}: ${countOf(report.rows, "row")}, ${score}`;
}
