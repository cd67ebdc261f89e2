import { batch, signal } from "@preact/signals";
import type { TreeLayout } from "../../diagram/layout";
import { ancestorPlace, childPlace, positionsOf, ROOT, type Place, type Shown } from "../../diagram/unfold";

/** Past this many levels, the drawing starts from a lower node. */
const MAX_LEVELS = 16;
/** When the drawing moves to another subtree, folds at longer paths than this are forgotten, to keep the saved state small. */
const MAX_KEPT_PLACE = 100;
/** Down to this depth, a node and the root fit on screen at a readable size. */
const READABLE_LEVELS = 4;

/** Which part of a tree is drawn. */
export interface Folding {
  top: Place;
  open: Record<Place, boolean>;
  pages: Record<Place, number>;
}

/** `x` and `y` are the top node's distance from the middle of the viewport's upper edge, and `k` is the scale. */
export interface Camera {
  x: number;
  y: number;
  k: number;
}

/** A request to bring a node into view once it is drawn. */
export interface RevealRequest {
  place: Place;
  /** Bring its children into view too. */
  withChildren?: boolean;
}

export interface SavedDiagram {
  folding: Folding;
  camera?: Camera;
  selected?: Place;
}

const AUTOMATIC: Folding = { top: ROOT, open: {}, pages: {} };

/** A diagram's zoom, folds and selection. It names nodes by path, not by id, so it survives a refit and diagrams can share it. */
export class DiagramModel {
  readonly folding = signal(AUTOMATIC);
  /** Undefined while the drawing is fitted to its viewport. */
  readonly camera = signal<Camera>();
  readonly selected = signal<Place>();
  readonly hovered = signal<Place>();
  readonly goal = signal<RevealRequest>();
  /** What each diagram that shares this model has drawn, so that they are fitted at one scale. */
  readonly layouts = signal<TreeLayout[]>([]);

  constructor(saved?: SavedDiagram) {
    this.folding.value = saved?.folding ?? AUTOMATIC;
    this.camera.value = saved?.camera;
    this.selected.value = saved?.selected;
  }

  saved(): SavedDiagram {
    return { folding: this.folding.value, camera: this.camera.value, selected: this.selected.value };
  }

  /** Records the automatic folds as if the user had chosen them, so that a refit or a resize keeps them. */
  keep(drawn: Iterable<Shown>): void {
    const { open } = this.folding.value;
    const unsettled = [...drawn].filter((shown) => shown.kind === "node" && shown.node.split && !(shown.place in open));
    if (unsettled.length > 0) this.setOpen(unsettled.map((shown) => [shown.place, shown.children.length > 0]));
  }

  setOpen(choices: [Place, boolean][]): void {
    const folding = this.folding.value;
    this.folding.value = { ...folding, open: { ...folding.open, ...Object.fromEntries(choices) } };
  }

  /** Unfolds the way to a node and asks for it to be in view. */
  seek(goal: RevealRequest): void {
    batch(() => {
      const { top } = this.folding.value;
      const isNear = goal.place.startsWith(top) && positionsOf(goal.place.slice(top.length)).length <= MAX_LEVELS;
      if (!isNear) this.startFrom(ancestorPlace(goal.place, 2));

      const folding = structuredClone(this.folding.value);
      let place = folding.top;
      for (const position of positionsOf(goal.place.slice(place.length))) {
        folding.open[place] = true;
        folding.pages[place] = position;
        place = childPlace(place, position);
      }
      if (goal.withChildren) folding.open[place] = true;
      this.folding.value = folding;
      this.goal.value = goal;
    });
  }

  /** Selects a node that was chosen outside the diagram, and brings it into view. */
  reveal(place: Place): void {
    batch(() => {
      this.selected.value = place;
      this.visit(place);
    });
  }

  /** Brings a node into view at a size that can be read, which for a deep one means leaving out the levels far above. */
  visit(place: Place): void {
    const isDrawn = this.layouts.value.some(({ boxes }) =>
      [...boxes.keys()].some((shown) => shown.kind === "node" && shown.place === place),
    );
    if (isDrawn || this.camera.value) this.seek({ place });
    else this.frame(place, positionsOf(place).length > READABLE_LEVELS ? 2 : READABLE_LEVELS);
  }

  /** Brings a node into view. A fitted drawing first folds afresh, so that it stays readable. */
  attend(place: Place): void {
    batch(() => {
      if (!this.camera.value) this.startFrom(this.folding.value.top);
      this.seek({ place, withChildren: !this.camera.value });
    });
  }

  /** Shows a node and its children, fitted to the viewport, under some levels of its ancestors. */
  frame(place: Place, levelsAbove: number): void {
    batch(() => {
      this.startFrom(ancestorPlace(place, levelsAbove));
      this.seek({ place, withChildren: true });
      // Fitting shows it all, so nothing needs to be panned to.
      this.goal.value = undefined;
    });
  }

  replaceLayout(old: TreeLayout | undefined, next?: TreeLayout): void {
    this.layouts.value = [...this.layouts.peek().filter((layout) => layout !== old), ...(next ? [next] : [])];
  }

  /** Draws only the subtree at a place, fitted to the viewport. */
  startFrom(top: Place): void {
    const isKept = ([place]: [Place, unknown]): boolean => !place.startsWith(top) && place.length <= MAX_KEPT_PLACE;
    const { open, pages } = this.folding.value;
    batch(() => {
      this.folding.value = {
        top,
        open: Object.fromEntries(Object.entries(open).filter(isKept)),
        pages: Object.fromEntries(Object.entries(pages).filter(isKept)),
      };
      this.camera.value = undefined;
    });
  }
}
