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

/** Holds the diagram still while the inspector takes or gives back its room, then uncovers the selected node and its children. */
export function useSteadyDiagram(diagram: DiagramModel): SteadyDiagram {
  const panes = useRef<HTMLDivElement>(null);
  const isOpen = diagram.selected.value !== undefined;
  const measure = (): Size | undefined => {
    const viewport = panes.current?.querySelector(".viewport");
    return viewport ? { width: viewport.clientWidth, height: viewport.clientHeight } : undefined;
  };
  const wasOpen = useRef(isOpen);
  const isClicked = useRef(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  // The page still has its old layout while this renders.
  const before = isOpen === wasOpen.current ? undefined : measure();

  const uncoverSoon = (): void => {
    const [place, goal] = [diagram.selected.peek(), diagram.goal.peek()];
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      const isStill = place !== undefined && diagram.selected.peek() === place && diagram.goal.peek() === goal;
      if (isStill) diagram.seek({ place, mayZoom: true });
    }, PAN_DELAY);
  };
  useLayoutEffect(() => () => clearTimeout(timer.current), []);

  useLayoutEffect(() => {
    const wasClicked = isClicked.current;
    [wasOpen.current, isClicked.current] = [isOpen, false];
    const [camera, layouts] = [diagram.camera.peek(), diagram.drawings.peek().map(({ layout }) => layout)];
    if (!before || layouts.length === 0 || (!camera && !wasClicked)) return;
    const { x, y, k } = camera ?? fitted(layouts, before);
    const fitsAgain = !isOpen && diagram.isHeld;
    diagram.isHeld = !camera;
    // The camera is measured from the middle of the viewport.
    diagram.camera.value = fitsAgain ? undefined : { x: x + (before.width - measure()!.width) / 2, y, k };
    uncoverSoon();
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
    onSelect() {
      isClicked.current = !wasOpen.current;
      uncoverSoon();
    },
  };
}
