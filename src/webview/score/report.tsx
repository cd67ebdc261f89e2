import "../../../media/styles/score.css";
import type { ComponentChildren, JSX } from "preact";
import { formatEstimate, formatShare } from "../../wording/format";
import type { Figure, ScoreReport } from "../../protocol/score";
import type { TreeSummary } from "../../model/tree";
import { ClassTable, Confusion } from "./class-report";
import { PredictedChart } from "./predicted-chart";
import { wordDecimal } from "./wording";

export interface ReportProps {
  report: ScoreReport;
  tree: TreeSummary;
  /** Which rows were scored. It stands before every figure's name. */
  basis: "Validated" | "Training" | "Test";
}

interface Tile extends Figure {
  name: string;
  hint: string;
  word: (value: number) => string;
}

function tilesOf(report: ScoreReport, { targetFormat }: TreeSummary): Tile[] {
  if (report.task === "regression") {
    const word = (value: number): string => wordDistance(value, targetFormat);
    return [
      { name: "R²", hint: "The share of the variance explained", word: wordDecimal, ...report.r2 },
      { name: "RMSE", hint: "Root mean squared error: large misses count most", word, ...report.rmse },
      { name: "MAE", hint: "Mean absolute error: the average miss", word, ...report.mae },
    ];
  }
  const { accuracy, balancedAccuracy, auc, classes } = report;
  const ranking = {
    name: classes.length > 2 ? "AUC, one vs rest" : "AUC",
    hint: "How often a row of a class gets higher odds of it than a row of another",
    word: wordDecimal,
    baseline: 0.5,
  };
  return [
    { name: "accuracy", hint: "The share of rows predicted right", word: formatShare, ...accuracy },
    { name: "balanced accuracy", hint: "The mean of the classes' recalls", word: formatShare, ...balancedAccuracy },
    ...(auc === undefined ? [] : [{ ...ranking, tree: auc }]),
  ];
}

/** The distance between two dates is a length of time, not a date. */
function wordDistance(value: number, format: TreeSummary["targetFormat"]): string {
  if (!format?.calendar) return formatEstimate(value, format);
  const [unit, suffix] = format.calendar === "time" ? [60_000, " min"] : [86_400_000, " days"];
  return formatEstimate(value / unit, { suffix });
}

/** The main figures, each beside its baseline. */
export function ReportFigures({ report, tree, basis }: ReportProps): JSX.Element {
  return (
    <dl class="score-figures">
      {tilesOf(report, tree).map((tile) => (
        <div title={tile.hint}>
          <dt>
            {basis} {tile.name}
          </dt>
          <dd>
            <strong>{tile.word(tile.tree)}</strong> <span>baseline {tile.word(tile.baseline)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Where the tree is right and wrong, as cards for an element of class `score-cards`. */
export function ReportCards({ report, tree, basis }: ReportProps): JSX.Element {
  const aside = report.weighted ? `${basis}, by weight` : basis;
  if (report.task === "regression") {
    return (
      <Card title="Predicted against actual" aside={basis}>
        <PredictedChart report={report} tree={tree} />
      </Card>
    );
  }
  return (
    <>
      <Card title="Confusion matrix" aside={aside} wide={report.classes.length > 6}>
        <Confusion report={report} />
      </Card>
      <Card title="By class" aside={aside}>
        <ClassTable report={report} />
      </Card>
    </>
  );
}

interface CardProps {
  title: string;
  aside?: string;
  wide?: boolean;
  children: ComponentChildren;
}

export function Card({ title, aside, wide, children }: CardProps): JSX.Element {
  return (
    <section class={wide ? "score-card wide" : "score-card"} aria-label={title}>
      <h3>
        {title} <span class="soft">{aside}</span>
      </h3>
      {children}
    </section>
  );
}
