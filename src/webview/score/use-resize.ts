import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Recipe } from "../../model/recipe";
import type { Session } from "../session";

type Size = Pick<Recipe, "ccpAlpha">;

/** The same for recipes whose trees lie on one pruning path. */
export function growthKey({ ccpAlpha: _alpha, steering: _steering, ...growth }: Recipe): string {
  // A recipe from a file or a command may list its options in any order.
  return JSON.stringify(Object.fromEntries(Object.entries(growth).sort(([a], [b]) => a.localeCompare(b))));
}

/**
 * The size that the user wants, and the way to change it. One tree is asked for at a time, and then the latest size, so
 * that a fast drag leaves no queue of trees to draw.
 */
export function useResize(session: Session): [Size, (size: Size) => void] {
  const shown = session.state.value.tree!.recipe;
  const requested = session.recipe.value!;
  const [growth] = useState(growthKey(shown));
  const [waiting, wait] = useState<Size>();
  const send = useRef<() => void>(() => undefined);
  send.current = () => {
    const recipe = session.recipe.peek();
    // A cost from this path means nothing to a tree that is being grown in another way.
    if (waiting && recipe && growthKey(recipe) === growth) session.refit(waiting);
  };
  const isIdle = requested === shown;
  useLayoutEffect(() => {
    if (!waiting || !isIdle) return;
    send.current();
    wait(undefined);
  }, [waiting, isIdle]);
  useLayoutEffect(() => () => send.current(), []);
  return [waiting ?? requested, wait];
}
