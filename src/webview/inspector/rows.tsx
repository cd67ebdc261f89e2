import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../../model/format";
import { Icon, IconButton } from "../ui/controls";
import { useQuery } from "../use-query";
import { whatIf } from "../what-if/what-if";
import { Section } from "./section";
import { current, type Inspection } from "./use-inspection";

const PAGE = 10;

/** The node's rows, a page at a time. Each leads to its line in the file, and to its path. */
export function Rows({ session, positions, detail }: Inspection): JSX.Element {
  const key = `${session.source.value?.revision}:${positions}`;
  const [page, setPage] = useState({ key, from: 0 });
  const from = page.key === key ? page.from : 0;
  const { answer, problem } = current(useQuery(session, "nodeRows", { positions, from, count: PAGE }));
  const total = detail.answer?.node.rows ?? 0;
  const turn = (label: string, icon: string, to: number): JSX.Element => (
    <button
      class="quiet"
      title={label}
      aria-label={label}
      disabled={to < 0 || to >= total}
      onClick={() => setPage({ key, from: to })}
    >
      <Icon name={icon} />
    </button>
  );
  const pager = total > PAGE && (
    <div class="pager">
      <span class="remark">
        {formatCount(from + 1)}–{formatCount(Math.min(total, from + PAGE))} of {formatCount(total)}
      </span>
      {turn("Previous rows", "chevron-left", from - PAGE)}
      {turn("Next rows", "chevron-right", from + PAGE)}
    </div>
  );
  return (
    <Section title="Rows" actions={pager} problem={problem}>
      {answer && (
        <div class="row-page">
          <table class="figures">
            <thead>
              <tr>
                <th>Line</th>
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
                      label={`Try the row on line ${line}`}
                      onClick={() => void whatIf.pick(session, line)}
                    />
                    <button
                      class="link"
                      title={`Open line ${line} of the file`}
                      onClick={() => session.host.showLine(line)}
                    >
                      {line}
                    </button>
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
