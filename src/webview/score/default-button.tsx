import type { JSX } from "preact";
import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { Session } from "../session";

/** Takes back a choice that was made to suit the target. A note on a numeric target names its column. */
export function DefaultButton({ session, note }: { session: Session; note: Note }): JSX.Element {
  const [label, change]: [string, Partial<Recipe>] =
    note.kind === "counts"
      ? ["Treat it as classes", { task: "classification" }]
      : note.column === undefined
        ? ["Use Gini instead", { criterion: "gini" }]
        : ["Use variance instead", { criterion: "variance" }];
  return (
    <button class="link wraps" onClick={() => session.refit(change)}>
      {label}
    </button>
  );
}
