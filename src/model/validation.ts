import * as v from "valibot";
import { count, finite } from "./schema";

/** Targets that accuracy or R² would misjudge. `counts` also covers amounts that are often zero. */
const TARGET_SHAPES = ["rare-event", "long-tail", "counts"] as const;
export type TargetShape = (typeof TARGET_SHAPES)[number];

const besideBaseline = v.strictObject({ tree: finite, baseline: finite });

/** How rows are held out: at random, the last in the file, in whole groups, or the latest by a column. */
const SCHEMES = ["random", "order", "group", "time"] as const;
export type Scheme = (typeof SCHEMES)[number];

export const validateSchema = v.pipe(
  v.string(),
  v.regex(/^(auto|random|order|(group|time)=[\s\S]+)$/, "must be auto, random, order, group=COLUMN or time=COLUMN"),
);

export interface SchemeChoice {
  scheme: Scheme;
  /** What tells the groups apart, or gives the time. */
  column?: string;
}

/** What a recipe's `validate` asks for, unless it leaves the choice open. */
export function parseValidate(validate: string = "auto"): SchemeChoice | undefined {
  const [scheme, column] = validate.split(/=(.*)/s);
  return scheme === "auto" ? undefined : { scheme: scheme as Scheme, column };
}

export function formatValidate({ scheme, column }: SchemeChoice): string {
  return column === undefined ? scheme : `${scheme}=${column}`;
}

/** How a tree of this size did on rows it was not grown on. */
const scoreSchema = v.strictObject({
  /** Version 1 files knew only random folds. */
  scheme: v.optional(v.picklist(SCHEMES), "random"),
  /** What tells the groups apart, or gives the time. */
  column: v.optional(v.string()),
  /** How many ways the rows were divided; 1 for a single held-out part. */
  folds: count,
  /** How many rows were scored. */
  rows: count,
  /** Accuracy or R² on real rows, whatever the headline shows. */
  score: finite,
  /** The same for always guessing the majority or the mean. */
  baseline: finite,
  /**
   * Whether the tree beats that baseline by more than noise. `better-odds` is a tree whose guesses are no more often
   * right but whose class shares are, as when a rare class is never any leaf's majority.
   */
  verdict: v.picklist(["better", "better-odds", "no-better"]),
  /** Decides the headline: AUC for a rare event, the median error for a long tail, deviance explained for counts. */
  shape: v.optional(v.picklist(TARGET_SHAPES)),
  auc: v.optional(finite),
  /** The share of the event that lies in the tenth of rows with the highest rates. */
  topTenth: v.optional(finite),
  /** For each row, beside always predicting the cheapest class. */
  cost: v.optional(besideBaseline),
  /** Of the training rows. For a long tail it is the guess to beat, since the mean is too easily beaten. */
  median: v.optional(finite),
  medianError: v.optional(besideBaseline),
  devianceExplained: v.optional(finite),
});

export const validatedScoreSchema = v.strictObject({
  ...scoreSchema.entries,
  /** In any scheme but `random`: what a tree of this size scores on random folds. */
  onRandomFolds: v.optional(scoreSchema),
  /** When a column in use looks too good: what the tree that is chosen without it scores. */
  withoutLeak: v.optional(v.strictObject({ leak: v.string(), ...scoreSchema.entries })),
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
  /** Brier score or the criterion's loss, as a share of what a single leaf has on the training rows. Size is chosen by it. */
  trainingLoss: number;
  validatedLoss: number;
  /** The standard error of the gap between this size's validated loss and the lowest. */
  gapError: number;
  /** Set when the size is chosen by AUC instead. */
  auc?: { training: number; validated: number };
}
