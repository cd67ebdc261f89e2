import type { TreeNode, TreeSummary } from "../model/tree";
import { formatEstimate } from "./format";

/** What Predict and every export answer for a leaf: its class, its mean, or a mean date as ISO text. */
export function answerOf({ prediction }: TreeNode, { targetFormat }: TreeSummary): string | number {
  return typeof prediction === "number" && targetFormat?.calendar
    ? formatEstimate(prediction, targetFormat)
    : prediction;
}
