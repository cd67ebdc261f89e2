import { batch, signal } from "@preact/signals";
import type { Box } from "../../diagram/layout";
import { ancestorPlace, isFolded, type Place, type Shown } from "../../diagram/unfold";
import { fitted, scaleToFit, sees, showing } from "./camera";
import type { Camera, DiagramModel, RevealRequest } from "./model";
import { Stage } from "./stage";
import type { Drawing } from "./use-drawing";

const ZOOM_STEP = 1.25;

/** Turns what the user does in one diagram into changes of its model, and keeps the view steady as the drawing changes. */
export class Controller {
  readonly stage: Stage;
  /** The node whose hover panel is open. */
  readonly described = signal<Place>();
  readonly cursor = signal<Place>();
  /** A node that must stay where it is on screen through the next redraw. */
  private anchor?: { place: Place; box: Box; camera: Camera };
  private reached?: RevealRequest;
  /** The node just clicked. Its hover panel would cover the inspector, so it stays hidden until the pointer has left. */
  private justSelected?: Place;

  constructor(
    viewport: HTMLElement,
    readonly model: DiagramModel,
  ) {
    this.reached = model.goal.peek();
    this.stage = new Stage(viewport, (camera) =>
      batch(() => {
        if (!model.camera.value) model.keep(this.drawn);
        model.camera.value = camera;
        this.describe(undefined);
      }),
    );
  }

  get drawn(): Shown[] {
    return [...(this.stage.drawing?.layout.boxes.keys() ?? [])];
  }

  get camera(): Camera {
    const { camera, layouts } = this.model;
    return camera.value ?? fitted([this.stage.drawing!.layout, ...layouts.value], this.stage.size);
  }

  show(drawing: Drawing): void {
    const { stage, model } = this;
    const hadFocus = stage.hasFocus;
    const isNewTree = drawing.source !== stage.drawing?.source;
    const cursor = this.cursor.value;
    const before = stage.drawing?.layout;
    this.anchor ??= this.selectionAnchor();
    stage.show(drawing);
    model.replaceLayout(before, drawing.layout);

    const anchored = stage.find(this.anchor?.place);
    if (this.anchor && anchored && drawing.folding.top === drawing.top.place) {
      const [{ box, camera }, now] = [this.anchor, this.boxOf(anchored)];
      const { x, y, k } = camera;
      model.camera.value = { x: x + (box.x - now.x) * k, y: y + (box.y - now.y) * k, k };
    }
    this.anchor = undefined;
    // A smaller tree may leave nothing where the user was looking.
    if (isNewTree && !this.drawn.some((shown) => sees(this.boxOf(shown), this.camera, stage.size))) this.fit();
    if (drawing.folding === model.folding.value) this.pursue(model.goal.value);
    stage.place(this.camera);
    if (hadFocus) this.focus(stage.find(cursor) ?? drawing.top);
  }

  dispose(): void {
    this.model.replaceLayout(this.stage.drawing?.layout);
  }

  describe(shown: Shown | undefined): void {
    this.described.value = this.model.hovered.value = shown?.kind === "node" ? shown.place : undefined;
  }

  /** The pointer is over a node, or over none. */
  point(shown: Shown | undefined): void {
    if (shown && shown.place === this.justSelected) return;
    this.justSelected = undefined;
    this.describe(shown);
  }

  select(shown: Shown): void {
    this.justSelected = shown.place;
    this.describe(undefined);
    this.model.keep(this.drawn);
    this.model.selected.value = shown.place;
  }

  /** Folds or unfolds a node, or shows the branches that a "more" card stands for. */
  toggle(shown: Shown): void {
    const { model } = this;
    if (shown.kind === "node" && !shown.node.split) return;
    const held = shown.kind === "rest" ? shown.parent : shown;
    const { top } = model.folding.value;
    const anchor = { place: held.place, box: this.boxOf(held), camera: this.camera };
    batch(() => {
      model.keep(this.drawn);
      if (shown.children.length > 0) model.setOpen([[shown.place, false]]);
      else model.seek({ place: shown.place, withChildren: shown.kind === "node" });
      const keepsShape = shown.kind === "rest" && !model.camera.value;
      if (model.folding.value.top === top && !keepsShape) this.anchor = anchor;
      this.describe(undefined);
    });
  }

  unfoldLevel(): void {
    batch(() => {
      const drawn = this.model.layouts.value.flatMap(({ boxes }) => [...boxes.keys()]);
      this.model.keep(drawn);
      this.model.setOpen(drawn.filter(isFolded).map((shown) => [shown.place, true]));
      this.fit();
    });
  }

  /** Moves the keyboard focus to a node, drawing it first if need be. */
  goTo(place: Place): void {
    const shown = this.stage.find(place);
    this.cursor.value = place;
    if (shown) return this.focus(shown);
    this.model.keep(this.drawn);
    this.model.seek({ place });
  }

  bringIntoView(nodes: Shown[]): void {
    const { camera } = this;
    const moved = showing(
      nodes.map((shown) => this.boxOf(shown)),
      camera,
      this.stage.size,
    );
    if (moved !== camera) this.model.camera.value = moved;
  }

  zoom(direction: 1 | -1): void {
    this.stage.zoomBy(ZOOM_STEP ** direction);
  }

  fit(): void {
    this.model.camera.value = undefined;
  }

  /** A redraw reshapes the tree around the selected node. Linked diagrams share one camera, so it cannot follow theirs. */
  private selectionAnchor(): Controller["anchor"] {
    const { camera, layouts, selected } = this.model;
    const shown = this.stage.find(selected.value);
    if (!shown || !camera.value || layouts.value.length > 1) return undefined;
    return { place: shown.place, box: this.boxOf(shown), camera: camera.value };
  }

  private focus(shown: Shown): void {
    const element = this.stage.elementOf(shown)!;
    if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }

  private boxOf(shown: Shown): Box {
    return this.stage.drawing!.layout.boxes.get(shown)!;
  }

  private pursue(goal: RevealRequest | undefined): void {
    if (!goal || goal === this.reached) return;
    const { model, stage } = this;
    const shown = stage.find(goal.place);
    const last = shown ?? this.drawn.findLast(({ place }) => goal.place.startsWith(place));
    const isCrowdedOut = last && isFolded(last) && (last !== shown || goal.withChildren);
    const parent = ancestorPlace(goal.place);
    this.reached = goal;
    if (isCrowdedOut && model.folding.value.top !== parent) {
      model.startFrom(parent);
      model.seek({ ...goal });
    } else if (shown) {
      const fitsWhole = scaleToFit(stage.drawing!.layout, stage.size) >= this.camera.k;
      this.bringIntoView([...(fitsWhole ? this.drawn : goal.withChildren ? shown.children : []), shown]);
    }
  }
}
