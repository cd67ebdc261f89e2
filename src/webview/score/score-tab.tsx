import type { JSX } from "preact";
import { Problem } from "../messages";
import type { TabProps } from "../session";
import { TestScore } from "../test-set/test-score";
import { useQuery } from "../use-query";
import { BetterTree } from "./better-tree";
import { Importance } from "./importance";
import { LeftOut } from "./left-out";
import { Card, ReportCards, ReportFigures, type ReportProps } from "./report";
import { ScoreNotes } from "./score-notes";
import { canResize, SizePicker } from "./size-picker";
import { Verdict, wordCaveats } from "./verdict";

export function ScoreTab(props: TabProps): JSX.Element {
  const { target, task, validation } = props.source.summary;
  return (
    <div class="score-tab">
      <ScoreNotes {...props} />
      {props.session.state.value.testSet && <TestScore {...props} />}
      {/* The last figures stay while the next are worked out, unless they measure something else. */}
      <Scores key={JSON.stringify([target, task, validation === undefined])} {...props} />
    </div>
  );
}

function Scores(props: TabProps): JSX.Element {
  const { session, source } = props;
  const tree = source.summary;
  const { recipe } = session.state.value.tree!;
  const { answer, problem, loading } = useQuery(session, "scoreReport", tree.provisional ? undefined : {});
  const shown: ReportProps | undefined = answer && {
    report: answer.report,
    tree,
    basis: answer.heldOut ? "Validated" : "Training",
  };
  return (
    <>
      <section class="verdict" aria-label="Verdict">
        <Verdict {...props} />
        <div class="figures-room" aria-busy={loading}>
          {shown && <ReportFigures {...shown} />}
          {problem && <Problem message={problem} />}
        </div>
        {tree.validation && <p class="soft caveats">{wordCaveats(tree, recipe)}</p>}
        {!session.state.value.testSet && <TestScore {...props} />}
        <BetterTree {...props} />
      </section>
      {!tree.provisional && (
        <div class="score-cards">
          {canResize(tree, recipe) && (
            <Card title="Size">
              <SizePicker {...props} height={210} />
            </Card>
          )}
          <div class="report-cards" aria-busy={loading}>
            {shown && <ReportCards {...shown} />}
          </div>
          <Importance {...props} />
          <LeftOut {...props} />
        </div>
      )}
    </>
  );
}
