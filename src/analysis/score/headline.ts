import type { ValidatedScore } from "../../model/validation";
import { runNow } from "../../runtime/steps";
import type { Plan } from "../fit/plan";
import { measureClasses } from "./class-metrics";
import type { LeafGroups } from "./report-parts";
import { measureNumbers } from "./number-metrics";

type Headline = Pick<
  ValidatedScore,
  "shape" | "auc" | "topTenth" | "cost" | "median" | "medianError" | "devianceExplained"
>;

/** The validated figures, besides accuracy or R², that go wherever the tree is shown. */
export function headlineOf(plan: Plan, parts: () => LeafGroups[]): Headline {
  const { set, realWeights, shape, median, event } = plan;
  const { outcome } = set;
  if (outcome.task === "regression") {
    if (!shape) return {};
    const { medianError, devianceExplained } = runNow(measureNumbers(parts(), outcome.values, realWeights, plan));
    return { shape, median, medianError, devianceExplained };
  }
  if (event === undefined && !outcome.costs) return {};
  const { auc, gains, cost } = runNow(measureClasses(parts(), outcome, realWeights, event));
  return { shape, auc, topTenth: gains?.topTenth, cost };
}
