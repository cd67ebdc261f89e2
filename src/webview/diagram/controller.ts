import { batch, signal } from "@preact/signals";
import { boundsOf, enclose, type Bounds, type Box } from "../../diagram/layout";
import { ancestorPlace, isFolded, type Place, type Shown, type ShownNode } from "../../diagram/unfold";
import { fitted, onScreen, scaleToFit, sees, showing } from "./camera";
import type { Camera, DiagramModel, RevealRequest } from "./model";
import { Stage } from "./stage";
import type { Drawing } from "./use-drawing";

const ZOOM_STEP = 1.25;
/** To keep a node and its children in view, the drawing may shrink this far before it folds or pans. */
const LEAST_SCALE = 0.75;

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
        model.isHeld = false;
        this.describe(undefined);
      }),
    );
  }

  get drawn(): Shown[] {
    return [...(this.stage.drawing?.layout.boxes.keys() ?? [])];
  }

  get camera(): Camera {
    const { camera, drawings } = this.model;
    return (
      camera.value ??
      fitted(
        [this.stage.drawing!, ...drawings.value].map(({ layout }) => layout),
        this.stage.size,
      )
    );
  }

  /** Moves the sheet to the camera, and tells the overview what that shows. */
  place(): void {
    const { camera, stage, model } = this;
    stage.place(camera);
    const { size } = stage;
    const seen = this.drawn.filter(
      (shown): shown is ShownNode => shown.kind === "node" && sees(this.boxOf(shown), camera, size),
    );
    const before = model.inView.peek();
    if (seen.length !== before.length || seen.some((shown, at) => shown !== before[at])) model.inView.value = seen;
  }

  /** Where a card is, from the viewport's top left corner. */
  onScreen(nodes: Shown[]): Bounds[] {
    const [camera, { size }] = [this.camera, this.stage];
    return nodes.map((shown) => onScreen(this.boxOf(shown), camera, size));
  }

  show(drawing: Drawing): void {
    const { stage, model } = this;
    const hadFocus = stage.hasFocus;
    const isNewTree = drawing.source !== stage.drawing?.source;
    const cursor = this.cursor.value;
    const before = stage.drawing;
    this.anchor ??= this.selectionAnchor();
    stage.show(drawing);
    model.replaceDrawing(before, drawing);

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
    this.place();
    if (hadFocus) this.focus(stage.find(cursor) ?? drawing.top);
  }

  dispose(): void {
    this.model.replaceDrawing(this.stage.drawing);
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
      const drawn = this.model.drawings.value.flatMap(({ layout }) => [...layout.boxes.keys()]);
      this.model.keep(drawn);
      this.model.setOpen(drawn.filter(isFolded).map((shown) => [shown.place, true]));
      this.fit();
    });
  }

  /** Moves the keyboard focus to a node, drawing it first if need be. */
  goTo(place: Place): void {
    const { model, stage } = this;
    const [from, shown] = [stage.find(this.cursor.value), stage.find(place)];
    this.cursor.value = place;
    if (shown) return this.focus(shown);
    batch(() => {
      const { top } = model.folding.value;
      const { camera } = this;
      model.keep(this.drawn);
      model.seek({ place });
      // The view pans from here. Fitting the growing drawing would shrink it at every step.
      if (from && model.folding.value.top === top) this.anchor = { place: from.place, box: this.boxOf(from), camera };
    });
  }

  bringIntoView(nodes: Shown[]): void {
    const { camera } = this;
    const moved = showing(this.boundsOf(nodes), camera, this.stage.size);
    if (moved !== camera) this.model.camera.value = moved;
  }

  /** Zooms about the node that has the focus or is selected, if it is in view, and otherwise about the middle. */
  zoom(direction: 1 | -1): void {
    const { stage, model } = this;
    const shown = stage.find(stage.hasFocus ? this.cursor.value : model.selected.value);
    if (!shown || !sees(this.boxOf(shown), this.camera, stage.size)) return stage.zoomBy(ZOOM_STEP ** direction);
    const [{ left, top, width, height }] = this.onScreen([shown]);
    stage.zoomBy(ZOOM_STEP ** direction, [left + width / 2, top + height / 2]);
    this.bringIntoView([shown]);
  }

  fit(): void {
    this.model.camera.value = undefined;
  }

  /** A redraw reshapes the tree around the selected node. Linked diagrams share one camera, so it cannot follow theirs. */
  private selectionAnchor(): Controller["anchor"] {
    const { camera, drawings, selected } = this.model;
    const shown = this.stage.find(selected.value);
    if (!shown || !camera.value || drawings.value.length > 1) return undefined;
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

  private boundsOf(nodes: Shown[]): Bounds[] {
    return nodes.map((shown) => boundsOf(shown, this.boxOf(shown), this.stage.drawing!.cards));
  }

  /** The least change that shows a node and its drawn children: the whole drawing if that stays readable, or else a pan. */
  private showWithChildren(shown: Shown): void {
    const { camera, model } = this;
    const { size } = this.stage;
    const [all, family] = [this.drawn, [...shown.children, shown]].map((nodes) => this.boundsOf(nodes));
    if (showing(family, camera, size) === camera && scaleToFit(enclose(family), size) >= camera.k) return;
    const parts = [all, family].find((each) => scaleToFit(enclose(each), size) >= Math.min(camera.k, LEAST_SCALE));
    // The children are far apart because of what lies under them, so that is folded.
    if (!parts) return model.frame(shown.place, 1);
    this.zoomAbout(shown, Math.min(camera.k, scaleToFit(enclose(parts), size)), parts);
  }

  /** Zooms to a scale, and then pans until some parts are in view. */
  private zoomAbout(shown: Shown, k: number, parts: Bounds[]): void {
    const [{ camera }, box] = [this, this.boxOf(shown)];
    const zoomed = { x: camera.x + box.x * (camera.k - k), y: camera.y + box.y * (camera.k - k), k };
    this.model.camera.value = showing(parts, zoomed, this.stage.size);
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
    } else if (shown && goal.mayZoom) {
      this.showWithChildren(shown);
    } else if (shown && !model.camera.value && model.drawings.value.length === 1 && this.camera.k < LEAST_SCALE) {
      // The way to the node is too long to be read all at once.
      this.zoomAbout(shown, LEAST_SCALE, this.boundsOf([...shown.children, shown]));
    } else if (shown) {
      const fitsWhole = scaleToFit(stage.drawing!.layout, stage.size) >= this.camera.k;
      this.bringIntoView([...(fitsWhole ? this.drawn : goal.withChildren ? shown.children : []), shown]);
    }
  }
}
