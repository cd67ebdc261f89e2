import { deviation } from "d3-array";
import type { TreeNode } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import { chooseCriterion } from "../../tree/criteria";
import { growTree } from "../../tree/grow/grow";
import { classCountOf, type TrainingSet } from "../../tree/training-set";
import { groupByLeaf } from "../score/leaf-groups";
import { lossesAt, PairedGap } from "../validation/losses";

export interface QuickLimits {
  maxLeaves: number;
  minSamplesLeaf: number;
}

/** A small tree of a sample, for checks that must cost far less than the fit. */
export function quickTree(sample: TrainingSet, limits: QuickLimits): Steps<TreeNode[]> {
  const criterion = chooseCriterion(undefined, classCountOf(sample.outcome));
  // The sample's rows are not weighted, so neither costs nor balancing may shape its labels.
  const outcome =
    sample.outcome.task === "regression" ? sample.outcome : { ...sample.outcome, costs: undefined, balance: undefined };
  const options = {
    ...limits,
    criterion,
    minSamplesSplit: 2,
    minImpurityDecrease: 0,
    lambda: 0,
    multiway: false,
    seed: 0,
  };
  return growTree({ ...sample, outcome }, options);
}

export interface QuickScore {
  /** Wrong classes, or squared error in units of the variance, over all rows. */
  errors: number;
  baseline: number;
  /** Whether its class shares or means beat the baseline's by more than noise. */
  isReal: boolean;
}

/** What a quick tree of each half of a sample achieves on the other half. */
export function* quickScore(sample: TrainingSet, limits: QuickLimits): Steps<QuickScore> {
  const { outcome, rows, features } = sample;
  const criterion = chooseCriterion(undefined, classCountOf(outcome));
  const scale = outcome.task === "regression" ? deviation(outcome.values)! : 1;
  const gain = new PairedGap();
  let [errors, baseline] = [0, 0];
  for (const part of [0, 1]) {
    const nodes = yield* quickTree({ ...sample, rows: rows.filter((row) => row % 2 !== part) }, limits);
    const guess = lossesAt(nodes[0], outcome, criterion, scale);
    const heldOut = rows.filter((row) => row % 2 === part);
    for (const group of (yield* groupByLeaf(nodes, features, heldOut)).groups) {
      const losses = lossesAt(group.leaf, outcome, criterion, scale);
      for (const row of group.rows) {
        errors += losses.plain(row);
        baseline += guess.plain(row);
        gain.add(guess.proper(row) - losses.proper(row), 1);
      }
    }
  }
  return { errors, baseline, isReal: gain.mean > 0 && gain.beyondNoise };
}
