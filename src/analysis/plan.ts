import { InputError } from "../model/input-error";
import type { Note } from "../model/note";
import type { Recipe } from "../model/recipe";
import type { Column, Table } from "../table/table";
import { coarsen } from "../tree/coarsen";
import { chooseCriterion } from "../tree/criteria";
import type { GrowOptions } from "../tree/grow";
import type { Steps } from "../tree/steps";
import { classCountOf, type TrainingSet } from "../tree/training-set";
import { findColumn } from "./column-names";
import { assignRoles, columnsWith, type Roles } from "./feature-roles";
import { outcomeOf } from "./target";
import { balanceClasses, trainingRows, weightsFrom } from "./training-rows";

const MODEST_DEPTH = 4;

/** A recipe checked against a table, with every default filled in. */
export interface Plan {
  table: Table;
  target: Column;
  roles: Roles;
  set: TrainingSet;
  options: GrowOptions;
  notes: Note[];
}

export function* planFit(table: Table, recipe: Recipe): Steps<Plan> {
  const notes = [...table.notes];
  const target = findColumn(table, recipe.target);
  const outcome = outcomeOf(target, recipe.task);
  const options = growOptions(recipe, classCountOf(outcome));
  const weightColumn = recipe.weight === undefined ? undefined : findColumn(table, recipe.weight);
  let weights = weightColumn && weightsFrom(table, weightColumn, target);
  const roles = assignRoles(table, recipe, target, weightColumn, notes);
  const rows = trainingRows(table, target, weights, notes);
  if (recipe.classWeight) {
    if (outcome.task === "regression")
      throw new InputError("Balanced class weights need classes. Turn them off, or choose classification.");
    weights = balanceClasses(outcome.labels, outcome.classes.length, rows, weights);
  }
  const exact: TrainingSet = { features: columnsWith(roles, "feature"), rows, outcome, weights };
  const set = recipe.maxBins === undefined ? exact : yield* coarsen(exact, recipe.maxBins);
  return { table, target, roles, set, options, notes };
}

function growOptions(recipe: Recipe, classCount: number): GrowOptions {
  const sized = recipe.prune === "none" || recipe.maxLeaves !== undefined;
  return {
    criterion: chooseCriterion(recipe.criterion, classCount),
    maxDepth: recipe.maxDepth ?? (sized ? undefined : MODEST_DEPTH),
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
