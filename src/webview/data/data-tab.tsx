import "../../../media/styles/data-tab.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { countOf, formatCount } from "../../wording/format";
import { searchKey } from "../../wording/search-key";
import type { ColumnSummary } from "../../protocol/table-summary";
import { Problem } from "../messages";
import type { Session } from "../session";
import { Pager } from "../ui/pager";
import { useFindKey } from "../ui/use-find-key";
import { useQuery } from "../use-query";
import { ColumnGrid } from "./column-grid";
import { Overrides } from "./overrides";
import { ReadNotes } from "./read-notes";
import { hasLines } from "./row-place";
import { TypeDetail, type Detail } from "./type-detail";

/** Only a page of columns is described and drawn, however wide the table is. */
const PAGE = 40;

/** What was understood of the file. It needs no tree, and its overrides need no table. */
export function DataTab({ session }: { session: Session }): JSX.Element {
  const { table, busy } = session.state.value;
  const [search, setSearch] = useState("");
  const [detail, setDetail] = useState<Detail>();
  const finder = useRef<HTMLInputElement>(null);
  useFindKey(() => finder.current?.focus());
  const [wantedStart, setStart] = useState(0);
  const found = matching(table?.columns ?? [], search);
  const start = wantedStart < found.length ? wantedStart : 0;
  const columns = found.slice(start, start + PAGE).map(({ name }) => name);
  const preview = useQuery(session, "preview", table && { columns });
  // A long table shows its first rows at once, and its distributions when they are ready.
  const profile = useQuery(session, "profile", table && { columns });
  const { answer } = preview;
  const problem = preview.problem ?? profile.problem;
  const loading = preview.loading || profile.loading;
  const ofRows = answer?.sampledFrom && `, a random sample of ${formatCount(answer.sampledFrom)}`;
  return (
    <div class="data-tab">
      <Overrides session={session} dialect={answer?.dialect} />
      {table && <ReadNotes session={session} notes={table.notes} />}
      <div class="data-bar">
        {table && (
          <p role="status">
            {countOf(table.rows, "row")}
            {ofRows} · {countOf(table.columns.length, "column")}
          </p>
        )}
        {hasLines(session) && (
          <button class="link" onClick={() => session.host.showLine(answer?.dialect?.headerRow || 1)}>
            Open the file
          </button>
        )}
        {loading && <progress aria-label="Describing columns" value={profile.done} />}
        {table && (
          <label class="field">
            <input
              ref={finder}
              type="search"
              aria-label="Find a column"
              placeholder="Find a column"
              value={search}
              onInput={(event) => {
                setSearch(event.currentTarget.value);
                setStart(0);
              }}
            />
          </label>
        )}
        <Pager unit="columns" start={start} size={PAGE} total={found.length} onChange={setStart} />
      </div>
      {detail && <TypeDetail key={detail} session={session} detail={detail} onClose={() => setDetail(undefined)} />}
      {problem && <Problem message={problem} />}
      {!table && !busy && <p class="empty">The file could not be read. Change a setting above, or mend the file.</p>}
      {table && found.length === 0 && <p class="empty">No column's name contains “{search}”.</p>}
      {answer && found.length > 0 && (
        <ColumnGrid
          session={session}
          preview={answer}
          profiles={loading ? undefined : profile.answer}
          asked={detail}
          onDetail={setDetail}
        />
      )}
    </div>
  );
}

function matching(columns: ColumnSummary[], search: string): ColumnSummary[] {
  const part = searchKey(search);
  return columns.filter(({ name }) => searchKey(name).includes(part));
}
