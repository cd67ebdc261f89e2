import * as v from "valibot";
import { TASKS } from "./criteria";
import { readOptionsSchema } from "./read-options";
import { nonNegativeNumber, wholeNumber } from "./schema";
import { steerSchema } from "./steering";
import { validateSchema } from "./validation";

const columnNames = v.optional(v.array(v.string()));
const COST_RULE = "must be a number above 0 and at most 1e12";
const costSchema = v.pipe(v.number(COST_RULE), v.gtValue(0, COST_RULE), v.maxValue(1e12, COST_RULE));

const optionsSchema = v.strictObject({
  read: v.optional(readOptionsSchema),
  target: v.string(),
  task: v.optional(v.picklist(TASKS, `must be ${TASKS.join(" or ")}`)),
  criterion: v.optional(v.string()),

  /** Exactly these columns, even if they look like identifiers. */
  features: columnNames,
  /** Columns to use although they would be left out by default. */
  include: columnNames,
  exclude: columnNames,
  weight: v.optional(v.string()),
  classWeight: v.optional(v.literal("balanced", "must be balanced")),
  /** The class whose rate is shown. */
  event: v.optional(v.string()),
  /** What it costs to miss a row of a class; 1 for a class that is not listed. */
  cost: v.optional(v.array(v.strictObject({ class: v.string(), cost: costSchema }))),
  /** A column, such as years insured, that the target is a count or total over. */
  exposure: v.optional(v.string()),

  maxDepth: v.optional(wholeNumber(0)),
  maxLeaves: v.optional(wholeNumber(1)),
  minSamplesSplit: v.optional(wholeNumber(2)),
  minSamplesLeaf: v.optional(wholeNumber(1)),
  minImpurityDecrease: v.optional(nonNegativeNumber()),
  /** `auto`, the default, chooses the tree's size. `none` grows it as far as the limits allow. */
  prune: v.optional(v.picklist(["auto", "none"], "must be auto or none")),
  /** What validation chooses the size by. `auc` is the default for a rare event. `loss` gives accuracy and smallness no say. */
  sizeBy: v.optional(v.picklist(["loss", "auc"], "must be loss or auc")),
  /** Which rows are held out: `auto`, the default, `random`, `order`, `group=COLUMN` or `time=COLUMN`. */
  validate: v.optional(validateSchema),
  /** Prunes at this cost per leaf, in units of weighted gain, instead of at the one that validation prefers. */
  ccpAlpha: v.optional(nonNegativeNumber()),
  /** The user's decisions about single nodes, oldest first. */
  steering: v.optional(v.array(steerSchema)),

  /** `greedy`, the default, makes the split with the highest gain. `lookahead` makes the one that ends in the best subtree. */
  search: v.optional(v.picklist(["greedy", "lookahead"], "must be greedy or lookahead")),
  /** One child per category instead of two groups. */
  multiway: v.optional(v.boolean()),
  /** The newton criterion's L2 penalty. */
  lambda: v.optional(nonNegativeNumber()),
  /** How many columns, drawn at random, each node may choose from. */
  maxFeatures: v.optional(wholeNumber(1)),
  /** Restricts numeric cuts to the edges of this many quantile bins. */
  maxBins: v.optional(wholeNumber(2)),
  seed: v.optional(wholeNumber(0)),
});

/** A target with the decisions made about its tree, and the options without which they would mean something else. */
export const targetWorkSchema = v.pick(optionsSchema, [
  "target",
  "task",
  "criterion",
  "classWeight",
  "event",
  "cost",
  "exposure",
  "sizeBy",
  "lambda",
  "ccpAlpha",
  "steering",
]);

/** Everything, besides the data, that decides a tree. Whatever is absent takes its default. */
export const recipeSchema = v.strictObject({
  ...optionsSchema.entries,
  /**
   * In a saved tree: what SplitLens chose where the user did not. A refit keeps to it, even if the defaults have changed
   * since. `features` lists the columns that the tree was offered.
   */
  automatic: v.optional(v.pick(optionsSchema, ["task", "criterion", "validate", "sizeBy", "features"])),
  /** Work on other targets, oldest first. It comes back with its target. */
  otherTargets: v.optional(v.array(targetWorkSchema)),
});

export type Recipe = v.InferOutput<typeof recipeSchema>;

/** Whether two recipes differ in nothing but the order of their keys, and options that are undefined or empty. */
export function isSameRecipe(a: Recipe, b: Recipe): boolean {
  const isEmpty = (key: string, value: unknown): boolean =>
    key !== "features" && ["[]", "{}"].includes(JSON.stringify(value));
  const [first, second] = [a, b].map((recipe) =>
    JSON.stringify(
      Object.entries(v.parse(recipeSchema, recipe)).filter(
        ([key, value]) => value !== undefined && !isEmpty(key, value),
      ),
    ),
  );
  return first === second;
}
