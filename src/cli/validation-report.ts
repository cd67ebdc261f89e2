import { sort } from "d3-array";
import type { TreeSummary } from "../model/tree";
import type { ClassReport, ScoreReport, ShuffleImportance } from "../protocol/score";
import { formatCount, formatFigure, formatShare } from "../wording/format";
import { reportFigures } from "../wording/scores";
import { toColumns } from "./output";

const MOST_COLUMNS = 12;

/** What the Score tab shows of a validated tree. */
export interface ValidationReport {
  report: ScoreReport;
  importance: ShuffleImportance[];
}

/** The tree's `validation`, with the report's figures added. */
export function validationJson({ validation }: TreeSummary, { report, importance }: ValidationReport): object {
  const ranked = sort(importance, ({ rise }) => -rise);
  if (report.task === "regression") return { ...validation, rmse: report.rmse, mae: report.mae, importance: ranked };
  const { auc, balancedAccuracy, classes, confusion } = report;
  return { ...validation, auc, balancedAccuracy, classes, confusion, importance: ranked };
}

export function validationText(tree: TreeSummary, { report, importance }: ValidationReport): string {
  const figures = reportFigures(report, tree).map(({ name, value, baseline }) => [name, value, baseline]);
  return [
    table(["Validated", "Tree", "Baseline"], figures),
    ...(report.task === "classification" ? [confusionText(report)] : []),
    ...(importance.length > 0 ? [importanceText(tree, importance)] : []),
  ].join("\n\n");
}

function table(headings: string[], rows: string[][]): string {
  return toColumns(headings, rows, headings.slice(1));
}

function confusionText({ confusion: { names, amounts }, classes }: ClassReport): string {
  const pooled = classes.length - names.length;
  const all = pooled > 0 ? [...names, `${formatCount(pooled)} others`] : names;
  const rows = amounts.map((row, actual) => [all[actual], ...row.map((amount) => formatFigure(amount, 3))]);
  return `Validated confusion matrix\n${table(["Actual ↓  Predicted →", ...all], rows)}`;
}

function importanceText({ columns }: TreeSummary, importance: ShuffleImportance[]): string {
  const shares = new Map(columns.map((column) => [column.name, column.importance]));
  const rows = sort(importance, ({ rise }) => -rise)
    .slice(0, MOST_COLUMNS)
    .map(({ column, rise, error }) => [
      column,
      formatShare(shares.get(column) ?? 0),
      `${(100 * rise).toFixed(1)}% ± ${(200 * error).toFixed(1)}`,
    ]);
  const text = table(["Importance", "Share of gain", "Validated loss when shuffled"], rows);
  const more = importance.length - rows.length;
  return more > 0 ? `${text}\nand ${formatCount(more)} more` : text;
}
