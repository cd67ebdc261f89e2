import type { TreeSummary } from "../model/tree";
import type { ValidatedScore } from "../model/validation";
import type { Figure, ScoreReport } from "../protocol/score";
import { formatEstimate, formatFigure, formatShare } from "./format";

/** An R² or AUC, which reads 1.000 only when it is 1. */
export function wordDecimal(value: number): string {
  return value > 0.999 && value < 1 ? ">0.999" : (Math.round(value * 1000) / 1000 + 0).toFixed(3);
}

/** The distance between two dates is a length of time, not a date. */
function wordDistance(value: number, { targetFormat: format }: TreeSummary): string {
  if (!format?.calendar) return formatEstimate(value, format);
  const [unit, suffix] = format.calendar === "time" ? [60_000, " min"] : [86_400_000, " days"];
  return formatEstimate(value / unit, { suffix });
}

/** One measure of a tree, in words. */
export interface WordedFigure {
  name: string;
  hint: string;
  value: string;
  baseline: string;
}

const MEASURES = {
  accuracy: { name: "accuracy", hint: "The share of rows predicted right", word: wordShare },
  balancedAccuracy: { name: "balanced accuracy", hint: "The mean of the classes' recalls", word: wordShare },
  auc: {
    name: "AUC",
    hint: "How often a row of a class gets higher odds of it than a row of another",
    word: wordDecimal,
  },
  topTenth: {
    name: "top-tenth capture",
    hint: "The share of the event in the tenth of rows with the highest rates",
    word: wordShare,
  },
  cost: {
    name: "cost per row",
    hint: "What the misses cost, over all rows",
    word: (cost: number) => formatFigure(cost, 3),
  },
  r2: { name: "R²", hint: "The share of the variance explained", word: wordDecimal },
  rmse: { name: "RMSE", hint: "Root mean squared error: large misses count most", word: wordDistance },
  mae: { name: "MAE", hint: "Mean absolute error: the average miss", word: wordDistance },
  medianError: { name: "median error", hint: "Half of the rows are missed by less than this", word: wordDistance },
  deviance: {
    name: "deviance explained",
    hint: "Like R², with the Poisson deviance for the squared error",
    word: wordDecimal,
  },
};

function wordShare(share: number): string {
  return formatShare(share);
}

type Figures = { [Key in keyof typeof MEASURES]?: Figure };

function worded(figures: Figures, tree: TreeSummary): WordedFigure[] {
  return Object.entries(figures).flatMap(([key, figure]: [string, Figure | undefined]) => {
    if (!figure) return [];
    const { name, hint, word } = MEASURES[key as keyof Figures];
    const baseline = figure.baseline === 0 && word === wordDecimal ? "0" : word(figure.baseline, tree);
    return { name, hint, value: word(figure.tree, tree), baseline };
  });
}

function beside(baseline: number, tree?: number): Figure | undefined {
  return tree === undefined ? undefined : { tree, baseline };
}

/** The figures that go wherever the tree does, the headline first. */
export function validatedFigures(score: ValidatedScore, tree: TreeSummary): WordedFigure[] {
  const { shape, auc, topTenth, cost, medianError, devianceExplained } = score;
  const plain = beside(score.baseline, score.score);
  if (tree.task === "regression")
    return worded({ medianError, deviance: beside(0, devianceExplained), r2: plain }, tree);
  const ranking = { auc: beside(0.5, auc), topTenth: beside(0.1, topTenth) };
  return worded(shape ? { ...ranking, cost, accuracy: plain } : { cost, accuracy: plain, auc: ranking.auc }, tree);
}

/** A report's figures, the headline first. */
export function reportFigures(report: ScoreReport, tree: TreeSummary): WordedFigure[] {
  if (report.task === "regression") {
    const { medianError, devianceExplained, r2, rmse, mae } = report;
    const deviance = beside(0, devianceExplained);
    return worded(medianError ? { medianError, mae, r2 } : { deviance, r2, rmse, mae }, tree);
  }
  const { accuracy, balancedAccuracy, cost, gains, classes } = report;
  const auc = beside(0.5, report.auc);
  if ((tree.validation ?? tree.validationBeforeSteering)?.shape)
    return worded({ auc, topTenth: beside(0.1, gains?.topTenth), cost, accuracy }, tree);
  return worded({ cost, accuracy, balancedAccuracy, auc }, tree).map((figure) =>
    figure.name === "AUC" && classes.length > 2 ? { ...figure, name: "AUC, one vs rest" } : figure,
  );
}

/** "validated accuracy 79.4%" or "validated median error $236". */
export function wordValidated(score: ValidatedScore, tree: TreeSummary): string {
  const [{ name, value }] = validatedFigures(score, tree);
  return `validated ${name} ${value}`;
}

/** The same beside its baseline or, for a rare event, with what the top tenth of the rows holds. */
export function wordHeadline(score: ValidatedScore, tree: TreeSummary): string {
  const aside =
    score.shape === "rare-event" && score.topTenth !== undefined
      ? `top tenth holds ${formatShare(score.topTenth, 0)} of ${tree.event}`
      : `baseline ${validatedFigures(score, tree)[0].baseline}`;
  const others = otherScoresOf(score).map(
    ({ label, other }) => `; ${validatedFigures(other, tree)[0].value} ${label[0].toLowerCase()}${label.slice(1)}`,
  );
  return `${wordValidated(score, tree)} (${aside}${others.join("")})`;
}

/** The scores that stand beside a validated one, to show what a choice of folds or a suspect column is worth. */
export function otherScoresOf({
  onRandomFolds,
  withoutLeak,
}: ValidatedScore): { label: string; other: ValidatedScore }[] {
  return [
    ...(onRandomFolds ? [{ label: "On random folds", other: onRandomFolds }] : []),
    ...(withoutLeak ? [{ label: `Without ${withoutLeak.leak}`, other: withoutLeak }] : []),
  ];
}
