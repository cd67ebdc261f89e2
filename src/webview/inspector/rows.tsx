import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasLines, placeHeading, RowPlace } from "../data/row-place";
import { IconButton } from "../ui/controls";
import { Pager } from "../ui/pager";
import { useQuery } from "../use-query";
import { whatIf } from "../what-if/what-if";
import { Section } from "./section";
import { current, type Inspection } from "./use-inspection";

const PAGE = 10;

/** The node's rows, a page at a time. Each leads to its line in the file, and to its path. */
export function Rows({ session, positions }: Pick<Inspection, "session" | "positions">): JSX.Element {
  const key = `${session.source.value?.revision}:${positions}`;
  const [page, setPage] = useState({ key, from: 0 });
  const from = page.key === key ? page.from : 0;
  const query = useQuery(session, "nodeRows", { positions, from, count: PAGE });
  const { answer, problem } = current(query);
  // The last page's total stands while the next is fetched, so that the pager keeps the focus.
  const total = query.answer?.total ?? 0;
  const pager = (
    <Pager unit="rows" start={from} size={PAGE} total={total} onChange={(to) => setPage({ key, from: to })} />
  );
  return (
    <Section title="Rows" actions={pager} problem={problem}>
      {answer && (
        <div class="row-page">
          <table class="figures">
            <thead>
              <tr>
                <th>{placeHeading(session)}</th>
                {answer.columns.map((name) => (
                  <th title={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {answer.rows.map(({ line, cells }) => (
                <tr>
                  <td>
                    <IconButton
                      icon="beaker"
                      label={hasLines(session) ? `Try the row on line ${line}` : `Try row ${line}`}
                      onClick={() => void whatIf.pick(session, line)}
                    />
                    <RowPlace session={session} line={line} />
                  </td>
                  {cells.map((cell) => (
                    <td title={cell ?? undefined}>{cell ?? <i class="remark">missing</i>}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Section>
  );
}
