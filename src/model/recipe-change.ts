import type { Recipe } from "./recipe";

/** Choices made by hand, and the options after whose change they would mean something else. */
const OUTDATED_BY = {
  // A cost per leaf is in the criterion's units, and another way of sizing is meant to replace it.
  ccpAlpha: ["target", "task", "criterion", "prune"],
  steering: ["target", "task"],
} satisfies { [Key in keyof Recipe]?: (keyof Recipe)[] };

/** The recipe with some options changed. An undefined one returns to its default. */
export function withChange(recipe: Recipe, change: Partial<Recipe>): Recipe {
  const next = { ...recipe, ...change };
  const outdated = Object.entries(OUTDATED_BY).filter(([, causes]) => causes.some((key) => next[key] !== recipe[key]));
  return { ...recipe, ...Object.fromEntries(outdated.map(([key]) => [key, undefined])), ...change };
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
