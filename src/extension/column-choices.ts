import type { Condition } from "../model/condition";
import type { Recipe } from "../model/recipe";
import type { TableSummary } from "../protocol/table-summary";

/** Follows columns by position when another header row or encoding has given them other names. */
export function withRenamedColumns(recipe: Recipe, before: TableSummary, after: TableSummary): Recipe {
  if (before.columns.length !== after.columns.length) return recipe;
  const names = new Set(after.columns.map(({ name }) => name));
  const successors = new Map(before.columns.map(({ name }, index) => [name, after.columns[index].name]));
  const follow = (name: string): string => (names.has(name) ? name : (successors.get(name) ?? name));
  const { target, weight, features, include, exclude, steering } = recipe;
  const followSplit = (split: Condition): Condition => ({ ...split, column: follow(split.column) });
  return {
    ...recipe,
    target: follow(target),
    weight: weight && follow(weight),
    features: features?.map(follow),
    include: include?.map(follow),
    exclude: exclude?.map(follow),
    steering: steering?.map(({ path, action }) => ({
      path: path.map((step) => ({ ...step, split: followSplit(step.split) })),
      action: typeof action === "string" ? action : followSplit(action),
    })),
  };
}

/** Forgets ticks on columns that the file no longer has, which would have no checkbox left to undo them. */
export function withoutLostColumns(recipe: Recipe, table: TableSummary): Recipe {
  const names = new Set(table.columns.map(({ name }) => name));
  const kept = (list?: string[]): string[] | undefined => list?.filter((name) => names.has(name));
  return { ...recipe, include: kept(recipe.include), exclude: kept(recipe.exclude) };
}
