import type { JSX } from "preact";
import { Notes } from "../messages";
import type { TabProps } from "../session";

const DECIDING = new Set(["leak", "folds", "criterion", "counts"]);

/** The notes without which a score would be misread. Every tab that has a score shows them. */
export function ScoreNotes({ session, source }: TabProps): JSX.Element {
  return <Notes notes={source.summary.notes.filter(({ kind }) => DECIDING.has(kind))} session={session} />;
}
