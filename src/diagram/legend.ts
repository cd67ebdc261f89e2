import { formatCount } from "../wording/format";
import type { TreeNode, TreeSummary } from "../model/tree";
import { predictionLabel } from "../wording/node";
import { wordMean } from "../wording/tree";
import { classColor, Shading } from "./palette";
import { stores } from "../model/imported";

export interface LegendEntry {
  label: string;
  /** Absent on the entry that counts the classes left out. */
  color?: string;
  opacity?: number;
}

const MAX_CLASSES = 24;

/** What the colours mean: the classes, or the lowest, overall and highest mean. */
export function legendOf(tree: TreeSummary, root: TreeNode): LegendEntry[] {
  const { classes, predictionRange } = tree;
  if (classes) {
    const entries = classes.slice(0, MAX_CLASSES).map((label, index) => ({ label, color: classColor(index) }));
    const unlisted = classes.length - entries.length;
    return unlisted > 0 ? [...entries, { label: `and ${formatCount(unlisted)} more` }] : entries;
  }
  const shading = new Shading(tree, root);
  const overall = stores(tree, "splitValues") ? (root.prediction as number) : undefined;
  return [...new Set([predictionRange![0], overall ?? [], predictionRange![1]].flat())].map((mean) => ({
    label: wordMean(mean, tree) + (mean === overall ? " overall" : ""),
    color: shading.of({ prediction: mean }).color,
    opacity: mean === overall ? 0.1 : 1,
  }));
}

export function legendTitle(tree: TreeSummary): string {
  if (tree.imported?.kind === "boosted") return `Adds to the ${tree.target}`;
  return tree.classes ? tree.target : `${predictionLabel(tree)} ${tree.target}`;
}
