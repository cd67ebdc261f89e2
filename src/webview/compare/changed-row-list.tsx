import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CHANGED_ROWS_PAGE, type Comparison } from "../../protocol/comparison";
import { placeHeading, RowPlace } from "../data/row-place";
import { Problem } from "../messages";
import type { Session } from "../session";
import { Pager } from "../ui/pager";
import { useQuery } from "../use-query";

/** The rows that the trees predict differently, a page at a time, each leading to its line in the file. */
export function ChangedRowList({ session, comparison }: { session: Session; comparison: Comparison }): JSX.Element {
  const { panes, trees, rowsChanged } = comparison;
  const [offset, setOffset] = useState(0);
  const { answer, problem } = useQuery(session, "changedRows", { panes, offset });
  if (rowsChanged === 0) return <p>The trees predict the same for every row.</p>;
  if (problem) return <Problem message={problem} />;
  const { target, task } = trees[0].summary;
  const headings = [
    placeHeading(session),
    `Actual ${target}`,
    ...trees.map(({ label }) => label),
    ...(answer?.columns ?? []),
  ];
  return (
    <>
      <div class="place">
        <Pager unit="rows" start={offset} size={CHANGED_ROWS_PAGE} total={rowsChanged} onChange={setOffset} />
        {task === "classification" && <span>Shaded predictions are right.</span>}
      </div>
      <table class="changed-rows" aria-label="Rows that differ">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th scope="col">{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {answer?.rows.map(({ line, actual, predictions, cells }) => (
            <tr>
              <th scope="row">
                <RowPlace session={session} line={line} />
              </th>
              <td>{actual}</td>
              {predictions.map((prediction) => (
                <td class={task === "classification" && prediction === actual ? "chosen" : undefined}>{prediction}</td>
              ))}
              {cells.map((cell) => (
                <td class="soft">{cell ?? <em>missing</em>}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
