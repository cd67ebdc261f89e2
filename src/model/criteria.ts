import * as v from "valibot";

export const TASKS = ["classification", "regression"] as const;
export type Task = (typeof TASKS)[number];

/** What a front end needs to offer a criterion and to word its figures. */
export const criterionInfoSchema = v.strictObject({
  name: v.string(),
  /** As shown in menus, such as "Gain ratio". */
  label: v.string(),
  /** One plain sentence on what it measures. */
  summary: v.string(),
  /** What its impurity is called, such as "entropy, in bits". */
  impurityName: v.string(),
});

export type CriterionInfo = v.InferOutput<typeof criterionInfoSchema>;
