import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Place } from "../../diagram/unfold";
import type { Trace } from "../../protocol/what-if";
import type { DiagramProps } from "../diagram/diagram";
import type { Session } from "../session";
import { placeOf } from "../steer/steering";
import { useQuery, type QueryState } from "../use-query";
import { whatIf } from "./what-if";

/** Sends the tried row down the tree, unfolds its path and gives the emphasis that lights it. */
export function useTrace(session: Session): { trace: QueryState<Trace>; emphasis: DiagramProps["emphasis"] } {
  const values = whatIf.values.value.filter(({ text }) => text !== "");
  const trace = useQuery(session, "trace", whatIf.isOpen.value ? { values } : undefined);
  const place = trace.answer && placeOf(trace.answer.turns);
  // The view follows the row when its values change, but not when a refit sends it elsewhere.
  const followed = useRef<{ values: string; place: Place }>(undefined);
  useLayoutEffect(() => {
    if (trace.loading) return;
    const [before, key] = [followed.current, JSON.stringify(values)];
    followed.current = place === undefined ? undefined : { values: key, place };
    if (place === undefined || before?.values === key || before?.place === place) return;
    session.diagram.attend(place);
  }, [trace.answer]);
  // The whole tree comes back once the row is put away.
  useLayoutEffect(() => {
    const { diagram } = session;
    if (!whatIf.isOpen.value || !diagram.isAutomatic) return undefined;
    return () => {
      if (!whatIf.isOpen.peek() && diagram.selected.peek() === undefined) diagram.reset();
    };
  }, [whatIf.isOpen.value]);
  const emphasis = useMemo<DiagramProps["emphasis"]>(
    () => (place === undefined ? undefined : (shown) => (place.startsWith(shown.place) ? "highlighted" : "muted")),
    [place],
  );
  return { trace, emphasis };
}
