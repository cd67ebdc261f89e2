import { cross, range } from "d3-array";
import { lab, rgb } from "d3-color";
import { expect, test } from "vitest";
import { classColor, Shading } from "../../src/diagram/palette";

// Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
const VISIONS = {
  "typical vision": [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};
const decode = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
const encode = (c) => (c <= 0.0031308 ? 12.92 * c : 1.055 * c ** (1 / 2.4) - 0.055);

function seenWith(matrix, color) {
  const { r, g, b } = rgb(color);
  const light = [r, g, b].map((channel) => decode(channel / 255));
  const channel = (row) => 255 * encode(light.reduce((sum, value, i) => sum + value * matrix[3 * row + i], 0));
  return lab(rgb(channel(0), channel(1), channel(2)).clamp());
}

test.each(Object.entries(VISIONS))("with %s, any two of the first twelve classes are far apart", (_, matrix) => {
  const colors = range(12).map((index) => seenWith(matrix, classColor(index)));
  const gaps = cross(colors, colors, (p, q) => (p === q ? Infinity : Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b)));
  // About five times the least difference that can be seen.
  expect(Math.min(...gaps)).toBeGreaterThan(12);
});

test.each(["#ffffff", "#1f1f1f"])("on %s, the means of a long-tailed target are easy to tell apart", (paper) => {
  const shading = new Shading({ predictionRange: [500, 18_000] } as never, { prediction: 3900 } as never);
  const colors = [1000, 3000, 6000, 12_000].map((prediction) => {
    const { color, opacity } = shading.of({ prediction });
    const [r, g, b] = ["r", "g", "b"].map((part) => rgb(color)[part] * opacity + rgb(paper)[part] * (1 - opacity));
    return lab(rgb(r, g, b));
  });
  const gaps = cross(colors, colors, (p, q) => (p === q ? Infinity : Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b)));
  expect(Math.min(...gaps)).toBeGreaterThan(12);
});
