import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CHANGED_ROWS_PAGE, type Comparison } from "../../model/comparison";
import { formatCount } from "../../model/format";
import { Problem } from "../messages";
import type { Session } from "../session";
import { useQuery } from "../use-query";
import { Pager } from "./pager";

/** The rows that the trees predict differently, a page at a time, each leading to its line in the file. */
export function ChangedRowList({ session, comparison }: { session: Session; comparison: Comparison }): JSX.Element {
  const { panes, trees, rowsChanged } = comparison;
  const [offset, setOffset] = useState(0);
  const { answer, problem } = useQuery(session, "changedRows", { panes, offset });
  if (rowsChanged === 0) return <p>The trees predict the same for every row.</p>;
  if (problem) return <Problem message={problem} />;
  const end = Math.min(offset + CHANGED_ROWS_PAGE, rowsChanged);
  const { target, task } = trees[0].summary;
  const headings = ["Line", `Actual ${target}`, ...trees.map(({ label }) => label), ...(answer?.columns ?? [])];
  return (
    <>
      <div class="place">
        {rowsChanged > CHANGED_ROWS_PAGE && (
          <Pager
            unit="page"
            text={`${formatCount(offset + 1)}–${formatCount(end)} of ${formatCount(rowsChanged)}`}
            onPrevious={offset > 0 ? () => setOffset(offset - CHANGED_ROWS_PAGE) : undefined}
            onNext={end < rowsChanged ? () => setOffset(end) : undefined}
          />
        )}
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
                <button class="link" aria-label={`Show line ${line}`} onClick={() => session.host.showLine(line)}>
                  {formatCount(line)}
                </button>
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
