import "../../../media/styles/diagram.css";
import { effect, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ROOT, type Shown, type ShownNode } from "../../export/unfold";
import type { NodeSource } from "../node-source";
import { IconButton } from "../ui/controls";
import { useSize } from "../ui/use-size";
import { Breadcrumb } from "./breadcrumb";
import { Controller } from "./controller";
import { HoverPanel } from "./hover-panel";
import { KEY_HELP, keyAction } from "./keys";
import type { DiagramModel } from "./model";
import type { Marks } from "./stage";
import { useDrawing } from "./use-drawing";

export interface DiagramProps {
  source: NodeSource;
  /** Diagrams that share a model are linked in zoom, folds, hover and selection. It must not change once mounted. */
  model: DiagramModel;
  emphasis?: Marks["emphasis"];
  onSelect?: (shown: ShownNode) => void;
  /** Laid over the drawing. */
  children?: ComponentChildren;
}

/** A tree that fills its container, with pan, zoom, folding and the hover panel. */
export function Diagram({ source, model, emphasis, onSelect, children }: DiagramProps): JSX.Element {
  const viewport = useRef<HTMLDivElement>(null);
  const size = useSize(viewport);
  // Only a fitted diagram folds to suit its room. One that is held in place must not change under the pointer.
  const room = useRef(size);
  if (useComputed(() => !model.camera.value).value || !room.current) room.current = size;
  const drawing = useDrawing(source, model.folding.value, room.current);
  const [controller, setController] = useState<Controller>();

  useLayoutEffect(() => {
    const made = new Controller(viewport.current!, model);
    setController(made);
    return () => made.dispose();
  }, [model]);
  useLayoutEffect(() => {
    if (drawing) controller?.show(drawing);
  }, [controller, drawing]);
  // Moves and marks go straight to the DOM, without a render.
  useLayoutEffect(() => {
    if (!controller || !drawing) return undefined;
    return effect(() => controller.stage.place(controller.camera));
  }, [controller, drawing, size]);
  useLayoutEffect(() => {
    const { selected, hovered } = model;
    return effect(() =>
      controller?.stage.mark({
        selected: selected.value,
        hovered: hovered.value,
        cursor: controller.cursor.value,
        emphasis,
      }),
    );
  }, [controller, drawing, model, emphasis]);

  return (
    <section class="diagram">
      {drawing && drawing.top.place !== ROOT && <Breadcrumb drawing={drawing} onGo={(top) => model.startFrom(top)} />}
      <div
        ref={viewport}
        class="viewport"
        role="tree"
        aria-label={`Decision tree for ${source.summary.target}`}
        aria-description={KEY_HELP}
        {...(controller && listeners(controller, onSelect))}
      />
      {children}
      {controller && drawing && (
        <>
          <div class="view-controls" role="group" aria-label="View">
            <IconButton icon="zoom-out" label="Zoom out" onClick={() => controller.zoom(-1)} />
            <IconButton icon="zoom-in" label="Zoom in" onClick={() => controller.zoom(1)} />
            <IconButton icon="screen-full" label="Fit to view" onClick={() => controller.fit()} />
            <IconButton icon="expand-all" label="Unfold one more level" onClick={() => controller.unfoldLevel()} />
            <IconButton icon="collapse-all" label="Reset folds" onClick={() => model.startFrom(ROOT)} />
          </div>
          <HoverPanel controller={controller} drawing={drawing} />
        </>
      )}
    </section>
  );
}

function listeners(controller: Controller, onSelect: DiagramProps["onSelect"]): JSX.IntrinsicElements["div"] {
  const { stage } = controller;
  const isOnFold = (event: Event): boolean => Boolean((event.target as Element).closest(".fold"));
  const atNode =
    <E extends Event>(handle: (shown: Shown, event: E) => void) =>
    (event: E): void => {
      const shown = stage.shownAt(event.target);
      if (shown) handle(shown, event);
    };
  const activate = (shown: Shown): void => {
    if (shown.kind === "rest") return controller.toggle(shown);
    controller.select(shown);
    onSelect?.(shown);
  };

  return {
    // Not pointerover, which also fires when the drawing moves under a resting pointer.
    onPointerMove(event: PointerEvent) {
      if (!event.buttons) controller.describe(isOnFold(event) ? undefined : stage.shownAt(event.target));
    },
    onPointerLeave: () => controller.describe(undefined),
    onFocusIn: atNode((shown, event: FocusEvent) => {
      controller.cursor.value = shown.place;
      if (!(event.target as Element).matches(":focus-visible")) return;
      controller.bringIntoView([shown]);
      controller.describe(shown);
    }),
    onFocusOut: (event: FocusEvent) => (event.target as Element).matches(":hover") || controller.describe(undefined),
    onClick: atNode((shown, event: MouseEvent) => (isOnFold(event) ? controller.toggle(shown) : activate(shown))),
    onDblClick: atNode((shown, event: MouseEvent) => isOnFold(event) || controller.toggle(shown)),
    onKeyDown: atNode((shown, event: KeyboardEvent) => {
      const action = event.key === "Enter" ? () => activate(shown) : keyAction(event.key, shown, controller);
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }),
  };
}
