import * as v from "valibot";
import { count, finite } from "./schema";
import { conditionSchema } from "./steering";
import { validatedScoreSchema } from "./validation";

/** Sharing leaves among branches takes time with the square of their number. */
export const MOST_LOOKAHEAD_LEAVES = 1024;

/** Why a split was made although it is not the one with the highest gain. */
export const lookaheadSplitSchema = v.strictObject({
  /** The split with the highest gain. Absent if the criterion sees no gain in any. */
  instead: v.optional(conditionSchema),
  /** That split's gain less this one's. */
  gainGivenUp: finite,
  /** How much more the splits below gain than the best that were found below that one, with no more leaves. */
  gainBought: finite,
});

/** How a look-ahead tree stands against the greedy tree of the same options. */
export const lookaheadResultSchema = v.strictObject({
  /**
   * By the validated headline on the same folds or, where that is within noise, by the Brier score of the leaves' odds.
   * `unchanged` is the greedy tree itself, and `unknown` was not validated.
   */
  verdict: v.picklist(["better", "better-odds", "within-noise", "worse-odds", "worse", "unchanged", "unknown"]),
  greedy: v.strictObject({ leaves: count, trainingScore: finite, validation: v.optional(validatedScoreSchema) }),
});

export type LookaheadResult = v.InferOutput<typeof lookaheadResultSchema>;
