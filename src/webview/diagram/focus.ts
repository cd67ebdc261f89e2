/** Focuses the current search match, or else the diagram's tab stop. Call it before removing the focused element. */
export function focusDiagram(): void {
  const node = (selector: string): SVGElement | null => document.querySelector(`.viewport .node${selector}`);
  (node(".current-hit") ?? node('[tabindex="0"]'))?.focus({ preventScroll: true });
}
