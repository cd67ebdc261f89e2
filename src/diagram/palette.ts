import { hcl, rgb } from "d3-color";
import type { TreeNode, TreeSummary } from "../model/tree";
import { purityOf } from "../wording/tree";

/** The colours of an exported picture. In the editor, style sheets replace them with the theme's. */
export const PAPER = "#ffffff";
export const INK = "#1f2328";
export const SOFT_INK = "#474e57";
export const NEUTRAL = "#8c959f";

export const MEAN_COLOR = "#1f8fb0";

/**
 * Five of Okabe and Ito's colours, then seven that were each chosen to lie furthest from those before it under protanopia,
 * deuteranopia and tritanopia. All show on both light and dark.
 */
const HUES = [
  ...["#2b83cb", "#e69f00", "#009e73", "#cc79a7", "#d55e00"],
  ...["#b3de8b", "#01e2fe", "#974528", "#ffc2c3", "#6347d2", "#8c4383", "#87a45b"],
];

/** Past the first dozen, hues return lighter or darker. Cards also name their class, so colour is never the only cue. */
export function classColor(index: number): string {
  const round = Math.floor(index / HUES.length);
  if (round === 0) return HUES[index];
  const color = hcl(HUES[index % HUES.length]);
  color.l = 38 + ((color.l + round * 17) % 44);
  return color.formatHex();
}

export interface Tint {
  color: string;
  /** From 0 to 1: purity above an even mix, or where the mean lies among the tree's means. */
  strength: number;
}

export function tintOf(node: TreeNode, { classes, predictionRange }: TreeSummary): Tint {
  if (classes) {
    const even = 1 / classes.length;
    const strength = even === 1 ? 1 : (purityOf(node)! - even) / (1 - even);
    return { color: classColor(classes.indexOf(node.prediction as string)), strength };
  }
  // Halved, so that the widest range of floats does not overflow.
  const [low, high] = predictionRange!.map((end) => end / 2);
  return { color: MEAN_COLOR, strength: high > low ? ((node.prediction as number) / 2 - low) / (high - low) : 0.5 };
}

/** How much colour a card's background takes. It stays faint enough for text in any theme. */
export function tintOpacity(strength: number): number {
  return Number((0.05 + 0.35 * strength).toFixed(3));
}

/** A tint as one solid colour on white. */
export function tintOnPaper({ color, strength }: Tint): string {
  const { r, g, b } = rgb(color);
  const [red, green, blue] = [r, g, b].map((channel) => 255 - (255 - channel) * tintOpacity(strength));
  return rgb(red, green, blue).formatHex();
}

/** An edge's thickness in pixels, for the share of the drawing's rows that follow it. */
export function edgeWidth(share: number, widest: number): number {
  return Number((1.25 + share * (widest - 1.25)).toFixed(2));
}
