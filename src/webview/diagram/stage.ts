import { select, type Selection } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from "d3-zoom";
import { nameOf } from "../../diagram/drawing";
import type { Size } from "../../diagram/shape";
import { isFolded, type Place, type Shown, type ShownNode } from "../../diagram/unfold";
import { SCALE_RANGE } from "./camera";
import { spokenLabel } from "./spoken-label";
import type { Camera } from "./model";
import type { Drawing } from "./use-drawing";

export type Emphasis = "muted" | "highlighted";

/** The ids of the nodes that a search matches. */
export interface Found {
  ids: Set<number>;
  current?: number;
}

export interface Marks {
  found?: Found;
  selected?: Place;
  hovered?: Place;
  /** The one node that Tab stops at. */
  cursor?: Place;
  emphasis?: (shown: ShownNode) => Emphasis | undefined;
}

/** The DOM of a drawing: Mermaid's SVG on a sheet that pans and zooms by a transform. */
export class Stage {
  drawing?: Drawing;
  private readonly sheet: HTMLElement;
  private readonly surface: Selection<HTMLElement, unknown, null, undefined>;
  private readonly zoom = zoom<HTMLElement, unknown>().scaleExtent(SCALE_RANGE).clickDistance(4);
  private parts = new Map<string, SVGElement[]>();
  private byName = new Map<string, Shown>();
  private isPlacing = false;

  constructor(
    private readonly viewport: HTMLElement,
    onMove: (camera: Camera) => void,
  ) {
    this.sheet = viewport.appendChild(document.createElement("div"));
    this.sheet.className = "sheet";
    this.zoom.on("zoom", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
      if (!this.isPlacing) onMove({ x: x - viewport.clientWidth / 2, y, k });
    });
    this.surface = select(viewport).call(this.zoom).on("dblclick.zoom", null);
  }

  get size(): Size {
    return { width: this.viewport.clientWidth, height: this.viewport.clientHeight };
  }

  /** Where the viewport is in the window. */
  get frame(): DOMRect {
    return this.viewport.getBoundingClientRect();
  }

  get hasFocus(): boolean {
    return document.hasFocus() && this.viewport.contains(document.activeElement);
  }

  show(drawing: Drawing): void {
    if (drawing.svg !== this.drawing?.svg) this.sheet.innerHTML = drawing.svg;
    this.drawing = drawing;
    const svg = this.sheet.querySelector("svg")!;
    svg.style.left = `${drawing.layout.left}px`;
    svg.style.top = `${drawing.layout.top}px`;
    svg.role = "none";
    // The way in which siblings lie, and so the arrow keys that step between them.
    this.viewport.ariaOrientation = drawing.layout.direction === "down" ? "horizontal" : "vertical";
    for (const lines of svg.querySelectorAll(".edgePaths, .edgeLabels")) lines.ariaHidden = "true";

    this.byName = new Map([...drawing.layout.boxes.keys()].map((shown) => [nameOf(shown), shown]));
    this.parts = new Map([...this.byName.keys()].map((name) => [name, []]));
    for (const part of svg.querySelectorAll<SVGElement>("g[data-id]"))
      this.parts.get(part.dataset.id!.replace(/^to/, ""))!.push(part);

    for (const shown of this.byName.values()) {
      const element = this.elementOf(shown)!;
      const siblings = shown.parent?.children ?? [shown];
      element.role = "treeitem";
      // A card's text is clipped and in pieces, so a screen reader gets one label instead.
      const card = element.querySelector(":scope > g")!;
      card.role = "img";
      card.ariaLabel = spokenLabel(shown, drawing.source.summary);
      element.ariaLevel = String((shown.parent ? shown.parent.node.depth + 1 : drawing.top.node.depth) + 1);
      element.ariaPosInSet = String(siblings.indexOf(shown) + 1);
      element.ariaSetSize = String(siblings.length);
      if (shown.kind === "node" && shown.node.split) element.ariaExpanded = String(!isFolded(shown));
    }
  }

  mark({ selected, hovered, cursor, emphasis, found }: Marks): void {
    const tabStop = this.find(cursor) ?? this.find(selected) ?? this.drawing?.top;
    for (const [name, shown] of this.byName) {
      const isNode = shown.kind === "node";
      const level = isNode ? emphasis?.(shown) : undefined;
      for (const { classList } of this.parts.get(name)!) {
        classList.toggle("hovered", isNode && shown.place === hovered);
        classList.toggle("on-path", isNode && Boolean((hovered ?? selected)?.startsWith(shown.place)));
        classList.toggle("muted", level === "muted");
        classList.toggle("highlighted", level === "highlighted");
      }
      const element = this.elementOf(shown)!;
      element.classList.toggle("hit", isNode && Boolean(found?.ids.has(shown.id)));
      element.classList.toggle("current-hit", isNode && shown.id === found?.current);
      element.ariaSelected = String(isNode && shown.place === selected);
      element.tabIndex = shown === tabStop ? 0 : -1;
    }
  }

  /** Moves the sheet without reporting it as the user's move. */
  place({ x, y, k }: Camera): void {
    const next = zoomIdentity.translate(x + this.size.width / 2, y).scale(k);
    const now = zoomTransform(this.viewport);
    if (now.k === k && Math.hypot(now.x - next.x, now.y - next.y) < 0.01) return;
    this.isPlacing = true;
    this.zoom.transform(this.surface, next);
    this.isPlacing = false;
  }

  zoomBy(factor: number, about?: [number, number]): void {
    this.zoom.scaleBy(this.surface, factor, about);
  }

  find(place: Place | undefined): Shown | undefined {
    return [...this.byName.values()].find((shown) => shown.place === place);
  }

  elementOf(shown: Shown): SVGElement | undefined {
    // Nodes are painted after their edges.
    return this.parts.get(nameOf(shown))?.at(-1);
  }

  shownAt(target: EventTarget | null): Shown | undefined {
    return this.byName.get((target as Element | null)?.closest<SVGElement>("g.node")?.dataset.id ?? "");
  }
}
