import "../../../media/styles/hover-panel.css";
import { autoUpdate } from "@floating-ui/dom";
import type { JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Bounds } from "../../diagram/layout";
import type { Shown } from "../../diagram/unfold";
import { NodeFigures } from "../node-figures";
import type { Controller } from "./controller";
import { placePanel } from "./panel-place";
import type { Drawing } from "./use-drawing";

/** A node's figures, beside it, while it is under the pointer or has the focus. */
export function HoverPanel({ controller, drawing }: { controller: Controller; drawing: Drawing }): JSX.Element | null {
  const panel = useRef<HTMLDivElement>(null);
  const id = useId();
  const place = controller.described.value;
  const shown = [...drawing.layout.boxes.keys()].find((other) => other.place === place);

  // An effect, since the diagram puts a new drawing in the DOM only after this has rendered.
  useEffect(() => {
    const element = shown && controller.stage.elementOf(shown);
    if (!element || !panel.current) return undefined;
    element.setAttribute("aria-describedby", id);
    const floating = panel.current;
    const stopFloating = autoUpdate(element, floating, () => position(floating, shown, controller));
    return () => {
      element.removeAttribute("aria-describedby");
      stopFloating();
    };
  }, [controller, shown, id]);

  if (shown?.kind !== "node") return null;
  return (
    <div key={shown.id} ref={panel} id={id} class="hover-panel floating" role="tooltip">
      <NodeFigures source={drawing.source} id={shown.id} />
    </div>
  );
}

function position(panel: HTMLElement, shown: Shown, controller: Controller): void {
  const { drawn, stage } = controller;
  if (!drawn.includes(shown)) return;
  const { frame } = stage;
  const inWindow = (nodes: Shown[]): Bounds[] =>
    controller.onScreen(nodes).map((card) => ({ ...card, left: card.left + frame.left, top: card.top + frame.top }));
  const inspectors = [...document.querySelectorAll(".inspector")].map((each) => each.getBoundingClientRect());
  const { left, top } = placePanel(
    { width: panel.offsetWidth, height: panel.offsetHeight },
    {
      node: inWindow([shown])[0],
      important: [...inWindow(shown.children), ...inspectors],
      others: inWindow(drawn),
      window: { width: innerWidth, height: innerHeight },
    },
  );
  Object.assign(panel.style, { left: `${Math.round(left)}px`, top: `${Math.round(top)}px`, visibility: "visible" });
}
