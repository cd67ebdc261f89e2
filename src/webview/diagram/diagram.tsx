import "../../../media/styles/diagram.css";
import { effect, useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ROOT, type ShownNode } from "../../diagram/unfold";
import type { NodeSource } from "../node-source";
import { IconButton } from "../ui/controls";
import { useSize } from "../ui/use-size";
import { Breadcrumb } from "./breadcrumb";
import { Controller } from "./controller";
import { HoverPanel } from "./hover-panel";
import { KEY_HELP } from "./keys";
import { listeners } from "./listeners";
import type { DiagramModel } from "./model";
import type { Marks } from "./stage";
import { useDrawing, type FetchCharts } from "./use-drawing";

export interface DiagramProps {
  source: NodeSource;
  /** Diagrams that share a model are linked in zoom, folds, hover and selection. It must not change once mounted. */
  model: DiagramModel;
  emphasis?: Marks["emphasis"];
  found?: Marks["found"];
  onSelect?: (shown: ShownNode) => void;
  /** With it, cards show their data. */
  fetchCharts?: FetchCharts;
  /** Tools for the strip under the drawing. */
  children?: ComponentChildren;
}

/** A tree that fills its container, with pan, zoom, folding and the hover panel. */
export function Diagram({
  source,
  model,
  emphasis,
  found,
  onSelect,
  fetchCharts,
  children,
}: DiagramProps): JSX.Element {
  const viewport = useRef<HTMLDivElement>(null);
  const size = useSize(viewport);
  // Only a fitted diagram folds to suit its room. One that is held in place must not change under the pointer.
  const room = useRef(size);
  if (useComputed(() => !model.camera.value).value || !room.current) room.current = size;
  const drawing = useDrawing(source, {
    folding: model.folding.value,
    direction: model.direction,
    viewport: room.current,
    fetchCharts,
  });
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
    return effect(() => controller.place());
  }, [controller, drawing, size]);
  useLayoutEffect(() => {
    const { selected, hovered } = model;
    return effect(() =>
      controller?.stage.mark({
        selected: selected.value,
        hovered: hovered.value,
        cursor: controller.cursor.value,
        emphasis,
        found,
      }),
    );
  }, [controller, drawing, model, emphasis, found]);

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
      <div class="diagram-tools">
        {children}
        {controller && drawing && <ViewControls controller={controller} />}
      </div>
      {controller && drawing && <HoverPanel controller={controller} drawing={drawing} />}
    </section>
  );
}

function ViewControls({ controller }: { controller: Controller }): JSX.Element {
  return (
    <div class="view-controls" role="group" aria-label="Zoom and folds">
      <IconButton icon="zoom-out" label="Zoom out" onClick={() => controller.zoom(-1)} />
      <IconButton icon="zoom-in" label="Zoom in" onClick={() => controller.zoom(1)} />
      <IconButton icon="screen-full" label="Fit to view" onClick={() => controller.fit()} />
      <IconButton icon="expand-all" label="Unfold one more level" onClick={() => controller.unfoldLevel()} />
      <IconButton icon="collapse-all" label="Reset folds" onClick={() => controller.model.reset()} />
    </div>
  );
}
