import "../../../media/styles/segments.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { formatCount } from "../../model/format";
import { SEGMENTS_PER_PAGE, type SegmentPage, type SegmentsRequest } from "../../model/segments";
import type { TreeSummary } from "../../model/tree";
import { Pager } from "../compare/pager";
import { Problem } from "../messages";
import type { TabProps } from "../session";
import { SelectField } from "../ui/controls";
import { useQuery } from "../use-query";
import { SegmentTable } from "./segment-table";

/** Outlives the tab, so that a visit to the diagram loses nothing. */
const choices = signal<SegmentsRequest>({ order: "value", descending: true, page: 0 });

function choose(change: Partial<SegmentsRequest>): void {
  choices.value = { ...choices.value, page: 0, ...change };
}

export function SegmentsTab({ session, source }: TabProps): JSX.Element {
  const tree = source.summary;
  const { testSet } = session.state.value;
  const tested = useQuery(session, "testedSegments", testSet && { ...choices.value, testKey: testSet.key });
  const showsTest = testSet && !tested.problem;
  const plain = useQuery(session, "segments", showsTest ? undefined : choices.value);
  const { answer, problem, loading } = showsTest ? tested : plain;
  const { classes } = tree;
  const page = answer && (answer.className === undefined) === !classes ? answer : undefined;
  return (
    <div class="segments-tab">
      <header>
        {classes && (
          <SelectField
            label={`Rate of ${tree.target} =`}
            value={page?.className}
            choices={classes.map((name) => ({ value: name, label: name }))}
            onChange={(className) => choose({ className })}
          />
        )}
        <p>{wordBasis(tree, page?.overall.test && testSet?.name, session.recipe.value?.weight)}</p>
        {!testSet && (
          <button class="link" onClick={() => void session.host.chooseTestSet()}>
            Choose a test set…
          </button>
        )}
        {page && tree.leaves > SEGMENTS_PER_PAGE && <Pages page={page} leaves={tree.leaves} />}
      </header>
      {[tested.problem, plain.problem].map((message) => message && <Problem message={message} />)}
      {page ? (
        <SegmentTable
          session={session}
          source={source}
          page={page}
          stale={loading}
          sort={choices.value}
          onSort={choose}
        />
      ) : (
        !problem && <p class="empty">Measuring the segments…</p>
      )}
    </div>
  );
}

function wordBasis({ provisional, sample }: TreeSummary, testName?: string, weight?: string): string {
  return [
    provisional && "This tree is provisional.",
    `${testName ? "Training figures" : "Figures"} come from the ${sample ? "sampled " : ""}rows that the tree was fitted to, which flatters the most extreme segments.`,
    testName && `Test figures come from ${testName}.`,
    weight !== undefined && `All but row counts are weighted by ${weight}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function Pages({ page: { page, segments }, leaves }: { page: SegmentPage; leaves: number }): JSX.Element {
  const first = page * SEGMENTS_PER_PAGE;
  const last = first + segments.length;
  return (
    <Pager
      unit="page"
      text={`${formatCount(first + 1)}–${formatCount(last)} of ${formatCount(leaves)}`}
      onPrevious={page > 0 ? () => choose({ page: page - 1 }) : undefined}
      onNext={last < leaves ? () => choose({ page: page + 1 }) : undefined}
    />
  );
}
