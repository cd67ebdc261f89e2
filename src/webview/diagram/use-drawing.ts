import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { arrange, type Arrangement } from "../../diagram/arrange";
import { Cards } from "../../diagram/card";
import { draw } from "../../diagram/drawing";
import type { Size } from "../../diagram/shape";
import { listShown, type ShownNode } from "../../diagram/unfold";
import { DIRECTIONS, type Direction, type SplitChart } from "../../protocol/picture";
import type { NodeSource } from "../node-source";
import { roomAt } from "./camera";
import type { Folding } from "./model";
import { themeFont } from "./theme-font";

/** However large the tree, no more nodes than this are drawn at once. */
const MAX_NODES = 255;
/** Levels unfold by themselves only while the fitted drawing stays at least this large. */
const READABLE_SCALE = 0.82;
/** A pane beside others is narrow, so it may shrink the drawing further before it folds. */
const NARROW = { width: 500, scale: 0.75 };

export interface Drawing extends Arrangement {
  source: NodeSource;
  /** What it was drawn from. */
  folding: Folding;
  svg: string;
}

export type FetchCharts = (ids: number[]) => Promise<Record<number, SplitChart>>;

interface DrawingOptions {
  folding: Folding;
  /** Unless it is given, the one that shows the most. */
  direction?: Direction;
  viewport?: Size;
  /** With it, cards show their data. It must not change while the tree does not. */
  fetchCharts?: FetchCharts;
}

/** The latest finished drawing. The one before it stays until then, so nothing flickers. */
export function useDrawing(
  source: NodeSource,
  { folding, direction, viewport, fetchCharts }: DrawingOptions,
): Drawing | undefined {
  const [font] = useState(themeFont);
  const allCards = useMemo(() => {
    const charts = fetchCharts && {};
    return DIRECTIONS.map((each) => new Cards(source.summary, font, source.root, each, charts));
  }, [source, fetchCharts]);
  const [result, setResult] = useState<Drawing | Error>();
  // A plain effect would first paint a frame of the new figures around the old drawing.
  useLayoutEffect(() => {
    if (!viewport) return undefined;
    let isWanted = true;
    const choices = allCards.filter((cards) => cards.direction === (direction ?? cards.direction));
    const drawVisible = async (): Promise<void> => {
      // The host refuses requests about a tree it has replaced, and the new tree is then on its way.
      const arranged = await arrangeFetching(source, folding, viewport, choices).catch(() => undefined);
      if (!arranged) return;
      // Cards whose data cannot be had are drawn without it.
      if (fetchCharts) await addCharts(arranged, fetchCharts).catch(() => undefined);
      const svg = await draw(arranged.layout, arranged.cards, true);
      if (isWanted) setResult({ ...arranged, source, folding, svg });
    };
    drawVisible().catch((error: Error) => isWanted && setResult(error));
    return () => (isWanted = false);
  }, [source, folding, direction, viewport, allCards]);
  if (result instanceof Error) throw result;
  return result;
}

async function arrangeFetching(
  source: NodeSource,
  folding: Folding,
  viewport: Size,
  choices: Cards[],
): Promise<Arrangement> {
  const top = await source.splitToward(folding.top);
  const room = roomAt(viewport.width < NARROW.width ? NARROW.scale : READABLE_SCALE, viewport);
  for (;;) {
    const absent: number[] = [];
    const arranged = arrange(choices, room, {
      ...folding,
      top,
      nodeAt(id) {
        if (!source.at(id)) absent.push(id);
        return source.at(id);
      },
      maxNodes: MAX_NODES,
    });
    if (absent.length === 0) return arranged;
    await source.load(absent);
  }
}

async function addCharts({ top, cards: { charts } }: Arrangement, fetchCharts: FetchCharts): Promise<void> {
  const splits = listShown(top).filter(
    (shown): shown is ShownNode => shown.kind === "node" && Boolean(shown.node.split),
  );
  const ids = splits.map(({ id }) => id).filter((id) => !(id in charts!));
  if (ids.length > 0) Object.assign(charts!, await fetchCharts(ids));
}
