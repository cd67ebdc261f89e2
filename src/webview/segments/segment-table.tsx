import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { classColor, NEUTRAL } from "../../diagram/palette";
import { placeAt } from "../../diagram/unfold";
import { formatCount, formatFigure, formatShare } from "../../wording/format";
import type { Figures, Forecast, Segment, SegmentOrder, SegmentPage, SegmentsRequest } from "../../protocol/segments";
import type { TabProps } from "../session";
import { Icon, IconButton } from "../ui/controls";
import { inReadingOrder } from "../../wording/reading-order";
import { IntervalPlot } from "./interval-plot";
import { wordValue } from "../../wording/segments";

type Sort = Pick<SegmentsRequest, "order" | "descending">;

interface SegmentTableProps extends TabProps {
  page: SegmentPage;
  /** The page is the answer to an earlier request, perhaps about another tree. */
  stale: boolean;
  sort: Sort;
  onSort: (sort: Sort) => void;
  ticked: Segment[];
  onTick: (ticked: Segment[]) => void;
}

/** A line ends between conditions if it can, and never after a comparison's sign. */
function Rule({ rule }: { rule: string }): JSX.Element {
  const conditions = inReadingOrder(rule)
    .replace(/ ([<≤>]) /g, " $1\u00a0")
    .split(" and ");
  return <>{conditions.flatMap((text, at) => (at === 0 ? [<span>{text}</span>] : [" ", <span>and {text}</span>]))}</>;
}

export function SegmentTable(props: SegmentTableProps): JSX.Element {
  const { session, source, page, stale, sort, onSort, ticked, onTick } = props;
  const { classes, target, sample } = source.summary;
  const { overall, className } = page;
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => scroller.current!.scrollTo({ top: 0 }), [page.page, sort.order, sort.descending]);
  const hasLift = overall.training.lift !== undefined;
  const measure = classes ? "Rate" : "Mean";
  const color = classes ? classColor(classes.indexOf(className!)) : NEUTRAL;
  const word = (value?: number): string => wordValue(value, source.summary);
  const wordInterval = ({ interval }: Partial<Forecast> = {}): string => interval?.map(word).join("\u00a0to ") ?? "–";

  const heading = (label: string, order: SegmentOrder, hint: string, kind?: string): JSX.Element => {
    const isSorted = sort.order === order;
    return (
      <th class={kind} aria-sort={isSorted ? (sort.descending ? "descending" : "ascending") : undefined}>
        <button
          title={hint}
          onClick={() => onSort({ order, descending: isSorted ? !sort.descending : order !== "tree" })}
        >
          {label}
          {isSorted && <Icon name={sort.descending ? "arrow-down" : "arrow-up"} />}
        </button>
      </th>
    );
  };
  const cells = (figures: Figures): JSX.Element => {
    const { training, forecast, test } = figures;
    return (
      <>
        <td>{formatCount(training.rows)}</td>
        <td class="minor">{formatShare(training.share)}</td>
        <td>{word(training.value)}</td>
        {hasLift && <td>{training.lift === undefined ? "–" : `${formatFigure(training.lift, 3)}×`}</td>}
        <td class="value new-rows">{word(forecast?.value)}</td>
        <td class="minor interval">{wordInterval(forecast)}</td>
        <td class="plot">
          <IntervalPlot {...figures} range={classes ? [0, 1] : page.range} overall={overall.training} color={color} />
        </td>
        {test && <td class="test">{formatCount(test.rows)}</td>}
        {test && <td class="value">{word(test.value)}</td>}
        {test && <td class="minor interval">{wordInterval(test)}</td>}
      </>
    );
  };
  const tickedIds = new Set(ticked.map(({ id }) => id));
  const tickBox = (segments: Segment[], label: string): JSX.Element => {
    const unticked = segments.filter(({ id }) => !tickedIds.has(id));
    const toggle = (): void =>
      onTick(
        unticked.length > 0
          ? [...ticked, ...unticked]
          : ticked.filter(({ id }) => !segments.some((own) => own.id === id)),
      );
    return (
      <td class="tick">
        <input type="checkbox" aria-label={label} checked={unticked.length === 0} disabled={stale} onChange={toggle} />
      </td>
    );
  };
  const show = ({ id, positions }: Segment): void => {
    batch(() => {
      session.diagram.reveal(placeAt(positions));
      session.tab.value = "tree";
    });
    void session.host.select(source.revision, id);
  };

  const subject = classes ? `The share of rows where ${target} is ${className}` : `The mean of ${target}`;
  return (
    <div class="segment-table" ref={scroller}>
      <table class={overall.test && "tested"} aria-label="Segments" aria-busy={stale}>
        <thead>
          <tr class="sides">
            <td colSpan={2} />
            <th colSpan={hasLift ? 4 : 3} scope="colgroup">
              Training
            </th>
            <th colSpan={2} scope="colgroup" class="new-rows">
              New rows
            </th>
            <td class="plot" />
            {overall.test && (
              <th colSpan={3} scope="colgroup" class="test">
                Test
              </th>
            )}
            <td />
          </tr>
          <tr>
            {tickBox(page.segments, "Tick every segment on this page")}
            {heading("Segment", "tree", "Sort as the leaves stand in the tree", "rule")}
            {heading("Rows", "rows", "Training rows")}
            <th title="Of all training rows">Share</th>
            {heading(measure, "value", subject)}
            {hasLift && <th title={`${measure} ÷ that of all rows`}>Lift</th>}
            {heading("Estimate", "estimate", `${subject}, as expected on new rows`, "new-rows")}
            {heading("95% interval", "low", "Sort by its lower end, which puts sure segments before small lucky ones")}
            <td class="plot">{overall.test && "● estimate ○ test"}</td>
            {overall.test && heading("Rows", "testRows", "Rows of the test set", "test")}
            {overall.test && heading(measure, "testValue", `${subject}, in the test set`)}
            {overall.test && <th>95% interval</th>}
            <td />
          </tr>
        </thead>
        <tbody inert={stale}>
          {source.summary.leaves > 1 && (
            <tr class="overall">
              <td />
              <th class="rule">All rows</th>
              {cells(overall)}
              <td />
            </tr>
          )}
          {page.segments.map((segment) => (
            <tr key={segment.id}>
              {tickBox([segment], `Tick ${segment.rule}`)}
              <th class="rule">
                <button title="Show in the tree" onClick={() => show(segment)}>
                  <Rule rule={segment.rule} />
                </button>
              </th>
              {cells(segment)}
              <td class="actions">
                <IconButton
                  icon="save"
                  label={sample ? "Save the whole file's rows in this segment as CSV…" : "Save these rows as CSV…"}
                  onClick={() => void session.host.saveSegmentRows(source.revision, [segment.id])}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
