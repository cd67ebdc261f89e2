import { enclose, type Bounds, type Box } from "../../diagram/layout";
import type { Size } from "../../diagram/shape";
import type { Camera } from "./model";

const MARGIN = 14;
const LARGEST_FIT = 1.2;
export const SCALE_RANGE: [number, number] = [0.03, 4];

/** The margin around a drawing, which is narrower in a small pane. */
function marginIn({ width, height }: Size): number {
  return Math.min(MARGIN, Math.min(width, height) / 40);
}

/** The largest drawing that a viewport shows at some scale. */
export function roomAt(scale: number, viewport: Size): Size {
  const room = (side: keyof Size): number => (viewport[side] - 2 * marginIn(viewport)) / scale;
  return { width: room("width"), height: room("height") };
}

export function scaleToFit(drawing: Size, viewport: Size): number {
  const { width, height } = roomAt(1, viewport);
  return Math.max(SCALE_RANGE[0], Math.min(LARGEST_FIT, width / drawing.width, height / drawing.height));
}

/** The camera that shows all of each drawing, whose top nodes are at the same point. */
export function fitted(drawings: Bounds[], viewport: Size): Camera {
  const all = enclose(drawings);
  const k = scaleToFit(all, viewport);
  // A little above the middle looks centred.
  const above = Math.max(marginIn(viewport), (viewport.height - all.height * k) * 0.4);
  return { x: -(all.left + all.width / 2) * k, y: above - all.top * k, k };
}

/** The smallest pan that shows some parts of a drawing. If they cannot all be seen, the last ones win. */
export function showing(parts: Bounds[], camera: Camera, viewport: Size): Camera {
  const { k } = camera;
  const margin = marginIn(viewport);
  const reach = viewport.width / 2 - margin;
  let { x, y } = camera;
  for (const { left, top, width, height } of parts) {
    x = Math.max(Math.min(x, reach - (left + width) * k), -reach - left * k);
    y = Math.max(Math.min(y, viewport.height - margin - (top + height) * k), margin - top * k);
  }
  return Math.hypot(x - camera.x, y - camera.y) < 1 ? camera : { x, y, k };
}

/** Where a card is, from the viewport's top left corner. */
export function onScreen(box: Box, { x, y, k }: Camera, viewport: Size): Bounds {
  const left = viewport.width / 2 + x + (box.x - box.width / 2) * k;
  return { left, top: y + box.y * k, width: box.width * k, height: box.height * k };
}

export function sees(box: Box, camera: Camera, viewport: Size): boolean {
  const { left, top, width, height } = onScreen(box, camera, viewport);
  return left < viewport.width && left > -width && top < viewport.height && top > -height;
}
