/** Hands the keyboard to the diagram, when what had it is about to go: to the search's hit, or to the node Tab stops at. */
export function focusDiagram(): void {
  const node = (selector: string): SVGElement | null => document.querySelector(`.viewport .node${selector}`);
  (node(".current-hit") ?? node('[tabindex="0"]'))?.focus({ preventScroll: true });
}
