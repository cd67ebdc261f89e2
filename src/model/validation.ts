import * as v from "valibot";
import { count, finite } from "./schema";

/** How a tree of this size did on rows it was not grown on. */
export const validatedScoreSchema = v.strictObject({
  /** How many ways the rows were divided; 1 for a single held-out part. */
  folds: count,
  /** How many rows were scored. */
  rows: count,
  /** Accuracy or R². */
  score: finite,
  /** The same for always guessing the majority or the mean. */
  baseline: finite,
  /**
   * Whether the tree beats that baseline by more than noise. `better-odds` is a tree whose guesses are no more often
   * right but whose class shares are, as when a rare class is never any leaf's majority.
   */
  verdict: v.picklist(["better", "better-odds", "no-better"]),
});

export type ValidatedScore = v.InferOutput<typeof validatedScoreSchema>;

/** One step of the pruning path. */
export interface TreeSize {
  /** As a recipe's `ccpAlpha`, this gives the size. */
  alpha: number;
  leaves: number;
  /** Accuracy or R². */
  trainingScore: number;
  validatedScore: number;
  /** Brier score or squared error, as a share of what a single leaf has on the training rows. Size is chosen by it. */
  trainingLoss: number;
  validatedLoss: number;
  /** The standard error of the gap between this size's validated loss and the lowest. */
  gapError: number;
}
