import { formatCount } from "../wording/format";
import type { TreeSummary } from "../model/tree";
import { wordMean } from "../wording/tree";
import { classColor, MEAN_COLOR, tintOpacity } from "./palette";

export interface LegendEntry {
  label: string;
  /** Absent on the entry that counts the classes left out. */
  color?: string;
  opacity?: number;
}

const MAX_CLASSES = 24;

/** What the colours mean: the classes, or the shades of the lowest, middle and highest mean. */
export function legendOf(tree: TreeSummary): LegendEntry[] {
  const { classes, predictionRange } = tree;
  if (classes) {
    const entries = classes.slice(0, MAX_CLASSES).map((label, index) => ({ label, color: classColor(index) }));
    const unlisted = classes.length - entries.length;
    return unlisted > 0 ? [...entries, { label: `and ${formatCount(unlisted)} more` }] : entries;
  }
  const [low, high] = predictionRange!;
  return (high > low ? [0, 0.5, 1] : [0.5]).map((strength) => ({
    label: wordMean(low * (1 - strength) + high * strength, tree),
    color: MEAN_COLOR,
    opacity: tintOpacity(strength),
  }));
}

export function legendTitle({ classes, target }: TreeSummary): string {
  return classes ? target : `Mean ${target}`;
}
