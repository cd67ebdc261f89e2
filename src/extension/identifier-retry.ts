import { InputError, ONLY_IDENTIFIERS } from "../protocol/errors";
import type { ViewState } from "../protocol/webview";
import type { Recipe } from "../model/recipe";
import { withColumn } from "../model/recipe-change";
import type { TableSummary } from "../protocol/table-summary";

/** For a fit that failed because only identifiers were left to split on: why, and the recipe that uses them. */
export function identifierRetry(
  error: unknown,
  recipe: Recipe,
  table: TableSummary,
): Pick<ViewState, "problem" | "retry"> | undefined {
  if (!(error instanceof InputError && error.message.includes(ONLY_IDENTIFIERS))) return undefined;
  const spokenFor = new Set([recipe.target, recipe.weight, ...(recipe.exclude ?? [])]);
  const names = table.columns.flatMap(({ name, identifier }) => (identifier && !spokenFor.has(name) ? name : []));
  return {
    problem: error.message.split(ONLY_IDENTIFIERS)[0] + ONLY_IDENTIFIERS,
    retry: {
      label: `Use ${names.length === 1 ? names[0] : "them"} anyway`,
      recipe: names.reduce((next, name) => withColumn(next, name, true), recipe),
    },
  };
}
