import "../../media/styles/messages.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf } from "../model/format";
import type { Note } from "../model/note";
import type { ViewState } from "../model/protocol";
import type { Session } from "./session";
import { Icon, IconButton } from "./ui/controls";

const NOTES_AT_FIRST = 2;

export function Problem({ message, onDismiss }: { message: string; onDismiss?: () => void }): JSX.Element {
  return (
    <div class="message problem" role="alert">
      <Icon name="error" />
      <p>{message}</p>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

/** Lies over the view, so that nothing moves when work starts or ends. */
export function Busy({
  stage,
  done,
  onCancel,
}: NonNullable<ViewState["busy"]> & { onCancel: () => void }): JSX.Element {
  return (
    <div class="busy">
      <span role="status">{stage}…</span>
      <progress aria-label={stage} value={done} />
      <button class="link" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

export function Notes({ notes, session }: { notes: Note[]; session: Session }): JSX.Element {
  const include = (column: string): void =>
    session.refit({ include: [...(session.recipe.value?.include ?? []), column] });
  const [showsAll, setShowsAll] = useState(false);
  const extra = notes.length - NOTES_AT_FIRST;
  return (
    <div class="notes" role="group" aria-label="Notes">
      {(showsAll ? notes : notes.slice(0, NOTES_AT_FIRST)).map(({ kind, message, column }, index, { length }) => (
        <div class="message">
          <Icon name="info" />
          <p>
            {message}{" "}
            {(kind === "identifier" || kind === "noise") && column !== undefined && (
              <button class="link" aria-label={`Use ${column} anyway`} onClick={() => include(column)}>
                Use it anyway
              </button>
            )}
          </p>
          {extra > 0 && index === length - 1 && (
            <button class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Show fewer" : countOf(extra, "more note")}
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
