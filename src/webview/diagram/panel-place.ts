import { cross, least, range, sum } from "d3-array";
import type { Bounds } from "../../diagram/layout";
import type { Size } from "../../diagram/shape";

const GAP = 10;
const WINDOW_MARGIN = 6;
/** What it costs to cover a square pixel of each, and to stand away from the node, by the distance squared. */
const COST = { node: 1000, important: 50, other: 3, distance: 0.3 };
const GRID_STEP = 60;

interface Surroundings {
  node: Bounds;
  /** Covered only if there is no other room: the node's children and the inspector. */
  important: Bounds[];
  /** The other cards. */
  others: Bounds[];
  window: Size;
}

/** Where a node's hover panel goes: near the node and inside the window, over as little as can be. */
export function placePanel(panel: Size, { node, important, others, window }: Surroundings): Bounds {
  const stops = (start: "left" | "top", side: keyof Size): number[] => {
    const beside = [node, ...important].flatMap((part) => [
      part[start] - GAP - panel[side],
      part[start] + part[side] + GAP,
    ]);
    const aligned = [0, 0.5, 1].map((share) => node[start] + share * (node[side] - panel[side]));
    const last = window[side] - WINDOW_MARGIN - panel[side];
    return [
      ...new Set(
        [...aligned, ...beside, ...range(0, window[side], GRID_STEP)].map((at) =>
          Math.max(WINDOW_MARGIN, Math.min(last, at)),
        ),
      ),
    ];
  };
  const places = cross(stops("left", "width"), stops("top", "height"), (left, top) => ({ ...panel, left, top }));
  return least(places, (place) => {
    const covered = (parts: Bounds[]): number => sum(parts, (part) => overlapOf(place, part));
    const distance = Math.hypot(...sharedSides(place, node).map((shared) => Math.max(0, -shared)));
    return (
      COST.node * covered([node]) +
      COST.important * covered(important) +
      COST.other * covered(others) +
      COST.distance * distance ** 2
    );
  })!;
}

export function overlapOf(a: Bounds, b: Bounds): number {
  const [width, height] = sharedSides(a, b);
  return Math.max(0, width) * Math.max(0, height);
}

/** The width and height that two rectangles share. A gap between them is negative. */
function sharedSides(a: Bounds, b: Bounds): number[] {
  return [
    Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left),
    Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top),
  ];
}
