import type { TreeSummary } from "../model/tree";
import type { ScoreReport } from "../protocol/score";
import { countOf } from "./format";
import { reportFigures } from "./scores";

export function wordTestScore(name: string, report: ScoreReport, tree: TreeSummary): string {
  const [first, second] = reportFigures(report, tree);
  // The baseline of R² is always 0, so an error follows it.
  const score =
    first.name === "R²"
      ? `R² ${first.value}, ${second.name} ${second.value} (baseline ${second.baseline})`
      : `${first.name} ${first.value} (baseline ${first.baseline})`;
  return `Test set ${name}: ${countOf(report.rows, "row")}, ${score}`;
}
