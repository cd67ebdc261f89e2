import "../../media/styles/messages.css";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf } from "../wording/format";
import type { Note } from "../model/note";
import type { ViewState } from "../protocol/webview";
import { withColumn } from "../model/recipe-change";
import { RemedyButton } from "./data/read-notes";
import { DefaultButton } from "./score/default-button";
import { LEFT_OUT, orderNotes, WARNINGS } from "./note-order";
import type { Session } from "./session";
import { withLabels } from "./toolbar/option-labels";
import { Icon, IconButton } from "./ui/controls";

const COLUMN_ACTIONS = {
  use: (column: string) => `Use ${column} anyway`,
  restore: (column: string) => `Put ${column} back`,
  drop: (column: string) => `Refit without ${column}`,
};

interface ProblemProps {
  message: string;
  onDismiss?: () => void;
  /** A way forward, after the message. */
  children?: ComponentChildren;
}

export function Problem({ message, onDismiss, children }: ProblemProps): JSX.Element {
  return (
    <div class="message problem" role="alert">
      <Icon name="error" />
      <p>
        {withLabels(message)} {children}
      </p>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

/** It takes no room from the view, so that nothing moves when work starts or ends. */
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

/** One quiet line, which opens into every note. Those that decide the score are never folded away. */
export function Notes({ notes, session }: { notes: Note[]; session: Session }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const { all, lead, unsaid } = orderNotes(notes, session.source.value?.summary.columns ?? []);
  const more = unsaid === all.length ? countOf(unsaid, "note") : countOf(unsaid, "more note");
  return (
    <div class="notes" role="group" aria-label="Notes">
      {(showsAll ? all : lead).map((note, index) => (
        <div class={WARNINGS.has(note.kind) ? `message warning ${note.kind}` : "message"}>
          <Icon name={WARNINGS.has(note.kind) ? "warning" : "info"} />
          <p>
            {note.message} <NoteButton session={session} note={note} />
          </p>
          {unsaid > 0 && index === 0 && (
            <button class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Show fewer" : more}
            </button>
          )}
        </div>
      ))}
    </div>
  );
}

function NoteButton({ session, note }: { session: Session; note: Note }): JSX.Element {
  const { kind, column } = note;
  if (kind === "criterion" || kind === "counts") return <DefaultButton session={session} note={note} />;
  if (kind === "folds") {
    return (
      <button class="link wraps" onClick={() => session.refit({ validate: "random" })}>
        Hold out random rows instead
      </button>
    );
  }
  // A leak is either left out already, or in use under a warning.
  const role = session.source.value?.summary.columns.find(({ name }) => name === column)?.role;
  const action =
    LEFT_OUT.has(kind) || kind === "stand-in" || (kind === "leak" && role === "leak")
      ? "use"
      : kind === "leak"
        ? "drop"
        : undefined;
  if (action && column !== undefined) return <ColumnButton session={session} column={column} action={action} />;
  return <RemedyButton session={session} note={note} />;
}

interface ColumnButtonProps {
  session: Session;
  column: string;
  action: keyof typeof COLUMN_ACTIONS;
}

/** Refits with a column put in or left out. */
export function ColumnButton({ session, column, action }: ColumnButtonProps): JSX.Element {
  const refit = (): void => session.refit(withColumn(session.recipe.value!, column, action !== "drop"));
  return (
    <button class="link wraps" onClick={refit}>
      {COLUMN_ACTIONS[action](column)}
    </button>
  );
}
