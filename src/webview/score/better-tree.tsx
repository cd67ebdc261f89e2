import "../../../media/styles/offer.css";
import type { JSX } from "preact";
import { MOST_LOOKAHEAD_LEAVES } from "../../model/lookahead";
import { wordLookahead } from "../../wording/lookahead";
import type { TabProps } from "../session";
import { Icon } from "../ui/controls";

const ICONS: Record<string, string> = {
  better: "pass",
  "better-odds": "pass",
  worse: "warning",
  "worse-odds": "warning",
};

/** Offers look-ahead search and, once it has run, says whether it helped. */
export function BetterTree({ session, source: { summary: tree } }: TabProps): JSX.Element | null {
  const { recipe } = session.state.value.tree!;
  if (tree.lookahead) {
    const compare = (): void => {
      session.panes.value = [{}, { search: "greedy" }];
      session.tab.value = "compare";
    };
    return (
      <div class="offer" role="status">
        <p>
          <Icon name={ICONS[tree.lookahead.verdict] ?? "info"} /> {wordLookahead(tree)}
        </p>
        <p class="links">
          {tree.lookahead.verdict !== "unchanged" && (
            <button class="link" onClick={compare}>
              Compare the two
            </button>
          )}
          <button class="link" onClick={() => session.refit({ search: undefined })}>
            Back to the greedy tree
          </button>
        </p>
      </div>
    );
  }
  // Look-ahead refuses these two, and a single leaf has no size to keep.
  const isSuited = tree.criterion !== "gain-ratio" && recipe.maxFeatures === undefined;
  const hasSize = tree.leaves > 2 || (recipe.maxDepth ?? recipe.maxLeaves) !== undefined;
  if (tree.provisional || !isSuited || !hasSize || tree.leaves > MOST_LOOKAHEAD_LEAVES) return null;
  return (
    <div class="offer">
      <button disabled={session.state.value.busy !== undefined} onClick={() => session.refit({ search: "lookahead" })}>
        Find a better tree of this size
      </button>
      <p class="soft">Tries several splits at each node, and keeps the one that ends best.</p>
    </div>
  );
}
