import { hcl, rgb } from "d3-color";
import { classShares, type TreeNode, type TreeSummary } from "../model/tree";
import type { NodePrediction } from "../protocol/picture";
import { outcomeOf } from "../wording/node";

/** The colours of an exported picture. In the editor, style sheets replace them with the theme's. */
export const PAPER = "#ffffff";
export const INK = "#1f2328";
export const SOFT_INK = "#474e57";
export const NEUTRAL = "#8c959f";

/** For marks that stand for a numeric target. */
export const MEAN_COLOR = "#1f8fb0";
const BELOW_MEAN = "#2b83cb";
const ABOVE_MEAN = "#e8710a";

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
  /** From 0 to 1: purity above an even mix, or how far the mean lies from the overall one. */
  strength: number;
  /** How much of the colour a card's background takes. It stays faint enough for text in any theme. */
  opacity: number;
}

/** The colours of one tree's nodes. A mean is blue below the overall one and orange above it. */
export class Shading {
  constructor(
    private readonly tree: TreeSummary,
    private readonly root: TreeNode,
  ) {}

  ofNode(node: TreeNode): Tint {
    return this.of(outcomeOf(node, this.tree));
  }

  of({ prediction, purity = 1 }: NodePrediction): Tint {
    const tint = (color: string, strength: number, most: number): Tint => {
      return { color, strength, opacity: Number((0.05 + (most - 0.05) * strength).toFixed(3)) };
    };
    const { classes } = this.tree;
    if (classes) {
      const label = classes.indexOf(prediction as string);
      return tint(classColor(label), this.strengthOf(label, purity), 0.4);
    }
    const [own, overall] = [prediction, this.root.prediction].map((mean) => this.placeInRange(mean as number));
    if (own === overall) return tint(NEUTRAL, 0, 0);
    // Each side has its own scale, and a power spreads out small distances, so that a long tail leaves the rest some colour.
    const distance = own < overall ? 1 - own / overall : (own - overall) / (1 - overall);
    return tint(own < overall ? BELOW_MEAN : ABOVE_MEAN, distance ** 0.75, 0.5);
  }

  /** Where a value lies between the tree's lowest and highest mean, from 0 to 1. */
  placeInRange(value: number): number {
    // Halved, so that the widest range of floats does not overflow.
    const [low, high] = this.tree.predictionRange!.map((end) => end / 2);
    return high > low ? Math.max(0, Math.min(1, (value / 2 - low) / (high - low))) : 0.5;
  }

  private strengthOf(label: number, share: number): number {
    const even = 1 / this.tree.classes!.length;
    const overall = classShares(this.root)[label];
    // With costs or balancing, a class may be predicted with less than an even share.
    const least = this.tree.costs || this.root.shares ? Math.min(even, overall) : even;
    const mixture = (part: number): number => (least === 1 ? 0 : Math.min(1, (1 - part) / (1 - least)));
    // A class that has nearly every row is at half strength at the root, so that the nodes around a rare event differ.
    const atRoot = mixture(overall);
    return 1 - mixture(share) ** (atRoot > 0 && atRoot < 0.5 ? Math.log(0.5) / Math.log(atRoot) : 1);
  }
}

function mix(from: string, to: string, share: number): string {
  const [start, end] = [rgb(from), rgb(to)];
  const [r, g, b] = (["r", "g", "b"] as const).map((part) => start[part] + share * (end[part] - start[part]));
  return rgb(r, g, b).formatHex();
}

/** A tint as one solid colour on white. */
export function tintOnPaper({ color, opacity }: Tint): string {
  return mix(PAPER, color, opacity);
}

/** The edge to a node that hardly leans either way is grey. */
export function edgeColor({ color, strength }: Tint): string {
  return mix(NEUTRAL, color, Math.min(1, 3.5 * strength));
}

/** An edge's thickness in pixels, for the share of the drawing's rows that follow it. */
export function edgeWidth(share: number, widest: number): number {
  return Number((1.25 + share * (widest - 1.25)).toFixed(2));
}
