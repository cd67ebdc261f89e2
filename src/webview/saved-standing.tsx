import "../../media/styles/saved.css";
import type { JSX } from "preact";
import type { SavedState, TabName } from "../protocol/webview";
import type { Session } from "./session";
import { Icon } from "./ui/controls";

/** Whether the data can be read, but no longer gives the saved tree. */
export function hasDrifted(saved?: SavedState): boolean {
  return saved?.standing === "changed" || saved?.standing === "differs";
}

/** Whether the rows behind the tree are at hand, or about to be. */
export function hasRows(saved?: SavedState): boolean {
  return saved?.message === undefined;
}

export function canShow(tab: TabName, saved: SavedState): boolean {
  return saved.standing === "current" || tab === "tree" || (tab === "compare" && hasDrifted(saved));
}

/** Says how a saved tree stands to its data, and offers the ways on. */
export function SavedBanner({ session, saved }: { session: Session; saved: SavedState }): JSX.Element {
  const { host, tab } = session;
  const action = (label: string, onClick: () => void): JSX.Element => (
    <button class="link" onClick={onClick}>
      {label}
    </button>
  );
  const drifted = hasDrifted(saved);
  return (
    <div class="message saved-banner" role="status">
      <Icon name="warning" />
      <p>{saved.message} The saved tree is shown, exported and used to predict.</p>
      <div>
        {drifted && tab.value !== "compare" && action("Compare with a refit", () => (tab.value = "compare"))}
        {drifted && action(tab.value === "compare" ? "Use the refit" : "Refit", () => session.refit({}))}
        {saved.standing === "outside" && action("Read it", () => void host.allowData())}
        {!drifted && action("Locate the data…", () => void host.locateData())}
      </div>
    </div>
  );
}

/** Stands in for a tab that cannot be drawn from the tree file alone. */
export function NeedsRows({ saved }: { saved: SavedState }): JSX.Element {
  if (hasRows(saved)) return <p class="empty">Reading the data…</p>;
  return (
    <p class="empty refusal">
      This tab needs the rows that the tree was fitted to, which a tree file does not hold.
      {hasDrifted(saved) && " Refit to use the data as it is now."}
    </p>
  );
}
