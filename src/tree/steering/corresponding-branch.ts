import { greatest, rollup } from "d3-array";
import { childFor, type Condition, type Value } from "../../model/condition";

/** `childFor` without its search through the groups, for asking about every category of a large column. */
export function childLookup(condition: Condition): (value: Value) => number {
  const { groups } = condition;
  const listed = new Map(groups?.flatMap((levels, child) => levels.map((level) => [level as Value, child])));
  const ungrouped = { ...condition, groups: groups && [] };
  return (value) => listed.get(value) ?? childFor(ungrouped, value);
}

/**
 * When one split of a column replaces another, the branch that takes over from `child`, or -1. No two branches share one.
 * @param levels For a category column, the categories at the node, with null for missing values.
 */
export function correspondingBranch(before: Condition, child: number, after: Condition, levels?: Value[]): number {
  // Wherever a threshold moves, the low side is still the low side.
  if (!levels) return before.threshold !== undefined && after.threshold !== undefined ? child : -1;
  if (before.threshold !== undefined) return -1;

  const [oldChild, newChild] = [before, after].map(childLookup);
  const count = (some: Value[]): number => some.length;
  const [oldSizes, newSizes] = [oldChild, newChild].map((childOf) => rollup(levels, count, childOf));
  const shared = rollup(levels, count, oldChild, newChild);
  if (!shared.has(child)) return -1;
  // Moving categories leaves the branches in their places, each with some of the categories that it had.
  if ([...shared].every(([from, targets]) => targets.has(from) || !newSizes.has(from)))
    return newSizes.has(child) ? child : -1;

  // Otherwise the order has changed. Two branches correspond if each is the most like the other, by Jaccard index.
  const similarity = (from: number, to: number): number => {
    const both = shared.get(from)!.get(to) ?? 0;
    return both / (oldSizes.get(from)! + newSizes.get(to)! - both);
  };
  const closest = greatest(newSizes.keys(), (to) => similarity(child, to))!;
  return greatest(oldSizes.keys(), (from) => similarity(from, closest)) === child ? closest : -1;
}
