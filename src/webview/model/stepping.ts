import { useEffect, useRef, useState } from "preact/hooks";
import type { ModelView } from "../../protocol/ensemble";
import type { Session } from "../session";

const STEPS: Record<string, number | undefined> = { "[": -1, "]": 1, PageUp: -1, PageDown: 1 };

export interface Stepping {
  /** The tree that is shown or on its way. Undefined for a summary. */
  tree?: number;
  goTo(tree: number): void;
}

/** Moves among a model's trees, also by key. Quick steps build on each other, without waiting to be drawn. */
export function useStepping({ session, model }: { session: Session; model: ModelView }): Stepping {
  const [asked, setAsked] = useState<number>();
  const requests = useRef(0);
  const tree = asked ?? ("tree" in model.part ? model.part.tree : undefined);
  const latest = useRef(tree);
  latest.current = tree;
  const goTo = (wanted: number): void => {
    const next = Math.max(0, Math.min(model.treeCount - 1, Math.round(wanted)));
    if (next === latest.current) return;
    const request = ++requests.current;
    setAsked((latest.current = next));
    void session.host.showPart({ tree: next }).finally(() => request === requests.current && setAsked(undefined));
  };
  useEffect(() => {
    const step = (event: KeyboardEvent): void => {
      const by = STEPS[event.key];
      const isTyping = (event.target as Element).closest("input, select");
      // AltGr, which many keyboards need for a bracket, arrives as Ctrl and Alt.
      const isCommand = event.metaKey || (event.ctrlKey && !event.altKey);
      if (!by || isTyping || isCommand || latest.current === undefined || session.tab.value !== "tree") return;
      event.preventDefault();
      goTo(latest.current + by);
    };
    window.addEventListener("keydown", step);
    return () => window.removeEventListener("keydown", step);
  }, [model.treeCount]);
  return { tree, goTo };
}
