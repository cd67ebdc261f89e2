import { InputError } from "../../protocol/errors";
import { foldCase } from "../../model/saved/categories";

/** How a column's levels fall in an order that the user gave. */
export interface Ordering {
  /** The whole order, spelled as the column spells it. */
  order: string[];
  /** The levels that have no place in it. */
  unlisted: string[];
}

/** Letter case counts only where the column has both spellings. */
export function orderLevels(name: string, levels: string[], given: string[]): Ordering {
  const present = new Set(levels);
  const byFold = new Map(levels.map((level) => [foldCase(level), level]));
  const order = [...new Set(given.map((text) => (present.has(text) ? text : (byFold.get(foldCase(text)) ?? text))))];
  if (!order.some((level) => present.has(level))) {
    throw new InputError(
      `"${name}" has none of the categories in its order. List them as the file spells them, such as "${levels[0] ?? ""}".`,
    );
  }
  const listed = new Set(order);
  return { order, unlisted: levels.filter((level) => !listed.has(level)) };
}
