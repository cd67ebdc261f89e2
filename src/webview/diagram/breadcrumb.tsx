import type { JSX } from "preact";
import { ancestorPlace, ROOT, type Place } from "../../diagram/unfold";
import { countOf } from "../../wording/format";
import { columnNamed, wordBranch } from "../../wording/tree";
import { Icon } from "../ui/controls";
import type { Drawing } from "./use-drawing";

const SHOWN_TURNS = 3;
const LEVEL_LIMIT = 3;

/** The way from the root to a drawing that starts lower down. */
export function Breadcrumb({ drawing, onGo }: { drawing: Drawing; onGo: (top: Place) => void }): JSX.Element {
  const { source, top } = drawing;
  // Counting a single skipped level would take as much room as naming it.
  const turns = source.turnsTo(top.id, top.node.depth === SHOWN_TURNS + 1 ? SHOWN_TURNS + 1 : SHOWN_TURNS);
  const skipped = top.node.depth - turns.length;
  const crumbs = [
    { text: "Whole tree", place: ROOT },
    ...(skipped > 0 ? [{ text: countOf(skipped, "level"), place: ancestorPlace(top.place, turns.length) }] : []),
    ...turns.map(({ from: { split }, position }, index) => ({
      text: wordBranch(split!, position, columnNamed(source.summary, split!.column), LEVEL_LIMIT),
      place: ancestorPlace(top.place, turns.length - 1 - index),
    })),
  ];
  return (
    <nav class="breadcrumb" aria-label="Way to this subtree">
      {crumbs.map(({ text, place }, index) => (
        <>
          {index > 0 && <Icon name="chevron-right" />}
          <button class="link" title={text} aria-current={place === top.place} onClick={() => onGo(place)}>
            {text}
          </button>
        </>
      ))}
    </nav>
  );
}
