import "../../../media/styles/test-set.css";
import type { JSX } from "preact";
import { countOf } from "../../wording/format";
import { ReportCards, ReportFigures } from "../score/report";
import type { TabProps } from "../session";
import { useQuery } from "../use-query";
import { TestMessages } from "./test-messages";
import { TestSetChoice } from "./test-set-choice";

/** The tree's score on a second file, or the offer to choose one. */
export function TestScore({ session, source: { summary: tree } }: TabProps): JSX.Element {
  const { testSet } = session.state.value;
  const asked = useQuery(session, "testScore", testSet && { testKey: testSet.key });
  const { answer, loading } = asked;
  if (!testSet) {
    return (
      <p class="test-offer">
        <TestSetChoice session={session} />{" "}
        {tree.validationBeforeSteering
          ? "A second file is the only honest way to score a steered tree."
          : "Score this tree on a second file that it has never seen."}
      </p>
    );
  }
  // The answer before may be about a tree of the other task, which cannot be worded as this one.
  const score = answer?.report.task === tree.task ? answer : undefined;
  const report = score && ({ report: score.report, tree, basis: "Test" } as const);
  return (
    <section class="test-score" aria-label="Test set" aria-busy={loading}>
      <header>
        <h2>On the test set</h2>
        <span class="soft">
          {testSet.name}
          {loading ? " · scoring…" : score && ` · ${countOf(score.report.rows, "row")}`}
        </span>
        <TestSetChoice session={session} />
      </header>
      <TestMessages session={session} asked={asked} remarks={score} />
      {report && <ReportFigures {...report} />}
      {report && (
        <div class="score-cards">
          <ReportCards {...report} />
        </div>
      )}
    </section>
  );
}
