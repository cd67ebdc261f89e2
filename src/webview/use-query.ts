import { useLayoutEffect, useState } from "preact/hooks";
import type { Remedy } from "../protocol/errors";
import type { AnswerOf, QueryName, RequestOf } from "../protocol/queries";
import type { Session } from "./session";

export interface QueryState<Answer> {
  /** While `loading`, this is still the answer to the request before, so that the screen does not blink. */
  answer?: Answer;
  problem?: string;
  /** The overrides that would get past the problem. */
  remedy?: Remedy;
  loading: boolean;
  /** From 0 to 1. */
  done: number;
}

/**
 * Asks about the tree on screen, again whenever it or the request changes. An undefined request asks nothing.
 * @param version For an answer that outlasts the tree: what it does depend on.
 */
export function useQuery<Name extends QueryName>(
  session: Session,
  name: Name,
  request: RequestOf<Name> | undefined,
  version: unknown = session.revision.value,
): QueryState<AnswerOf<Name>> {
  const key = JSON.stringify([version, name, request]);
  const [settled, setSettled] = useState<{ key?: string; answer?: AnswerOf<Name>; problem?: string; remedy?: Remedy }>(
    {},
  );
  const [done, setDone] = useState(0);
  // A plain effect would wait for the next frame before asking.
  useLayoutEffect(() => {
    if (request === undefined) return undefined;
    const controller = new AbortController();
    const { signal } = controller;
    setDone(0);
    session.query(name, request, { signal, onProgress: (_stage, share) => setDone(share) }).then(
      (answer) => signal.aborted || setSettled({ key, answer }),
      (error: Error & { remedy?: Remedy }) =>
        signal.aborted || setSettled({ key, problem: error.message, remedy: error.remedy }),
    );
    return () => controller.abort();
  }, [key]);
  if (request === undefined) return { loading: false, done: 0 };
  const loading = settled.key !== key;
  return {
    answer: settled.answer,
    problem: loading ? undefined : settled.problem,
    remedy: settled.remedy,
    loading,
    done,
  };
}
