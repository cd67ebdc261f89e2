import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Cards } from "../../diagram/card";
import { draw } from "../../diagram/drawing";
import { layOut, NODE_GAP, type TreeLayout } from "../../diagram/layout";
import type { Font, Size } from "../../diagram/shape";
import { unfold, type ShownNode } from "../../diagram/unfold";
import type { NodeSource } from "../node-source";
import { scaleToFit } from "./camera";
import type { Folding } from "./model";

/** However large the tree, no more nodes than this are drawn at once. */
const MAX_NODES = 255;
/** Levels unfold by themselves only while the fitted drawing stays at least this large. */
const READABLE_SCALE = 0.85;
/** A pane beside others is narrow, so it may shrink the drawing further before it folds. */
const NARROW = { width: 500, scale: 0.75 };

export interface Drawing {
  source: NodeSource;
  /** What it was drawn from. */
  folding: Folding;
  top: ShownNode;
  layout: TreeLayout;
  svg: string;
}

/** The latest finished drawing. The one before it stays until then, so nothing flickers. */
export function useDrawing(source: NodeSource, folding: Folding, viewport: Size | undefined): Drawing | undefined {
  const [font] = useState(themeFont);
  const cards = useMemo(() => new Cards(source.summary, font, source.root), [source]);
  const [result, setResult] = useState<Drawing | Error>();
  // A plain effect would first paint a frame of the new figures around the old drawing.
  useLayoutEffect(() => {
    if (!viewport) return undefined;
    let isWanted = true;
    const settle = (outcome: Drawing | Error): void => {
      if (isWanted) setResult(outcome);
    };
    drawVisible(source, folding, viewport, cards).then(settle, (error: unknown) => {
      // The host refuses requests about a tree it has replaced, and the new tree is then on its way.
      if (!(error instanceof NodesRefused)) settle(error as Error);
    });
    return () => (isWanted = false);
  }, [source, folding, viewport, cards]);
  if (result instanceof Error) throw result;
  return result;
}

class NodesRefused extends Error {}

async function drawVisible(source: NodeSource, folding: Folding, viewport: Size, cards: Cards): Promise<Drawing> {
  const top = await unfoldFetching(source, folding, viewport, cards).catch((cause: unknown) => {
    throw new NodesRefused("The nodes could not be fetched.", { cause });
  });
  const layout = layOut(top, cards);
  return { source, folding, top, layout, svg: await draw(layout, cards, true) };
}

async function unfoldFetching(source: NodeSource, folding: Folding, viewport: Size, cards: Cards): Promise<ShownNode> {
  const start = await source.splitToward(folding.top);
  const leastScale = viewport.width < NARROW.width ? NARROW.scale : READABLE_SCALE;
  const across = Math.floor(viewport.width / leastScale / (cards.width + NODE_GAP));
  for (;;) {
    const absent: number[] = [];
    const top = unfold({
      ...folding,
      top: start,
      nodeAt(id) {
        if (!source.at(id)) absent.push(id);
        return source.at(id);
      },
      pageSize: Math.max(2, across - 1),
      maxNodes: MAX_NODES,
      fits: (candidate) => scaleToFit(layOut(candidate, cards), viewport) >= leastScale,
    });
    if (absent.length === 0) return top;
    await source.load(absent);
  }
}

function themeFont(): Font {
  const family = getComputedStyle(document.body).fontFamily;
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  return {
    family,
    measure(text, { size, weight }) {
      context.font = `${weight} ${size}px ${family}`;
      return context.measureText(text).width;
    },
  };
}
