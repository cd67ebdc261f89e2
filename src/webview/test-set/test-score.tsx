import "../../../media/styles/test-set.css";
import type { JSX } from "preact";
import { countOf } from "../../model/format";
import { trainingDataWarning } from "../../model/test-set";
import { Notes, Problem } from "../messages";
import { ReportCards, ReportFigures } from "../score/report";
import type { TabProps } from "../session";
import { Icon } from "../ui/controls";
import { useQuery } from "../use-query";

/** The tree's score on a second file, or the offer to choose one. */
export function TestScore({ session, source: { summary: tree } }: TabProps): JSX.Element {
  const { host } = session;
  const { testSet } = session.state.value;
  const { answer, problem, loading } = useQuery(session, "testScore", testSet && { testKey: testSet.key });
  if (!testSet) {
    return (
      <p class="test-offer">
        <button class="link" onClick={() => void host.chooseTestSet()}>
          Choose a test set…
        </button>{" "}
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
        <button class="link" aria-label="Change the test set" onClick={() => void host.chooseTestSet()}>
          Change…
        </button>
        <button class="link" aria-label="Remove the test set" onClick={() => void host.removeTestSet()}>
          Remove
        </button>
      </header>
      {problem && <Problem message={problem} />}
      {score?.isTrainingData && (
        <div class="message test-warning" role="alert">
          <Icon name="warning" />
          <p>{trainingDataWarning(testSet.name)}</p>
        </div>
      )}
      {report && <ReportFigures {...report} />}
      {score && <Notes notes={score.notes} session={session} />}
      {report && (
        <div class="score-cards">
          <ReportCards {...report} />
        </div>
      )}
    </section>
  );
}
