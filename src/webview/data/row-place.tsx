import type { JSX } from "preact";
import { formatCount } from "../../wording/format";
import type { Session } from "../session";

/** Whether the data is text, whose rows are on lines that an editor can show. */
export function hasLines(session: Session): boolean {
  return session.state.value.table?.unit !== "row";
}

/** Heads a column of `RowPlace`s. */
export function placeHeading(session: Session): string {
  return hasLines(session) ? "Line" : "Row";
}

/** Where a row is in its file. In a text file it leads there. */
export function RowPlace({ session, line }: { session: Session; line: number }): JSX.Element {
  if (!hasLines(session)) return <span>{formatCount(line)}</span>;
  return (
    <button class="link" title={`Open line ${line} of the file`} onClick={() => session.host.showLine(line)}>
      {formatCount(line)}
    </button>
  );
}
