import "../../../media/styles/segments.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { SEGMENTS_PER_PAGE, type Segment, type SegmentsRequest } from "../../protocol/segments";
import type { TreeSummary } from "../../model/tree";
import { Problem } from "../messages";
import { ScoreNotes } from "../score/score-notes";
import type { TabProps } from "../session";
import { TestMessages } from "../test-set/test-messages";
import { TestSetChoice } from "../test-set/test-set-choice";
import { SelectField } from "../ui/controls";
import { Pager } from "../ui/pager";
import { useQuery } from "../use-query";
import { SegmentTable } from "./segment-table";
import { TableActions } from "./table-actions";
import { TickedBar } from "./ticked-bar";

/** These outlive the tab, so that a visit to the diagram loses nothing. */
const choices = signal<SegmentsRequest>({ order: "estimate", descending: true, page: 0 });
const ticks = signal<{ key?: string; segments: Segment[] }>({ segments: [] });

function choose(change: Partial<SegmentsRequest>): void {
  choices.value = { ...choices.value, page: 0, ...change };
}

/** An order by test figures cannot outlast the test set. */
function withoutTest(request: SegmentsRequest): SegmentsRequest {
  return request.order.startsWith("test") ? { ...request, order: "estimate", descending: true } : request;
}

export function SegmentsTab({ session, source }: TabProps): JSX.Element {
  const tree = source.summary;
  const { testSet } = session.state.value;
  const tested = useQuery(session, "testedSegments", testSet && { ...choices.value, testKey: testSet.key });
  const showsTest = Boolean(testSet && !tested.problem);
  const request = showsTest ? choices.value : withoutTest(choices.value);
  const plain = useQuery(session, "segments", showsTest ? undefined : request);
  const { answer, problem, loading } = showsTest ? tested : plain;
  const { classes } = tree;
  const page = answer && (answer.className === undefined) === !classes ? answer : undefined;
  // Ticked segments carry their figures, which hold for one tree, class and test set.
  const key = JSON.stringify([source.revision, page?.className, showsTest && testSet!.key]);
  const ticked = ticks.value.key === key ? ticks.value.segments : [];
  const tick = (segments: Segment[]): void => void (ticks.value = { key, segments });
  return (
    <div class="segments-tab">
      <ScoreNotes session={session} source={source} />
      <header>
        {classes && (
          <SelectField
            label={`Rate of ${tree.target} =`}
            value={page?.className}
            choices={classes.map((name) => ({ value: name, label: name }))}
            onChange={(className) => choose({ className })}
          />
        )}
        <Pager
          unit="segments"
          start={(page?.page ?? 0) * SEGMENTS_PER_PAGE}
          size={SEGMENTS_PER_PAGE}
          total={tree.leaves}
          onChange={(start) => choose({ page: start / SEGMENTS_PER_PAGE })}
        />
        <TableActions session={session} source={source} view={request} tested={showsTest} />
        <p>
          {wordBasis(tree, session.state.value.tree?.recipe.weight)} {testSet && `Test set: ${testSet.name}. `}
          <TestSetChoice session={session} />
        </p>
      </header>
      {plain.problem && <Problem message={plain.problem} />}
      <TestMessages session={session} asked={tested} remarks={page?.testRemarks} />
      {page ? (
        <SegmentTable
          session={session}
          source={source}
          page={page}
          stale={loading}
          sort={request}
          onSort={choose}
          ticked={ticked}
          onTick={tick}
        />
      ) : (
        !problem && <p class="empty">Measuring the segments…</p>
      )}
      {page && ticked.length > 0 && (
        <TickedBar session={session} source={source} page={page} ticked={ticked} onClear={() => tick([])} />
      )}
    </div>
  );
}

function wordBasis({ provisional, sample }: TreeSummary, weight?: string): string {
  return [
    provisional && "This tree is provisional.",
    `Training figures come from the ${sample ? "sampled " : ""}rows that chose the splits, which flatters the most extreme segments. The estimates for new rows allow for that.`,
    weight !== undefined && `All but row counts are weighted by ${weight}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
