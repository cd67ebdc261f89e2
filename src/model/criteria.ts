export const TASKS = ["classification", "regression"] as const;
export type Task = (typeof TASKS)[number];

/** What a front end needs to offer a criterion and to word its figures. */
export interface CriterionInfo {
  name: string;
  /** As shown in menus, such as "Gain ratio". */
  label: string;
  /** One plain sentence on what it measures. */
  summary: string;
  /** What its impurity is called, such as "entropy, in bits". */
  impurityName: string;
}
