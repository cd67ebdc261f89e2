import { batch, signal } from "@preact/signals";
import type { Arrangement } from "../../diagram/arrange";
import type { Direction, ShownView } from "../../protocol/picture";
import {
  ancestorPlace,
  childPlace,
  positionsOf,
  ROOT,
  type Place,
  type Shown,
  type ShownNode,
} from "../../diagram/unfold";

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
  /** The automatic direction, once the user has acted on the drawing and it must not turn under them. */
  direction?: Direction;
}

/** The user's choices in the View menu. An absent one is automatic. */
export interface Look {
  direction?: Direction;
  overview?: "large" | "hidden";
  showsData?: boolean;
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
  /** Unfold nothing, but zoom out a little if the children that are drawn need it. */
  mayZoom?: boolean;
}

export interface SavedDiagram {
  folding: Folding;
  camera?: Camera;
  selected?: Place;
  look?: Look;
  target?: string;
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
  readonly drawings = signal<Arrangement[]>([]);
  /** The nodes that are on screen. */
  readonly inView = signal<ShownNode[]>([]);
  readonly look = signal<Look>({});
  /** Set while the camera is held only to keep still a drawing that was fitted, and the user has not moved it. */
  isHeld = false;
  private target?: string;
  /** It outlasts the diagram, so that a picture can be exported from any tab. */
  private latest?: Arrangement & { revision: number };

  constructor(saved?: Partial<SavedDiagram>) {
    this.folding.value = saved?.folding ?? AUTOMATIC;
    this.camera.value = saved?.camera;
    this.selected.value = saved?.selected;
    this.look.value = saved?.look ?? {};
    this.target = saved?.target;
  }

  saved(): SavedDiagram {
    const { folding, camera, selected, look, target } = this;
    return { folding: folding.value, camera: camera.value, selected: selected.value, look: look.value, target };
  }

  /** Undefined while it is still to be chosen by what shows the most. */
  get direction(): Direction | undefined {
    return this.look.value.direction ?? this.folding.value.direction;
  }

  /** Whether the folds and zoom are still the automatic ones. */
  get isAutomatic(): boolean {
    const { top, open } = this.folding.value;
    return top === ROOT && Object.keys(open).length === 0 && !this.camera.value;
  }

  /** What was last drawn of a tree, if anything was. */
  shownView(revision: number): ShownView | undefined {
    if (this.latest?.revision !== revision) return undefined;
    const { top, cards, layout, pageSize } = this.latest;
    const opened = [...layout.boxes.keys()].filter(({ children }) => children.length > 0);
    const firstChild = ({ children }: Shown): number => children.find(({ kind }) => kind === "node")!.position;
    return {
      direction: layout.direction,
      top: { id: top.id, place: top.place },
      drawn: [...layout.boxes.keys()].filter(({ kind }) => kind === "node").length,
      opened: opened.map(({ place }) => place),
      pages: Object.fromEntries(opened.map((shown) => [shown.place, firstChild(shown)])),
      pageSize,
      charts: cards.charts,
    };
  }

  /** A tree of another target has nothing in common with the last, so it starts afresh. */
  follow(target: string): void {
    const isOther = this.target !== undefined && this.target !== target;
    this.target = target;
    if (!isOther) return;
    this.selected.value = undefined;
    this.reset();
  }

  /** Returns to the automatic folds and zoom, from the root. */
  reset(): void {
    batch(() => {
      this.folding.value = { ...AUTOMATIC };
      this.camera.value = this.goal.value = undefined;
    });
  }

  /** Changes the cards' shape or direction, and so folds afresh for them. */
  restyle(change: Look): void {
    batch(() => {
      const [{ top }, selected] = [this.folding.value, this.selected.value];
      this.look.value = { ...this.look.value, ...change };
      this.reset();
      this.folding.value = { ...AUTOMATIC, top };
      if (selected?.startsWith(top)) this.unfoldTo({ place: selected });
    });
  }

  /** Records the automatic folds as if the user had chosen them, so that a refit or a resize keeps them. */
  keep(drawn: Iterable<Shown>): void {
    this.keepDirection();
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
      this.keepDirection();
      this.unfoldTo(goal);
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
    batch(() => {
      const isFar = !this.isDrawn(place) && !this.camera.value;
      if (isFar)
        this.startFrom(ancestorPlace(place, positionsOf(place).length > READABLE_LEVELS ? 2 : READABLE_LEVELS));
      this.seek({ place, withChildren: isFar });
    });
  }

  /** Shows a node with what lies under it. */
  goTo(place: Place): void {
    if (place === ROOT) this.reset();
    else this.frame(place, 1);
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

  replaceDrawing(old: Arrangement | undefined, next?: Arrangement & { source: { revision: number } }): void {
    this.drawings.value = [...this.drawings.peek().filter((drawing) => drawing !== old), ...(next ? [next] : [])];
    if (next) this.latest = { ...next, revision: next.source.revision };
  }

  /** Draws only the subtree at a place, fitted to the viewport. */
  startFrom(top: Place): void {
    const isKept = ([place]: [Place, unknown]): boolean => !place.startsWith(top) && place.length <= MAX_KEPT_PLACE;
    const { open, pages } = this.folding.value;
    batch(() => {
      this.folding.value = {
        ...this.folding.value,
        top,
        open: Object.fromEntries(Object.entries(open).filter(isKept)),
        pages: Object.fromEntries(Object.entries(pages).filter(isKept)),
      };
      this.camera.value = undefined;
    });
  }

  private isDrawn(place: Place): boolean {
    return this.drawings.value.some(({ layout }) =>
      [...layout.boxes.keys()].some((shown) => shown.kind === "node" && shown.place === place),
    );
  }

  private keepDirection(): void {
    const direction = this.drawings.peek().at(0)?.layout.direction;
    if (direction && !this.direction) this.folding.value = { ...this.folding.value, direction };
  }

  private unfoldTo(goal: RevealRequest): void {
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
  }
}
