import { max, min } from "d3-array";
import type { TreeSize } from "../../model/validation";

/**
 * A smaller tree is preferred while its loss trails the best by no more than this many standard errors of their gap.
 * Claiming any pattern at all takes more evidence than claiming one more leaf. The errors of rows that are tied together
 * are already generous, so they get the close margin.
 */
const NOISE_ERRORS = { singleLeaf: 1, usual: 0.75, close: 0.25 };
/**
 * In standard errors of an accuracy: the lead that earns a larger tree, and how near the best that tree must come.
 * With two classes the loss seldom misleads, so a small lead is mostly the luck of one size among many.
 */
const ACCURACY_ERRORS = { lead: 1, leadWithTwoClasses: 2, near: 0.5 };

export function sizeByLoss(sizes: TreeSize[], margin: "usual" | "close"): number {
  const lowest = min(sizes, ({ validatedLoss }) => validatedLoss)!;
  return sizes.findIndex(
    ({ validatedLoss, gapError }, size) =>
      validatedLoss - lowest <= NOISE_ERRORS[size === 0 ? "singleLeaf" : margin] * gapError + 1e-12,
  );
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
