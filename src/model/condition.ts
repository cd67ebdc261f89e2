/**
 * How a node sends a row to a child. Labels, prediction and exports all derive from this.
 *
 * - `threshold`: `value <= threshold` goes to child 0, larger values to child 1.
 * - `groups`: a category in `groups[i]` goes to child i. Only categories that reached the node are listed.
 * - neither: "missing or not". Missing values go to child 0 and all others to child 1.
 */
export interface Condition {
  column: string;
  threshold?: number;
  /** In a multiway split, the child that takes only missing values has an empty group. */
  groups?: string[][];
  /** The child that takes missing values. */
  missing: number;
  /** Whether any training row at the node was missing. If none was, `missing` is simply the largest child. */
  sawMissing: boolean;
  /** With `groups`: the child that takes categories in no group. */
  unseen?: number;
  /**
   * Set when the two groups are the lower and the upper part of an order that the user gave, and list all of it.
   * A category outside that order counts as missing.
   */
  ordered?: boolean;
}

/** A cell as the tree sees it: a number or date, a category, or null when missing. */
export type Value = number | string | null;

/** The child that takes each category listed in a condition's groups. */
export type GroupIndex = ReadonlyMap<Value, number>;

export function indexGroups({ groups }: Condition): GroupIndex | undefined {
  return groups && new Map(groups.flatMap((levels, child) => levels.map((level) => [level, child])));
}

/**
 * The position, among a node's children, of the child that takes this value.
 * @param index Saves searching the groups, when many values are routed.
 */
export function childFor(condition: Condition, value: Value, index?: GroupIndex): number {
  if (value === null) return condition.missing;
  if (condition.threshold !== undefined) return childForNumber(condition.threshold, value as number);
  if (!condition.groups) return 1;
  const group = index ? (index.get(value) ?? -1) : searchGroups(condition.groups, value);
  return group >= 0 ? group : unseenChild(condition);
}

/** The child of a split by groups that takes categories in none of them. */
export function unseenChild({ unseen, missing }: Condition): number {
  return unseen ?? missing;
}

/** For the child that takes unseen categories, the only categories that it does not take. Undefined for any other. */
export function exceptionsFor(condition: Condition, child: number): string[] | undefined {
  const { groups } = condition;
  return groups && unseenChild(condition) === child ? groups.filter((_, at) => at !== child).flat() : undefined;
}

/** The part of `childFor` that a caller with the threshold at hand can use alone. */
export function childForNumber(threshold: number, value: number): number {
  // A conversion is quicker than a branch, which would often be mispredicted.
  return 1 - Number(value <= threshold);
}

function searchGroups(groups: Value[][], value: Value): number {
  return groups.findIndex((levels) => levels.includes(value));
}
