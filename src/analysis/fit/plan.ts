import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { Table } from "../../table/table";
import { binByQuantile } from "../../tree/search/max-bins";
import type { Criterion } from "../../tree/criteria/criterion";
import type { GrowOptions } from "../../tree/grow/grow";
import type { Steps } from "../../runtime/steps";
import type { TrainingSet } from "../../tree/training-set";
import { assignRoles, columnsWith, type Roles } from "./feature-roles";
import { chooseHoldout, holdoutNotes, type Holdout } from "../validation/holdout";
import { leaveOutTraps } from "./leave-out";
import { planTarget, type TargetPlan } from "./target-plan";
import { FEWEST_VALIDATED_ROWS } from "../validation/folds";

/** A split that explains less than this share of the root's impurity is never worth a leaf of a validated tree. */
const LEAST_IMPURITY_SHARE = 1e-5;

/** A recipe checked against a table, with every default filled in. */
export interface Plan extends TargetPlan {
  table: Table;
  roles: Roles;
  set: TrainingSet;
  options: GrowOptions;
  /** Whether the tree's size and score come from held-out rows. */
  validates: boolean;
  /** Found only in a fit that validates. */
  holdout?: Holdout;
  /** Whether the size is the one with nearly the lowest loss, whatever a smaller or a more accurate one offers. */
  sizesByLossAlone: boolean;
  notes: Note[];
}

export function* planFit(table: Table, recipe: Recipe): Steps<Plan> {
  const notes = [...table.notes];
  const { rows, outcome, weights, weightColumn, criterion, notes: targetNotes, ...aim } = planTarget(table, recipe);
  const { target, exposure } = aim;
  const options = { ...growOptions(recipe, criterion), pool: table.pool };
  const roles = assignRoles(table, recipe, target, { weight: weightColumn, exposure }, notes);
  notes.push(...targetNotes);
  const exact: TrainingSet = { features: columnsWith(roles, "feature"), rows, outcome, weights };
  const validates = recipe.prune !== "none" && rows.length >= FEWEST_VALIDATED_ROWS;
  const holdout = validates ? yield* chooseHoldout(table, recipe, exact) : undefined;
  if (holdout) {
    options.leastImpurityShare = LEAST_IMPURITY_SHARE;
    notes.push(...holdoutNotes(table, exact, holdout), ...(yield* leaveOutTraps(table, recipe, exact, holdout, roles)));
    exact.features = columnsWith(roles, "feature");
  }
  const set = recipe.maxBins === undefined ? exact : yield* binByQuantile(exact, recipe.maxBins);
  return { ...aim, table, roles, set, options, validates, holdout, sizesByLossAlone: recipe.sizeBy === "loss", notes };
}

function growOptions(recipe: Recipe, criterion: Criterion): GrowOptions {
  return {
    criterion,
    maxDepth: recipe.maxDepth,
    maxLeaves: recipe.maxLeaves,
    minSamplesSplit: recipe.minSamplesSplit ?? 2,
    minSamplesLeaf: recipe.minSamplesLeaf ?? 1,
    minImpurityDecrease: recipe.minImpurityDecrease ?? 0,
    lambda: recipe.lambda ?? 1,
    multiway: recipe.multiway ?? false,
    maxFeatures: recipe.maxFeatures,
    seed: recipe.seed ?? 0,
  };
}
