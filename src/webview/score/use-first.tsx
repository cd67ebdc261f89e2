import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../../wording/format";

const AT_FIRST = 12;

/** The start of a long list, and a button for the rest. */
export function useFirst<Item>(items: Item[]): [shown: Item[], more: JSX.Element | false] {
  const [showsAll, setShowsAll] = useState(false);
  const more = items.length > AT_FIRST && (
    <button class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? "Show fewer" : `Show all ${formatCount(items.length)}`}
    </button>
  );
  return [showsAll ? items : items.slice(0, AT_FIRST), more];
}
