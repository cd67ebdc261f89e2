import { autoUpdate, computePosition, flip, offset, shift, type Placement } from "@floating-ui/dom";

/** Keeps a `.floating` panel beside its anchor and inside the window, on the first side with room, until stopped. */
export function float(
  panel: HTMLElement,
  anchor: Element,
  [placement, ...fallbackPlacements]: Placement[],
): () => void {
  const middleware = [
    offset(8),
    flip({ fallbackPlacements, crossAxis: false, padding: 6 }),
    shift({ crossAxis: true, padding: 6 }),
  ];
  return autoUpdate(anchor, panel, async () => {
    const { x, y } = await computePosition(anchor, panel, { placement, strategy: "fixed", middleware });
    Object.assign(panel.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px`, visibility: "visible" });
  });
}
