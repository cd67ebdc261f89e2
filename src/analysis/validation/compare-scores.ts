import type { Fit } from "../fit/fit";

export interface ScoreGap {
  /** The first tree's validated accuracy or R² less the second's. */
  difference: number;
  /** Whether that is under two standard errors of the row-by-row difference. */
  withinNoise: boolean;
}

/** Compares two validated fits of one target and seed, which were scored on the same folds. */
export function compareScores(a: Fit, b: Fit): ScoreGap | undefined {
  if (!a.validated || !b.validated) return undefined;
  const others = b.validated.validation.rowLosses(b.validated.size);
  return {
    difference: a.tree.validation!.score - b.tree.validation!.score,
    withinNoise: !a.validated.validation.gapTo(a.validated.size, others).beyondNoise,
  };
}
