import type { Condition } from "../../model/condition";
import type { ModelRivals } from "../../protocol/ensemble";
import { InputError } from "../../protocol/errors";
import type { Steps } from "../../runtime/steps";
import { findCriterion } from "../../tree/criteria";
import { planFit, type Plan } from "../fit/plan";
import { hasValue } from "../fit/target";
import { rankRivals } from "../inspect/rivals";
import { SplitTrials } from "../trial-split";
import type { Attachment } from "./attach-table";

const MOST_RIVALS = 8;

/** Sets up our own search on an attached table, under the model's criterion if we have it. */
export function planRivals({ model, table, target }: Attachment): Steps<Plan> {
  if (target === undefined)
    throw new InputError("Rival splits need outcomes. Attach the table again, and choose them.");
  return planFit(table, {
    target,
    task: model.classes ? "classification" : "regression",
    criterion: findCriterion(model.criterion.name)?.name ?? (model.classes ? "gini" : "variance"),
    features: table.columns.slice(0, -1).map(({ name }) => name),
    prune: "none",
  });
}

/** Each column's best cut of a node's rows, and what the model's own split gains on the same rows. */
export function* rivalsOf(plan: Plan, reached: Int32Array, split?: Condition): Steps<ModelRivals> {
  const rows = reached.filter((row) => hasValue(plan.target, row));
  const criterion = plan.options.criterion.name;
  if (rows.length === 0) return { criterion, rivals: [] };
  const { rivals } = yield* rankRivals(plan, rows, undefined, MOST_RIVALS);
  const column = plan.table.columns.find(({ name }) => name === split?.column);
  const ownGain = split && new SplitTrials(plan.set, rows, plan.options).score(split, column).node.gain;
  return { criterion, rivals: rivals.map(({ condition, gain }) => ({ condition, gain })), ownGain };
}
