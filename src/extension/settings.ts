import * as v from "valibot";
import * as vscode from "vscode";
import { InputError } from "../protocol/errors";
import { recipeSchema, type Recipe } from "../model/recipe";
import type { TableSummary } from "../protocol/table-summary";

const OPTIONS = ["prune", "maxDepth", "minSamplesLeaf", "seed"] as const;

/**
 * A new tree's recipe, with the user's settings for whatever it leaves open. They are copied in, and not looked up at
 * each fit, so that a saved tree is the same for everyone who opens it.
 */
export function withSettings(recipe: Recipe, uri: vscode.Uri, table: TableSummary): Recipe {
  const settings = vscode.workspace.getConfiguration("splitlens", uri);
  const task = recipe.task ?? table.columns.find(({ name }) => name === recipe.target)?.task;
  const names = { ...Object.fromEntries(OPTIONS.map((option) => [option, option])), criterion: `${task}Criterion` };
  const changed = Object.entries(names).flatMap(([option, name]) => {
    const value = settings.get(name);
    if (value === settings.inspect(name)?.defaultValue) return [];
    const [issue] = v.safeParse(recipeSchema.entries[option as keyof Recipe], value).issues ?? [];
    if (issue) throw new InputError(`Correct the setting splitlens.${name}: ${issue.message}.`);
    return [[option, value]];
  });
  return { ...Object.fromEntries(changed), ...recipe };
}
