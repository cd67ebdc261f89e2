import "../../../media/styles/score.css";
import type { ComponentChildren, JSX } from "preact";
import { reportFigures } from "../../wording/scores";
import type { ScoreReport } from "../../protocol/score";
import type { TreeSummary } from "../../model/tree";
import { ClassTable, Confusion } from "./class-report";
import { GainsChart } from "./gains-chart";
import { PredictedChart } from "./predicted-chart";

export interface ReportProps {
  report: ScoreReport;
  tree: TreeSummary;
  /** Which rows were scored. It stands before every figure's name. */
  basis: "Validated" | "Training" | "Test" | "Table";
}

/** The main figures, each beside its baseline. */
export function ReportFigures({ report, tree, basis }: ReportProps): JSX.Element {
  return (
    <dl class="score-figures">
      {reportFigures(report, tree).map((tile) => (
        <div title={tile.hint}>
          <dt>
            {basis} {tile.name}
          </dt>
          <dd>
            <strong>{tile.value}</strong> <span>baseline {tile.baseline}</span>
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
      {report.gains && (
        <Card title="Gains" aside={aside}>
          <GainsChart gains={report.gains} />
        </Card>
      )}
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
