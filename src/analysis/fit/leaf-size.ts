import { quickselect, sum } from "d3-array";
import type { Recipe } from "../../model/recipe";
import type { Steps } from "../../runtime/steps";
import { targetsOf } from "../../tree/training-set";
import { countOf } from "../../wording/format";
import type { Validation } from "../validation/cross-validate";
import type { GrownTree } from "../validation/held-out";
import type { Plan } from "./plan";

const SMALL_TABLE_ROWS = 2000;
/** In a long tail, a smaller leaf could be one mistyped value, and would predict it for new rows. */
const FEWEST_LONG_TAIL_ROWS = 5;
/** Smaller leaves can halve the loss only if a few rows hold half of it. */
const FEW_ROWS = 20;

/** A plan's tree before pruning, with its validation. */
export interface Attempt {
  plan: Plan;
  grown: GrownTree;
  validation?: Validation;
}

type Try = (plan: Plan) => Steps<Attempt>;

/**
 * Unless the recipe sets the least size of a leaf, tries those that may suit the table. In a small regression table a few
 * outliers win splits of their own, and pruning cannot take out a split from the middle of a tree. So do single groups,
 * short stretches of time and a handful of rare events. There, validation also tries much larger leaves.
 */
export function* chooseLeafSize(plan: Plan, recipe: Recipe, attempt: Try): Steps<Attempt> {
  if (!plan.validates || recipe.minSamplesLeaf !== undefined) return yield* attempt(plan);
  const usual = yield* plan.damped ? forLongTail(plan, attempt) : attempt(plan);
  const { rows, outcome } = plan.set;
  const isSmall = outcome.task === "regression" && rows.length < SMALL_TABLE_ROWS;
  const isSparse = plan.sizesByAuc || (plan.shape === "counts" && plan.options.criterion.name === "poisson");
  if (!usual.validation || (!isSmall && !isSparse && plan.holdout!.scheme === "random")) return usual;
  const least = Math.round((plan.sizesByAuc ? 2 : 1) * Math.sqrt(rows.length));
  const larger = yield* attempt(withLeavesOf(plan, least, "which validated better than allowing smaller ones"));
  return larger.validation!.beats(usual.validation) ? larger : usual;
}

/** A rare group may be real. It gets a leaf of its own if that halves the loss, undamped, on held-out rows. */
function* forLongTail(plan: Plan, attempt: Try): Steps<Attempt> {
  const reason = "so that an extreme value cannot get a leaf of its own";
  const guarded = yield* attempt(withLeavesOf(plan, FEWEST_LONG_TAIL_ROWS, reason));
  if (!guarded.validation) return guarded;
  const losses = fullLosses(plan, guarded.validation);
  const half = sum(losses) / 2;
  quickselect(losses, losses.length - FEW_ROWS);
  if (!(sum(losses.subarray(-FEW_ROWS)) > half)) return guarded;
  const free = yield* attempt(plan);
  return sum(fullLosses(plan, free.validation!)) < half ? free : guarded;
}

function fullLosses({ set, realWeights, options }: Plan, validation: Validation): Float64Array {
  const { loss } = options.criterion.regression!;
  const targets = targetsOf(set.outcome);
  return validation.rowLosses(
    validation.preferred,
    (leaf, row) => (realWeights?.[row] ?? 1) * loss(targets[row], leaf.prediction as number, 1),
  );
}

function withLeavesOf(plan: Plan, minSamplesLeaf: number, reason: string): Plan {
  const message = `Leaves were kept to at least ${countOf(minSamplesLeaf, "row")}, ${reason}.`;
  return {
    ...plan,
    options: { ...plan.options, minSamplesLeaf },
    notes: [...plan.notes, { kind: "leaf-size", message }],
  };
}
