import type { Condition } from "../../model/condition";
import type { CutList, ListedCut } from "../../protocol/inspection";
import { chooseCriterion } from "../../tree/criteria";
import { missingOrNot, settleDefaults } from "../../tree/cut-condition";
import { describeNode } from "../../tree/grow/describe-node";
import type { Splitter } from "../../tree/search/splitter";
import type { Steps } from "../../runtime/steps";
import { classCountOf } from "../../tree/training-set";
import type { Plan } from "../fit/plan";
import { SplitTrials } from "../trial-split";
import { conditionAt, sweepColumn } from "./gain-curve";
import { bestGroupings } from "./groupings";
import { gainOfScore, openNode } from "./open-node";

/** Every grouping of a dozen levels and missing values. */
const MOST_GROUPINGS = 4095;

type Cuts = Pick<CutList, "candidates" | "exhaustive">;

export function* rootCuts(plan: Plan, feature: number): Steps<CutList> {
  const { set } = plan;
  const splitter = openNode(plan, set.rows);
  const { impurity } = describeNode(splitter.sample);
  const column = set.features[feature];
  const list = column.type === "category" ? listGroupings : listThresholds;
  return { column: column.name, impurity, ...(yield* list(plan, splitter, feature, impurity)) };
}

function* listGroupings(plan: Plan, splitter: Splitter, feature: number, impurity: number): Steps<Cuts> {
  const { found, exhaustive } = bestGroupings(plan, splitter, feature, MOST_GROUPINGS);
  // If the gain is not a drop in impurity, the children's impurity takes a pass over the rows.
  const trials =
    !plan.options.criterion.gain.isImpurityDecrease && new SplitTrials(plan.set, plan.set.rows, plan.options);
  const candidates: ListedCut[] = [];
  for (const { condition, score } of found) {
    const gain = gainOfScore(splitter, score);
    const left = trials ? trials.score(condition).node.weightedChildImpurity! : Math.max(0, impurity - gain);
    candidates.push({ ...condition, weightedChildImpurity: left, gain });
    yield;
  }
  return { candidates, exhaustive };
}

function* listThresholds(plan: Plan, splitter: Splitter, feature: number, impurity: number): Steps<Cuts> {
  const { set, options } = plan;
  const curve = yield* sweepColumn(plan, splitter, feature);
  // If the gain is not a drop in impurity, the children's impurity takes a second sweep, under the default criterion.
  let [usual, usualCurve] = [splitter, curve];
  if (!options.criterion.gain.isImpurityDecrease) {
    const criterion = chooseCriterion(undefined, classCountOf(set.outcome));
    usual = openNode({ set, options: { ...options, criterion } }, set.rows);
    usualCurve = yield* sweepColumn(plan, usual, feature);
  }

  const scored = (condition: Condition, score: number, usualScore: number): ListedCut => {
    const { column, threshold, groups, missing, sawMissing, unseen } = condition;
    const weightedChildImpurity = Math.max(0, impurity - gainOfScore(usual, usualScore));
    const gain = gainOfScore(splitter, score);
    // Spelt out, since a spread takes several times as long.
    return { column, threshold, groups, missing, sawMissing, unseen, weightedChildImpurity, gain };
  };
  function* list(): Generator<ListedCut> {
    for (let index = 0, leftSize = 0; index < curve.values.length - 1; index++) {
      leftSize += set.weights?.[curve.rows[index]] ?? 1;
      for (const [place, side] of curve.sides.entries()) {
        if (side.scores[index] === -Infinity) continue;
        const condition = conditionAt(curve, splitter, index, side);
        settleDefaults(condition, [leftSize, splitter.sample.weight - leftSize]);
        yield scored(condition, side.scores[index], usualCurve.sides[place].scores[index]);
      }
    }
    if (curve.missingOrNot !== undefined)
      yield scored(missingOrNot(set.features[feature]), curve.missingOrNot, usualCurve.missingOrNot!);
  }
  return { candidates: { [Symbol.iterator]: list }, exhaustive: true };
}
