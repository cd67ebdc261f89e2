import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf } from "../../wording/format";
import type { ReadOptions } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import type { Session } from "../session";
import { Icon } from "../ui/controls";
import { changed } from "./change-reading";

/** A wide table can have a note for every column. */
const NOTES_AT_ONCE = 50;

export function ReadNotes({ session, notes }: { session: Session; notes: ReadNote[] }): JSX.Element {
  const [shown, setShown] = useState(NOTES_AT_ONCE);
  return (
    <div class="notes" role="group" aria-label="Notes">
      {notes.slice(0, shown).map((note) => (
        <div class="message">
          <Icon name="info" />
          <p>
            {note.message} <RemedyButton session={session} note={note} />
          </p>
        </div>
      ))}
      {notes.length > shown && (
        <div class="message">
          <button class="link" onClick={() => setShown(2 * shown)}>
            {countOf(notes.length - shown, "more note")}
          </button>
        </div>
      )}
    </div>
  );
}

/** Makes the change that a note suggests or, if the user must choose a value, leads to the Data tab. */
export function RemedyButton({ session, note: { remedy } }: { session: Session; note: ReadNote }): JSX.Element | null {
  if (!remedy) return null;
  if (!Object.values(remedy).includes(null)) {
    return (
      <button class="link" onClick={() => session.reread(changed(session.read.value, remedy as ReadOptions))}>
        Make this change
      </button>
    );
  }
  if (session.tab.value === "data") return null;
  return (
    <button class="link" onClick={() => (session.tab.value = "data")}>
      Open the Data tab
    </button>
  );
}
