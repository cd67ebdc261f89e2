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
}

/** A cell as the tree sees it: a number or date, a category, or null when missing. */
export type Value = number | string | null;

/** The position, among a node's children, of the child that takes this value. */
export function childFor(condition: Condition, value: Value): number {
  if (value === null) return condition.missing;
  if (condition.threshold !== undefined) return (value as number) <= condition.threshold ? 0 : 1;
  if (!condition.groups) return 1;
  const group = condition.groups.findIndex((levels) => levels.includes(value as string));
  return group >= 0 ? group : (condition.unseen ?? condition.missing);
}
