import { maxIndex, sum } from "d3-array";
import { classShares } from "../../model/tree";
import { realAmounts } from "../../tree/labels";
import type { ClassValues } from "../../tree/training-set";
import type { Plan } from "../fit/plan";
import { aucBySize, aucError, type RankedLeaf } from "./auc-by-size";
import type { GrownTree, HeldOut, Leaf } from "./held-out";
import type { PruningPath } from "./pruning-path";

/** A smaller tree is preferred while its AUC trails the best by no more than this many standard errors of that AUC. */
const NOISE_ERRORS = 0.1;
/**
 * By how many an AUC must pass one half. It is the best of many sizes, so two are too few: noise passes these in about
 * one table in twenty and one in sixty.
 */
const CHANCE_ERRORS = { toSplit: 2.5, forVerdict: 3 };

export interface AucSizing {
  training: Float64Array;
  validated: Float64Array;
  preferred: number;
  /** An AUC up to this may be chance. */
  chanceLimit: number;
}

/** @param leaves For each fold, its leaves at every size. */
export function sizeByAuc(
  plan: Plan,
  tree: GrownTree,
  path: PruningPath,
  folds: HeldOut[],
  leaves: Leaf[][],
): AucSizing {
  const outcome = plan.set.outcome as ClassValues;
  const event = plan.event!;
  const sizeCount = path.alphas.length;
  const counts = [0, 0];
  const ranked = folds.map((held, fold) => {
    // Running totals, since a leaf is a stretch of the fold's rows.
    const [inside, outside] = [0, 1].map(() => new Float64Array(held.rows.length + 1));
    held.rows.forEach((row, i) => {
      const isEvent = outcome.labels[row] === event;
      inside[i + 1] = inside[i] + (isEvent ? held.weightOf(i) : 0);
      outside[i + 1] = outside[i] + (isEvent ? 0 : held.weightOf(i));
      counts[+isEvent] += 1 / held.copiesOf(i);
    });
    return leaves[fold].map(({ node, start, end, from, to }): RankedLeaf => ({
      share: classShares(node)[event],
      inside: inside[end] - inside[start],
      outside: outside[end] - outside[start],
      from,
      to,
    }));
  });
  const own: RankedLeaf[] = [];
  path.eachLeaf(tree.nodes, tree.costs, (index, from, to) => {
    const node = tree.nodes[index];
    const amounts = realAmounts(node, outcome);
    const inside = amounts[event];
    own.push({ share: classShares(node)[event], inside, outside: sum(amounts) - inside, from, to });
  });

  const validated = aucBySize(ranked, sizeCount);
  const best = validated[maxIndex(validated)];
  const errorAt = (auc: number): number => aucError(auc, counts[1], counts[0]);
  const chanceLimit = 0.5 + CHANCE_ERRORS.forVerdict * errorAt(0.5);
  const preferred =
    best > 0.5 + CHANCE_ERRORS.toSplit * errorAt(0.5)
      ? validated.findIndex((auc) => auc >= best - NOISE_ERRORS * errorAt(best) - 1e-12)
      : 0;
  return { training: aucBySize([own], sizeCount), validated, preferred, chanceLimit };
}
