import * as v from "valibot";
import { COLUMN_TYPES } from "../column";
import { TASKS } from "../criteria";
import { conditionSchema } from "../steering";
import type { Tree } from "../tree";
import { amount, count, finite, texts, valueFormatSchema } from "./parts";

const validatedScoreSchema = v.strictObject({
  folds: count,
  rows: count,
  score: finite,
  baseline: finite,
  verdict: v.picklist(["better", "better-odds", "no-better"]),
});

const STOP_REASONS = [
  "pure",
  "identical-rows",
  "no-gain",
  "max-depth",
  "max-leaves",
  "min-samples-split",
  "min-samples-leaf",
  "min-impurity-decrease",
  "pruned",
  "forced",
] as const;

/** Files list keys in this order, so what a node decides comes first on its line. */
export const nodeSchema = v.strictObject({
  split: v.optional(conditionSchema),
  prediction: v.union([v.string(), finite]),
  stop: v.optional(v.picklist(STOP_REASONS)),
  rows: count,
  weight: v.optional(amount),
  classCounts: v.optional(v.array(count)),
  classWeights: v.optional(v.array(amount)),
  impurity: finite,
  newton: v.optional(v.strictObject({ gradient: finite, hessian: finite, score: finite })),
  weightedChildImpurity: v.optional(finite),
  gain: v.optional(finite),
  weightedGain: v.optional(finite),
  splitInformation: v.optional(finite),
  tiedWith: v.optional(texts),
  forced: v.optional(
    v.strictObject({ steer: v.optional(count), gainGivenUp: finite, instead: v.optional(conditionSchema) }),
  ),
  parent: v.pipe(v.number(), v.integer()),
  children: v.array(count),
  depth: count,
  leaves: count,
});

export const treeSchema = v.strictObject({
  target: v.string(),
  targetFormat: v.optional(valueFormatSchema),
  task: v.picklist(TASKS),
  tasks: v.array(v.picklist(TASKS)),
  criterion: v.string(),
  criteria: v.array(
    v.strictObject({ name: v.string(), label: v.string(), summary: v.string(), impurityName: v.string() }),
  ),
  classes: v.optional(texts),
  columns: v.array(
    v.strictObject({
      name: v.string(),
      type: v.picklist(COLUMN_TYPES),
      format: v.optional(valueFormatSchema),
      role: v.picklist(["feature", "weight", "excluded", "identifier", "noise", "empty"]),
      importance: finite,
    }),
  ),
  limits: v.strictObject({
    maxDepth: v.optional(count),
    maxLeaves: v.optional(count),
    minSamplesSplit: count,
    minSamplesLeaf: count,
    minImpurityDecrease: amount,
  }),
  nodeCount: count,
  leaves: count,
  depth: count,
  predictionRange: v.optional(v.strictTuple([finite, finite])),
  trainingScore: finite,
  validation: v.optional(validatedScoreSchema),
  validationBeforeSteering: v.optional(validatedScoreSchema),
  ccpAlpha: v.optional(amount),
  provisional: v.optional(v.boolean()),
  sample: v.optional(v.strictObject({ rows: count, of: count })),
  notes: v.array(
    v.object({ kind: v.string(), message: v.string(), column: v.optional(v.string()), steer: v.optional(count) }),
  ),
  nodes: v.array(nodeSchema),
});

/** Makes every field required, at any depth, so that comparing two types notices optional fields too. */
type Filled<Type> = Type extends object ? { [Key in keyof Type]-?: Filled<Type[Key]> } : Type;
type Fits<Narrow extends Wide, Wide> = Narrow;
type Parsed = v.InferOutput<typeof treeSchema>;

/** Fails to compile when `Tree` and its schema differ. A field that version 1 files lack must be optional. */
export type SchemaMatchesTree = [
  Fits<Parsed, Tree>,
  Fits<Tree, Parsed>,
  Fits<Filled<Parsed>, Filled<Tree>>,
  Fits<Filled<Tree>, Filled<Parsed>>,
];
