import { deviation, greatest, rank } from "d3-array";
import { formatShare } from "../../wording/format";
import type { Note } from "../../model/note";
import type { TreeNode } from "../../model/tree";
import { chooseCriterion } from "../../tree/criteria";
import { growTree } from "../../tree/grow/grow";
import { randomSource } from "../../tree/random";
import { routeRows } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../../tree/training-set";
import { importancesOf } from "../fit/assemble-tree";
import type { Plan } from "../fit/plan";
import { sampleOf } from "../row-sample";
import { FEWEST_VALIDATED_ROWS } from "../validation/folds";
import { lossesAt } from "../validation/losses";

const MOST_ROWS = 6000;
/** The share of the baseline's error that a column may leave and still be suspect. Real predictors leave more. */
const ERROR_LEFT = { classification: 0.02, regression: 0.005 };
/** Fewer wrong guesses than this are too few to tell a perfect column from a lucky one. */
const FEWEST_MISSES = 10;

/** Notes the tree's leading column if, all by itself, it predicts rows it has not seen almost perfectly. */
export function* leakNotes({ set, target, options }: Plan, nodes: TreeNode[]): Steps<Note[]> {
  const [name, importance] = greatest(importancesOf(nodes), ([, share]) => share) ?? ["", 0];
  const suspect = (set.exactFeatures ?? set.features).filter((column) => column.name === name);
  if (importance < 0.5 || set.features.length < 2 || set.rows.length < FEWEST_VALIDATED_ROWS) return [];

  const sample = yield* sampleOf({ ...set, weights: undefined }, suspect, MOST_ROWS, randomSource(options.seed, 2));
  const { outcome } = sample;
  let evidence = yield* leakEvidence(sample, "its variance");
  // A few huge targets hide how well the rest are known.
  if (!evidence && outcome.task === "regression")
    evidence = yield* leakEvidence(
      { ...sample, outcome: { ...outcome, values: rank(outcome.values) } },
      "the variance of its ranks",
    );
  if (!evidence) return [];
  const message = `${name} may give ${target.name} away: by itself it ${evidence}. If it is only known once ${target.name} is, leave it out.`;
  return [{ kind: "leak", column: name, message }];
}

/** What a small tree of each half of a sample achieves on the other half, if that is too good to be true. */
function* leakEvidence(sample: TrainingSet, spread: string): Steps<string | undefined> {
  const { outcome, rows, features } = sample;
  const classCount = classCountOf(outcome);
  const limits = {
    minSamplesSplit: 2,
    minSamplesLeaf: 1,
    minImpurityDecrease: 0,
    maxLeaves: classCount ? 2 * classCount : 128,
  };
  const growOptions = {
    ...limits,
    criterion: chooseCriterion(undefined, classCount),
    lambda: 0,
    multiway: false,
    seed: 0,
  };
  const scale = outcome.task === "regression" ? deviation(outcome.values)! : 1;
  let errors = 0;
  let baseline = 0;
  for (const part of [0, 1]) {
    const small = yield* growTree({ ...sample, rows: rows.filter((row) => row % 2 !== part) }, growOptions);
    const heldOut = yield* routeRows(
      small,
      features,
      rows.filter((row) => row % 2 === part),
    );
    const errorAt = (index: number): number => {
      const { plain } = lossesAt(small[index], outcome, growOptions.criterion, scale);
      return heldOut.rows
        .subarray(heldOut.starts[index], heldOut.ends[index])
        .reduce((sum, row) => sum + plain(row), 0);
    };
    baseline += errorAt(0);
    small.forEach(({ split }, index) => (errors += split ? 0 : errorAt(index)));
  }
  if (!(baseline >= FEWEST_MISSES && errors <= ERROR_LEFT[outcome.task] * baseline)) return undefined;
  return classCount
    ? `gets ${formatShare(1 - errors / rows.length)} of rows right`
    : `explains ${formatShare(1 - errors / baseline)} of ${spread}`;
}
