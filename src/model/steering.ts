import * as v from "valibot";
import type { Condition } from "./condition";
import { wholeNumber } from "./schema";

export const conditionSchema = v.strictObject({
  column: v.string(),
  threshold: v.optional(v.pipe(v.number("must be a number"), v.finite("must be a number"))),
  groups: v.optional(v.array(v.array(v.string()))),
  missing: wholeNumber(0),
  sawMissing: v.boolean(),
  unseen: v.optional(wholeNumber(0)),
  ordered: v.optional(v.boolean()),
}) satisfies v.GenericSchema<Condition>;

/**
 * One decision of the user's about one node. The node is named by the splits above it, which are then kept too, so that
 * after a refit the decision is still about the same rows.
 */
export const steerSchema = v.strictObject({
  path: v.array(v.strictObject({ split: conditionSchema, child: wholeNumber(0) })),
  /** A split to make; `leaf` to make none; `grow` to make the best one whatever the limits and pruning say. */
  action: v.union([conditionSchema, v.picklist(["leaf", "grow"])]),
});

export type Steer = v.InferOutput<typeof steerSchema>;

/** Whether two conditions ask the same question and send the missing values they saw the same way. */
export function sameSplit(a: Condition, b: Condition): boolean {
  const essence = ({ column, threshold, groups, missing, sawMissing }: Condition): string =>
    JSON.stringify([column, threshold, groups, sawMissing && missing]);
  return essence(a) === essence(b);
}

/** A two-way or multiway split of categories with one of them, or the missing values (null), sent to another child or a new last one. */
export function regroup(split: Condition, level: string | null, child: number): Condition {
  // "Missing or not" names no categories: they all follow its second child.
  const { groups: given = [[], []], unseen = 1 } = split;
  const groups = child === given.length ? [...given, []] : given;
  if (level === null) return { ...split, groups, unseen, ordered: undefined, missing: child, sawMissing: true };
  const moved = groups.map((levels, at) => [
    ...levels.filter((each) => each !== level),
    ...(at === child ? [level] : []),
  ]);
  return { ...split, groups: moved, unseen, ordered: undefined };
}
