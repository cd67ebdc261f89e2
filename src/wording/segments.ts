import { formatEstimate, formatShare } from "./format";
import type { TreeSummary } from "../model/tree";

/** A class's rate or the target's mean, or a dash where no rows give one. */
export function wordValue(value: number | undefined, { classes, targetFormat }: TreeSummary): string {
  if (value === undefined) return "–";
  return classes ? formatShare(value) : formatEstimate(value, targetFormat);
}
