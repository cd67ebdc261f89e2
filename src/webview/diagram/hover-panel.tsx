import "../../../media/styles/hover-panel.css";
import type { Placement } from "@floating-ui/dom";
import type { JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { NodeFigures } from "../node-figures";
import { float } from "../ui/float";
import type { Controller } from "./controller";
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
    // To the right there may be the inspector, which should stay in sight.
    const room = element.closest(".viewport")!.getBoundingClientRect().right - element.getBoundingClientRect().right;
    const sides: Placement[] =
      room < panel.current.offsetWidth ? ["left-start", "right-start"] : ["right-start", "left-start"];
    const stopFloating = float(panel.current, element, [...sides, "bottom", "top"]);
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
