import type { JSX } from "preact";
import type { ModelView } from "../../protocol/ensemble";
import { countOf } from "../../wording/format";
import { Problem } from "../messages";
import { ReportCards, ReportFigures, type ReportProps } from "../score/report";
import type { TabProps } from "../session";
import { useQuery } from "../use-query";

/** The whole model's score on the attached table. */
export function ModelScore({ session, source, model }: TabProps & { model: ModelView }): JSX.Element {
  const { table, key } = model;
  const { answer, problem, loading, done } = useQuery(
    session,
    "modelScore",
    table?.target === undefined ? undefined : {},
    key,
  );
  if (table?.target === undefined)
    return (
      <p class="empty refusal">
        <button class="link" onClick={() => void session.host.attachTable()}>
          Attach a table
        </button>{" "}
        that has the outcomes, to see the model's score.
      </p>
    );
  // The report takes only names and units from this, and the tree on screen may be a summary.
  const tree = { ...source.summary, target: table.target, validation: undefined, predictionRange: undefined };
  const shown: ReportProps | undefined = answer && !loading ? { report: answer, tree, basis: "Table" } : undefined;
  return (
    <div class="score-tab">
      <section class="verdict" aria-label="Verdict">
        <h2>
          The whole model on {countOf(answer?.rows ?? table.rows, "row")} of {table.name}
        </h2>
        <p class="soft">If the model was fitted to these rows, it will do worse on new ones.</p>
        <div class="figures-room">
          {loading && <progress aria-label="Scoring" value={done} />}
          {shown && <ReportFigures {...shown} />}
          {problem && <Problem message={problem} />}
        </div>
      </section>
      <div class="score-cards">
        <div class="report-cards">{shown && <ReportCards {...shown} />}</div>
      </div>
    </div>
  );
}
