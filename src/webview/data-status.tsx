import "../../media/styles/saved.css";
import type { JSX } from "preact";
import type { Session } from "./session";
import { Icon } from "./ui/controls";

/** Says what is the matter with the tree's data, for as long as it is, and offers the ways on. */
export function DataBanner({ session }: { session: Session }): JSX.Element | null {
  const { host, tab } = session;
  const { data, tree } = session.state.value;
  if (!data.message) return null;
  const action = (label: string, onClick: () => void): JSX.Element => (
    <button class="link" onClick={onClick}>
      {label}
    </button>
  );
  const isChanged = data.kind === "changed";
  const isComparing = isChanged && tab.value === "compare";
  const canRefit = session.recipe.value && (isChanged || data.kind === "stale");
  return (
    <div class="message saved-banner" role="status">
      <Icon name="warning" />
      <p>
        {data.message}{" "}
        {isChanged
          ? "The tree is as it was saved; rivals, segments and scores use the rows there now."
          : tree && "The tree is kept as it was."}
      </p>
      <div>
        {canRefit && isChanged && !isComparing && action("Compare with a refit", () => (tab.value = "compare"))}
        {canRefit && action(isComparing ? "Use the refit" : "Refit", () => session.refit({}))}
        {data.kind === "outside" && action("Read it", () => void host.allowData())}
        {action("Locate the data…", () => void host.locateData())}
      </div>
    </div>
  );
}

/** Stands in for a tab that cannot be drawn from the tree alone. */
export function NeedsRows(): JSX.Element {
  return <p class="empty refusal">This tab needs the tree's data. Locate it, or mend the file.</p>;
}
