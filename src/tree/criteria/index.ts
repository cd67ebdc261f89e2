import { InputError } from "../../protocol/errors";
import type { Criterion } from "./criterion";
import { entropy } from "./entropy";
import { error } from "./error";
import { gainRatio } from "./gain-ratio";
import { gini } from "./gini";
import { newton } from "./newton";
import { variance } from "./variance";

/** The first one that suits a target is its default. */
export const CRITERIA: Criterion[] = [gini, entropy, error, gainRatio, variance, newton];

export function criteriaFor(classCount: number): Criterion[] {
  return CRITERIA.filter((criterion) => criterion.suits(classCount));
}

export function chooseCriterion(name: string | undefined, classCount: number): Criterion {
  const suitable = criteriaFor(classCount);
  if (name === undefined) return suitable[0];
  const criterion = CRITERIA.find((each) => [each.name, ...(each.aliases ?? [])].includes(name.toLowerCase()));
  if (criterion && suitable.includes(criterion)) return criterion;
  const target = classCount === 0 ? "regression" : `classification with ${classCount} classes`;
  const problem = criterion
    ? `The ${criterion.name} criterion does not suit ${target}`
    : `There is no criterion "${name}"`;
  throw new InputError(`${problem}. Choose one of: ${suitable.map((each) => each.name).join(", ")}.`);
}
