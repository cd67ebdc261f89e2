import { descending, max, range, sort } from "d3-array";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ModelView } from "../../protocol/ensemble";
import { wordAdded } from "../../wording/ensemble";
import { formatFigure } from "../../wording/format";
import { wordLeaves } from "../../wording/tree";
import type { Session } from "../session";
import { Pager } from "../ui/pager";
import { useQuery } from "../use-query";
import { useContributions } from "./model-outcome";
import type { Stepping } from "./stepping";

const PAGE = 100;

interface Props {
  session: Session;
  model: ModelView;
  stepping: Stepping;
}

/** A model's trees with their total gain or, while a row is tried, with what each adds to its prediction. */
export function TreeList({ session, model, stepping: { tree = 0, goTo } }: Props): JSX.Element {
  const entries = useQuery(session, "modelTrees", {}, model.key).answer;
  const parts = useContributions(session, model)?.parts;
  const [isRanked, setRanked] = useState(false);
  const { order, figures, largest } = useMemo(() => {
    const figures = new Map(parts?.map(({ tree, adds }) => [tree, adds]) ?? entries?.map(({ gain }, at) => [at, gain]));
    const sizeOf = (at: number): number => Math.abs(figures.get(at) ?? 0);
    const all = range(entries?.length ?? 0);
    return {
      figures,
      largest: max(all, sizeOf) || 1,
      order: isRanked ? sort(all, (a, b) => descending(sizeOf(a), sizeOf(b))) : all,
    };
  }, [entries, parts, isRanked]);
  const place = Math.max(0, order.indexOf(tree));
  const start = place - (place % PAGE);

  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(
    () => list.current!.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" }),
    [place, order.length],
  );
  const step = (event: KeyboardEvent): void => {
    const moves: Record<string, number> = { ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: order.length - 1 };
    if (!(event.key in moves)) return;
    event.preventDefault();
    goTo(order[moves[event.key]] ?? tree);
  };
  const rank = (ranked: boolean): void => {
    setRanked(ranked);
    if (ranked) goTo(sort(figures, ([, figure]) => -Math.abs(figure))[0]?.[0] ?? tree);
  };
  return (
    <aside class="tree-list" aria-label="Trees">
      <header>
        <button aria-pressed={!isRanked} title="List in the model's order" onClick={() => rank(false)}>
          Tree
        </button>
        <button aria-pressed={isRanked} title="List the largest first" onClick={() => rank(true)}>
          {parts ? "Adds for this row" : "Total gain"}
        </button>
      </header>
      <ul
        ref={list}
        role="listbox"
        aria-label="Trees"
        tabIndex={0}
        aria-activedescendant={order.length > 0 ? `tree-${tree}` : undefined}
        onKeyDown={step}
      >
        {order.slice(start, start + PAGE).map((at) => {
          const { column, label, leaves, depth } = entries![at];
          const figure = figures.get(at);
          return (
            <li
              key={at}
              id={`tree-${at}`}
              role="option"
              aria-selected={at === tree}
              title={`${wordLeaves(leaves)}, depth ${depth}${column === undefined ? "" : `, first split on ${column}`}`}
              class={figure! < 0 ? "negative" : undefined}
              style={{ "--share": Math.abs(figure ?? 0) / largest }}
              onClick={() => goTo(at)}
            >
              <span>{at}</span> <span>{label === undefined ? column : `class ${label}`}</span>{" "}
              <span>{figure !== undefined && (parts ? wordAdded(figure) : formatFigure(figure, 3))}</span>
            </li>
          );
        })}
      </ul>
      <Pager
        unit="trees"
        start={start}
        size={PAGE}
        total={order.length}
        word={(first, last) => (isRanked ? `ranks ${first + 1}–${last + 1}` : `${first}–${last}`)}
        onChange={(to) => goTo(order[to])}
      />
    </aside>
  );
}
