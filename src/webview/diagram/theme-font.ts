import type { Font } from "../../diagram/shape";

/** The editor's font, measured on a canvas. */
export function themeFont(): Font {
  const family = getComputedStyle(document.body).fontFamily;
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  let current = "";
  return {
    family,
    measure(text, { size, weight }) {
      const font = `${weight} ${size}px ${family}`;
      if (font !== current) context.font = current = font;
      return context.measureText(text).width;
    },
  };
}
