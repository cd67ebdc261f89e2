import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../../diagram/shape";
import { fitted } from "../diagram/camera";
import type { DiagramModel } from "../diagram/model";

/** Long enough for the second click of a double-click. The inspector's style lets the pointer through for as long. */
const PAN_DELAY = 500;

interface SteadyDiagram {
  /** For the element that holds both the diagram and the inspector. */
  panes: Pick<JSX.IntrinsicElements["div"], "ref" | "onMouseDown">;
  /** Call it when a node is selected in the diagram itself. One that is revealed from elsewhere may be fitted afresh. */
  onSelect: () => void;
}

/** Holds the diagram still while the inspector takes or gives back its room, and pans only to uncover the selected node. */
export function useSteadyDiagram(diagram: DiagramModel): SteadyDiagram {
  const panes = useRef<HTMLDivElement>(null);
  const isOpen = diagram.selected.value !== undefined;
  const measure = (): Size | undefined => {
    const viewport = panes.current?.querySelector(".viewport");
    return viewport ? { width: viewport.clientWidth, height: viewport.clientHeight } : undefined;
  };
  const wasOpen = useRef(isOpen);
  const isClicked = useRef(false);
  /** The scale of a fitted diagram that was pinned here. Unless the user has zoomed since, it is fitted again. */
  const fittedScale = useRef<number>(undefined);
  // The page still has its old layout while this renders.
  const before = isOpen === wasOpen.current ? undefined : measure();

  useLayoutEffect(() => {
    const isHeld = isClicked.current;
    [wasOpen.current, isClicked.current] = [isOpen, false];
    const [camera, layouts, place] = [diagram.camera.peek(), diagram.layouts.peek(), diagram.selected.peek()];
    if (!before || layouts.length === 0 || (!camera && !isHeld)) return undefined;
    const { x, y, k } = camera ?? fitted(layouts, before);
    const fitsAgain = !isOpen && k === fittedScale.current;
    fittedScale.current = camera ? undefined : k;
    // The camera is measured from the middle of the viewport.
    diagram.camera.value = fitsAgain ? undefined : { x: x + (before.width - measure()!.width) / 2, y, k };
    if (place === undefined) return undefined;
    const goal = diagram.goal.peek();
    const timer = setTimeout(() => {
      if (diagram.selected.peek() === place && diagram.goal.peek() === goal) diagram.seek({ place });
    }, PAN_DELAY);
    return () => clearTimeout(timer);
  }, [isOpen]);

  // The inspector may open over the node between the two clicks of a double-click.
  const passOnSecondClick = (event: MouseEvent): void => {
    if (event.target !== panes.current || event.detail !== 2) return;
    event.preventDefault();
    const node = panes.current!.querySelector('.viewport [aria-selected="true"]');
    node?.dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
  };
  return {
    panes: { ref: panes, onMouseDown: passOnSecondClick },
    onSelect: () => (isClicked.current = !wasOpen.current),
  };
}
