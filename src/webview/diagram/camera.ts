import type { Box, TreeLayout } from "../../diagram/layout";
import type { Size } from "../../diagram/shape";
import type { Camera } from "./model";

const MARGIN = 18;
const LARGEST_FIT = 1.2;
export const SCALE_RANGE: [number, number] = [0.03, 4];

/** The margin around a drawing, which is narrower in a small pane. */
function marginIn({ width, height }: Size): number {
  return Math.min(MARGIN, Math.min(width, height) / 40);
}

export function scaleToFit(drawing: Size, viewport: Size): number {
  const room = (side: keyof Size): number => (viewport[side] - 2 * marginIn(viewport)) / drawing[side];
  return Math.max(SCALE_RANGE[0], Math.min(LARGEST_FIT, room("width"), room("height")));
}

/** The camera that shows all of each layout, whose top nodes are at the same point. */
export function fitted(layouts: TreeLayout[], viewport: Size): Camera {
  const left = Math.min(...layouts.map((each) => each.left));
  const width = Math.max(...layouts.map((each) => each.left + each.width)) - left;
  const layout = { left, width, height: Math.max(...layouts.map((each) => each.height)) };
  const k = scaleToFit(layout, viewport);
  // A little above the middle looks centred.
  const y = Math.max(marginIn(viewport), (viewport.height - layout.height * k) * 0.35);
  return { x: -(layout.left + layout.width / 2) * k, y, k };
}

/** The smallest pan that shows the boxes. If they cannot all be seen, the last ones win. */
export function showing(boxes: Box[], camera: Camera, viewport: Size): Camera {
  const { k } = camera;
  const margin = marginIn(viewport);
  let { x, y } = camera;
  for (const box of boxes) {
    const slack = Math.max(0, viewport.width / 2 - margin - (box.width * k) / 2);
    x = Math.min(Math.max(x, -slack - box.x * k), slack - box.x * k);
    y = Math.max(Math.min(y, viewport.height - margin - (box.y + box.height + 14) * k), margin - box.y * k);
  }
  return Math.hypot(x - camera.x, y - camera.y) < 1 ? camera : { x, y, k };
}

export function sees(box: Box, { x, y, k }: Camera, viewport: Size): boolean {
  const top = y + box.y * k;
  return (
    Math.abs(x + box.x * k) < (viewport.width + box.width * k) / 2 && top < viewport.height && top > -box.height * k
  );
}
