import { InputError } from "../../protocol/errors";
import type { Criterion } from "./criterion";
import { entropy } from "./entropy";
import { error } from "./error";
import { gainRatio } from "./gain-ratio";
import { gini } from "./gini";
import { log } from "./log";
import { newton } from "./newton";
import { poisson } from "./poisson";
import { rank } from "./rank";
import { variance } from "./variance";

/** The first one that suits a target is its default. */
export const CRITERIA: Criterion[] = [gini, entropy, error, gainRatio, variance, newton, poisson, log, rank];

/** @param lowest The lowest value of a numeric target. */
export function criteriaFor(classCount: number, lowest: number = Infinity): Criterion[] {
  return CRITERIA.filter(({ suits, regression }) => suits(classCount) && (regression?.domain?.allows(lowest) ?? true));
}

export function findCriterion(name: string): Criterion | undefined {
  return CRITERIA.find((each) => [each.name, ...(each.aliases ?? [])].includes(name.toLowerCase()));
}

export function chooseCriterion(name: string | undefined, classCount: number): Criterion {
  const suitable = criteriaFor(classCount);
  if (name === undefined) return suitable[0];
  const criterion = findCriterion(name);
  if (criterion && suitable.includes(criterion)) return criterion;
  const target = classCount === 0 ? "regression" : `classification with ${classCount} classes`;
  const problem = criterion
    ? `The ${criterion.name} criterion does not suit ${target}`
    : `There is no criterion "${name}"`;
  throw new InputError(`${problem}. Choose one of: ${suitable.map((each) => each.name).join(", ")}.`);
}
