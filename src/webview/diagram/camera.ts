import type { Box, Layout } from "../../export/layout";
import type { Size } from "../../export/shape";
import type { Camera } from "./model";

const MARGIN = 18;
const LARGEST_FIT = 1.2;
export const SCALE_RANGE: [number, number] = [0.03, 4];

export function scaleToFit(drawing: Size, viewport: Size): number {
  const room = (side: keyof Size): number => (viewport[side] - 2 * MARGIN) / drawing[side];
  return Math.max(SCALE_RANGE[0], Math.min(LARGEST_FIT, room("width"), room("height")));
}

export function fitted(layout: Layout, viewport: Size): Camera {
  const k = scaleToFit(layout, viewport);
  // A little above the middle looks centred.
  const y = Math.max(MARGIN, (viewport.height - layout.height * k) * 0.35);
  return { x: -(layout.left + layout.width / 2) * k, y, k };
}

/** The smallest pan that shows the boxes. If they cannot all be seen, the last ones win. */
export function showing(boxes: Box[], camera: Camera, viewport: Size): Camera {
  const { k } = camera;
  let { x, y } = camera;
  for (const box of boxes) {
    const slack = Math.max(0, viewport.width / 2 - MARGIN - (box.width * k) / 2);
    x = Math.min(Math.max(x, -slack - box.x * k), slack - box.x * k);
    y = Math.max(Math.min(y, viewport.height - MARGIN - (box.y + box.height + 14) * k), MARGIN - box.y * k);
  }
  return Math.hypot(x - camera.x, y - camera.y) < 1 ? camera : { x, y, k };
}

export function sees(box: Box, { x, y, k }: Camera, viewport: Size): boolean {
  const top = y + box.y * k;
  return (
    Math.abs(x + box.x * k) < (viewport.width + box.width * k) / 2 && top < viewport.height && top > -box.height * k
  );
}
