import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Found } from "../diagram/stage";
import type { TabProps } from "../session";
import { useQuery } from "../use-query";

export interface Search {
  /** Undefined while the search is closed. */
  text?: string;
  setText: (text: string | undefined) => void;
  /** Undefined until the text has been looked for. */
  found?: Found;
  /** Which of the hits is the current one, from 0. */
  index: number;
  problem?: string;
  step: (by: 1 | -1) => void;
}

/** Looks for text in the whole tree, drawn or not, and takes the diagram to the current hit. */
export function useSearch({ session, source }: TabProps): Search {
  const [text, setText] = useState<string>();
  const { answer, loading, problem } = useQuery(session, "findNodes", text?.trim() ? { text } : undefined);
  const hits = loading ? undefined : answer;
  // A new object each time the user types or steps. A refit makes none, and so leaves the view alone.
  const [wanted, setWanted] = useState({ index: 0, isVisited: false });
  const index = hits && wanted.index < hits.length ? wanted.index : 0;
  const current = hits?.at(index);

  useLayoutEffect(() => {
    if (current === undefined || wanted.isVisited) return undefined;
    let isWanted = true;
    source.placeOf(current).then(
      (place) => {
        if (!isWanted) return;
        session.diagram.visit(place);
        setWanted({ index, isVisited: true });
      },
      // The host refuses requests about a tree it has replaced, and the new tree is searched afresh.
      () => undefined,
    );
    return () => (isWanted = false);
  }, [source, current, wanted]);

  const ids = useMemo(() => hits && new Set(hits), [hits]);
  return {
    text,
    setText(next) {
      setText(next);
      setWanted({ index: 0, isVisited: false });
    },
    found: useMemo(() => ids && { ids, current }, [ids, current]),
    index,
    problem,
    step(by) {
      if (hits?.length) setWanted({ index: (index + by + hits.length) % hits.length, isVisited: false });
    },
  };
}
