import type { Condition } from "./condition";
import { targetWorkSchema, type Recipe } from "./recipe";
import type { TreeSummary } from "./tree";
import { formatValidate, parseValidate } from "./validation";

type TargetWork = NonNullable<Recipe["otherTargets"]>[number];

/** The recipe with some options changed. An undefined one returns to its default. */
export function withChange(recipe: Recipe, change: Partial<Recipe>): Recipe {
  const changes = (key: keyof Recipe): boolean => key in change && change[key] !== recipe[key];
  if (changes("target") || changes("task")) return withTarget(recipe, change);
  // Which columns are safe depends on the folds, so both are chosen afresh.
  if ("validate" in change && recipe.automatic)
    recipe = { ...recipe, automatic: { ...recipe.automatic, validate: undefined, features: undefined } };
  // A cost per leaf is in the criterion's units, and another way of sizing is meant to replace it.
  return { ...recipe, ...((changes("criterion") || changes("prune")) && { ccpAlpha: undefined }), ...change };
}

/** Sets aside the decisions about the target or task that is left, and takes up any about the new one. */
function withTarget(recipe: Recipe, change: Partial<Recipe>): Recipe {
  const { otherTargets = [], automatic: _automatic, steering, ccpAlpha, event, cost, exposure, ...shared } = recipe;
  const next = { ...shared, sizeBy: undefined, ...change };
  const earlier = otherTargets.findLast(({ target }) => target === next.target);
  const left = steering?.length || (ccpAlpha ?? event ?? cost ?? exposure) !== undefined ? [targetWorkOf(recipe)] : [];
  const others = [...otherTargets.filter((work) => work !== earlier), ...left];
  return { ...next, ...(earlier && targetWorkOf(earlier)), otherTargets: others.length > 0 ? others : undefined };
}

function targetWorkOf(recipe: Recipe): TargetWork {
  const keys = Object.keys(targetWorkSchema.entries) as (keyof TargetWork)[];
  return Object.fromEntries(keys.map((key) => [key, recipe[key]])) as TargetWork;
}

/** The recipe as it is saved with its tree. */
export function withAutomaticChoices(recipe: Recipe, tree: TreeSummary): Recipe {
  const { task, criterion, columns } = tree;
  const score = tree.validation ?? tree.validationBeforeSteering;
  const validate = score && formatValidate(score);
  const features = columns.filter(({ role }) => role === "feature").map(({ name }) => name);
  const chosen = Object.entries({ task, criterion, validate, sizeBy: recipe.automatic?.sizeBy, features }).filter(
    ([key, value]) => value && !recipe[key as keyof Recipe],
  );
  return { ...recipe, automatic: Object.fromEntries(chosen) };
}

/** A saved recipe with its automatic choices in the place of the options that the user left open. */
export function followingAutomatic(recipe: Recipe): Recipe {
  if (!recipe.automatic) return recipe;
  const {
    task = recipe.automatic.task,
    criterion = recipe.automatic.criterion,
    sizeBy = recipe.automatic.sizeBy,
  } = recipe;
  return { ...recipe, task, criterion, sizeBy };
}

/** The recipe with every column's name passed through `rename`. */
export function withColumnNames(recipe: Recipe, rename: (name: string) => string): Recipe {
  const { read, weight, features, include, exclude, automatic, otherTargets } = recipe;
  const inSplit = (split: Condition): Condition => ({ ...split, column: rename(split.column) });
  const inWork = <Work extends TargetWork>(work: Work): Work => ({
    ...work,
    target: rename(work.target),
    exposure: work.exposure && rename(work.exposure),
    steering: work.steering?.map(({ path, action }) => ({
      path: path.map((step) => ({ ...step, split: inSplit(step.split) })),
      action: typeof action === "string" ? action : inSplit(action),
    })),
  });
  const inValidate = (validate?: string): string | undefined => {
    const choice = parseValidate(validate);
    return choice?.column === undefined ? validate : formatValidate({ ...choice, column: rename(choice.column) });
  };
  return {
    ...inWork(recipe),
    validate: inValidate(recipe.validate),
    read: read?.types ? { ...read, types: read.types.map((each) => ({ ...each, column: rename(each.column) })) } : read,
    weight: weight && rename(weight),
    features: features?.map(rename),
    include: include?.map(rename),
    exclude: exclude?.map(rename),
    automatic: automatic && {
      ...automatic,
      validate: inValidate(automatic.validate),
      features: automatic.features?.map(rename),
    },
    otherTargets: otherTargets?.map(inWork),
  };
}

/** The recipe after a column is put in or left out. */
export function withColumn(recipe: Recipe, column: string, used: boolean): Recipe {
  const listed = (names: string[] = [], present: boolean): string[] => [
    ...names.filter((name) => name !== column),
    ...(present ? [column] : []),
  ];
  const exclude = listed(recipe.exclude, !used);
  if (recipe.features) return { ...recipe, features: listed(recipe.features, used), exclude };
  return { ...recipe, include: listed(recipe.include, used), exclude };
}
