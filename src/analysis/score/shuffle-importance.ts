import { shuffler, sum } from "d3-array";
import type { AnswerOf } from "../../protocol/queries";
import type { TreeNode } from "../../model/tree";
import type { Criterion } from "../../tree/criteria/criterion";
import { randomSource } from "../../tree/random";
import type { Steps } from "../../runtime/steps";
import { copyRows, mapCells, type TrainingSet } from "../../tree/training-set";
import type { Fit } from "../fit/fit";
import { drawRows } from "../row-sample";
import { lossesAt, PairedGap } from "../validation/losses";
import { foldTrees } from "./fold-trees";
import { groupByLeaf } from "./leaf-groups";

/** Few rows need several shuffles to give a steady figure. Many rows need only one. */
const SHUFFLES = { most: 5, enoughRows: 10_000 };
/** Held-out rows times the columns used, over all folds. Past it, rows are sampled. */
const MOST_CELLS = 400_000;
const FEWEST_FOLD_ROWS = 200;

/** Permutation importance: how much worse the folds' trees do on their held-out rows with one column shuffled. */
export function* shuffleImportance({ plan, tree, validated }: Fit): Steps<AnswerOf<"shuffleImportance">> {
  if (!validated) return null;
  const folds = foldTrees(validated).map((fold) => ({
    ...fold,
    used: new Set(fold.nodes.map((n) => n.split?.column)),
  }));
  const columns = plan.table.columns.filter(({ name }) => folds.some(({ used }) => used.has(name)));
  const limit = Math.max(FEWEST_FOLD_ROWS, Math.floor(MOST_CELLS / (folds.length * columns.length)));
  const rowCount = sum(folds, ({ rows }) => Math.min(limit, rows.length));
  const rounds = Math.min(SHUFFLES.most, Math.ceil(SHUFFLES.enoughRows / rowCount));
  const gaps = columns.map(() => new PairedGap());
  const baseline = new PairedGap();
  const scale = Math.sqrt(tree.nodes[0].impurity);
  const criterion = plan.damped ?? plan.options.criterion;
  const random = randomSource(plan.options.seed, 3);
  const shuffle = shuffler(random);

  for (const [fold, { nodes, rows, used }] of folds.entries()) {
    const drawn = drawRows(rows, limit, random);
    const sample = yield* copyRows({ ...plan.set, weights: plan.realWeights }, columns, drawn);
    const weightOf = (row: number): number => sample.weights?.[row] ?? 1;
    const { proper: guessLoss } = lossesAt(nodes[0], sample.outcome, criterion, scale);
    for (const row of sample.rows) baseline.add(guessLoss(row), weightOf(row));
    const intact = yield* rowLosses(nodes, sample, criterion, scale);
    for (const [index, column] of sample.features.entries()) {
      const rises = new Float64Array(sample.rows.length);
      for (let round = 0; round < rounds && used.has(column.name); round++) {
        const features = sample.features.with(
          index,
          mapCells(column, (cells) => shuffle(cells.slice() as Int32Array) as typeof cells),
        );
        const losses = yield* rowLosses(nodes, { ...sample, features }, criterion, scale);
        losses.forEach((loss, row) => (rises[row] += (loss - intact[row]) / rounds));
      }
      rises.forEach((rise, row) => gaps[index].add(rise, weightOf(row), plan.holdout?.copies?.[drawn[row]]));
      yield (fold + (index + 1) / columns.length) / folds.length;
    }
  }
  return {
    rows: rowCount,
    columns: columns.map(({ name }, index) => ({
      column: name,
      rise: gaps[index].mean / (baseline.mean || 1),
      error: gaps[index].error / (baseline.mean || 1),
    })),
  };
}

function* rowLosses(nodes: TreeNode[], sample: TrainingSet, criterion: Criterion, scale: number): Steps<Float64Array> {
  const losses = new Float64Array(sample.rows.length);
  for (const { leaf, rows } of (yield* groupByLeaf(nodes, sample.features, sample.rows)).groups) {
    const { proper } = lossesAt(leaf, sample.outcome, criterion, scale);
    for (const row of rows) losses[row] = proper(row);
  }
  return losses;
}
