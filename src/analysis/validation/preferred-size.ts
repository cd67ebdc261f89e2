import { max, min } from "d3-array";
import type { TreeSize } from "../../model/validation";

/**
 * A smaller tree is preferred while its loss trails the best by no more than this many standard errors of their gap.
 * The close margin is for tied rows, rare events, counts and long tails, where the usual one prunes real patterns away.
 * Going beyond a single leaf always takes the usual evidence.
 */
const NOISE_ERRORS = { usual: 1, close: 0.25 };
/**
 * With many rows, even a tiny gap is beyond noise. The usual margin also gives up a gap that is within all these shares:
 * of a single leaf's loss, of the loss that is left, and of the best tree's improvement. It does so only down to
 * `fewestLeaves`, since a smaller tree is easy to read already.
 */
const NEGLIGIBLE = { ofWhole: 0.01, ofRest: 0.25, ofImprovement: 0.04, fewestLeaves: 8 };
/**
 * In standard errors of an accuracy: the lead that earns a larger tree, and how near the best that tree must come.
 * With two classes the loss seldom misleads, so a small lead is mostly the luck of one size among many.
 */
const ACCURACY_ERRORS = { lead: 1, leadWithTwoClasses: 1.5, near: 0.5 };

export function sizeByLoss(sizes: TreeSize[], margin: "usual" | "close"): number {
  const lowest = min(sizes, ({ validatedLoss }) => validatedLoss)!;
  const whole = sizes[0].validatedLoss;
  const { ofWhole, ofRest, ofImprovement, fewestLeaves } = NEGLIGIBLE;
  const negligible =
    margin === "usual" ? Math.min(ofWhole * whole, ofRest * lowest, ofImprovement * (whole - lowest)) : 0;
  return sizes.findIndex(({ validatedLoss, gapError, leaves }, size) => {
    const noise = NOISE_ERRORS[size === 0 ? "usual" : margin] * gapError;
    return validatedLoss - lowest <= Math.max(noise, leaves >= fewestLeaves ? negligible : 0) + 1e-12;
  });
}

/**
 * The Brier score punishes a small leaf for being too sure, even when its label is right more often than its parent's.
 * With many classes that costs points of accuracy, so a clearly more accurate size overrules it.
 * @param rows How many were scored.
 */
export function sizeByAccuracy(sizes: TreeSize[], byLoss: number, rows: number, classCount: number): number {
  const lead = classCount > 2 ? ACCURACY_ERRORS.lead : ACCURACY_ERRORS.leadWithTwoClasses;
  const best = max(sizes, ({ validatedScore }) => validatedScore)!;
  const error = Math.sqrt(Math.max(0, best * (1 - best)) / rows);
  if (byLoss === 0 || best - sizes[byLoss].validatedScore <= lead * error + 1e-12) return byLoss;
  return Math.max(
    byLoss,
    sizes.findIndex(({ validatedScore }) => validatedScore >= best - ACCURACY_ERRORS.near * error),
  );
}
