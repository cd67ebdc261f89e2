import { minIndex, sum } from "d3-array";
import type { Recipe } from "../../model/recipe";
import { InputError } from "../../protocol/errors";
import { listLevels } from "../../wording/tree";
import type { ClassValues } from "../../tree/training-set";

/** A class with less than this share of the rows is rare. */
export const RARE_SHARE = 0.15;

const AFFIRMATIVE = /^(1|y|yes|true|positive)$/i;

/** Finds a class by name, forgiving letter case and surrounding quotes when only one fits. */
function findClass(classes: string[], name: string, target: string): number {
  if (classes.includes(name)) return classes.indexOf(name);
  const fold = (text: string): string => text.replace(/^[\s'"]+|[\s'"]+$/g, "").toLowerCase();
  const alike = classes.filter((each) => fold(each) === fold(name));
  if (alike.length === 1) return classes.indexOf(alike[0]);
  const quoted = classes.map((each) => `"${each}"`);
  throw new InputError(`${target} has no class "${name}". Choose ${listLevels(quoted, 12)}.`);
}

export function classTotals({ classes, labels }: ClassValues, rows: Int32Array, weights?: Float64Array): number[] {
  const totals = new Float64Array(classes.length);
  for (let i = 0; i < rows.length; i++) totals[labels[rows[i]]] += weights ? weights[rows[i]] : 1;
  return [...totals];
}

/** The class that the recipe names. Else, of two: a rare one, one with a name like Yes, or the smaller. */
export function eventOf({ event, target }: Recipe, classes: string[], totals: number[]): number | undefined {
  if (event !== undefined) return findClass(classes, event, target);
  if (classes.length !== 2) return undefined;
  const smaller = 1 - minIndex(totals.toReversed());
  if (totals[smaller] < RARE_SHARE * sum(totals)) return smaller;
  const affirmative = classes.map((name) => AFFIRMATIVE.test(name));
  return affirmative[0] === affirmative[1] ? smaller : affirmative.indexOf(true);
}

export function costsOf({ cost, target }: Recipe, classes: string[]): number[] | undefined {
  if (!cost?.length) return undefined;
  const costs = classes.map(() => 1);
  for (const each of cost) costs[findClass(classes, each.class, target)] = each.cost;
  return costs;
}
