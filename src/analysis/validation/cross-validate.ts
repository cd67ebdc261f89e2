import { minIndex } from "d3-array";
import { sizeOf, type TreeNode } from "../../model/tree";
import type { TreeSize, ValidatedScore } from "../../model/validation";
import { pruningCosts } from "../../tree/prune";
import { routeRows } from "../../tree/route";
import { together, type Steps } from "../../runtime/steps";
import { cellsAt } from "../../tree/training-set";
import { growOrCut } from "../fit/cut-at-depth";
import type { Plan } from "../fit/plan";
import { headlineOf } from "../score/headline";
import type { LeafGroups } from "../score/report-parts";
import { divideRows, type FoldRows } from "./folds";
import { HeldOut, type Fold, type GrownTree, type Leaf } from "./held-out";
import { PairedGap, standardError, type Losses } from "./losses";
import { sizeByAccuracy, sizeByLoss } from "./preferred-size";
import { PruningPath, SizeTotals } from "./pruning-path";
import { sizeByAuc, type AucSizing } from "./size-by-auc";

const ROWS_BETWEEN_PAUSES = 200_000;

/** @param deeper The same folds under a looser depth limit. */
export function* growFolds({ table, set, options, holdout }: Plan, deeper?: Fold[]): Steps<Fold[]> {
  function* growFold({ training, heldOut }: FoldRows, fold: number): Steps<Fold> {
    const nodes = yield* growOrCut({ ...set, rows: training }, options, deeper?.[fold].nodes);
    return { nodes, costs: pruningCosts(nodes), heldOut: yield* routeRows(nodes, table.columns, heldOut) };
  }
  return yield* together((yield* divideRows(set, options.seed, holdout)).map(growFold), options.pool?.size);
}

/** Scores every size of a tree by how the trees of its folds, pruned alike, do on the rows they did not see. */
export class Validation {
  readonly path: PruningPath;
  /** Smallest first. */
  sizes: TreeSize[] = [];
  /** The size to use unless the user picks one. */
  preferred = 0;
  private readonly heldOut: HeldOut[] = [];
  private baseline = 0;
  private byAuc?: AucSizing;

  private constructor(
    private readonly plan: Plan,
    private readonly tree: GrownTree,
    readonly folds: Fold[],
    readonly floor: number,
  ) {
    this.path = new PruningPath(tree.costs, floor);
  }

  static *of(plan: Plan, tree: GrownTree, folds: Fold[], floor: number): Steps<Validation> {
    const validation = new Validation(plan, tree, folds, floor);
    yield;
    const scale = Math.sqrt(tree.nodes[0].impurity);
    for (const fold of folds) validation.heldOut.push(yield* HeldOut.of(plan, fold, validation.path, scale));
    yield* validation.scoreSizes();
    return validation;
  }

  /** Each held-out row's loss at one size, by table row. */
  rowLosses(size: number, loss: (leaf: TreeNode, row: number) => number): Float64Array {
    const byRow = new Float64Array(this.plan.table.rows);
    for (const { groups } of this.groupsAt(size))
      for (const { leaf, rows } of groups) for (const row of rows) byRow[row] = loss(leaf, row);
    return byRow;
  }

  /** Some losses less some others, both by table row. */
  gapBetween(losses: Float64Array, others: Float64Array): PairedGap {
    const gap = new PairedGap();
    for (const held of this.heldOut) held.addGap(gap, cellsAt(losses, held.rows), cellsAt(others, held.rows));
    return gap;
  }

  scoreAt(size: number): ValidatedScore {
    const improves = (kind: keyof Losses): boolean => {
      const gap = new PairedGap();
      for (const held of this.heldOut) held.addGap(gap, held.guessLosses(kind), held.lossesAt(size, kind));
      return gap.mean > 0 && gap.beyondNoise;
    };
    const ranks = this.byAuc ? this.byAuc.validated[size] > this.byAuc.chanceLimit : false;
    const hasOdds = this.plan.set.outcome.task === "classification";
    const headline = headlineOf(this.plan, () => this.groupsAt(size));
    const { medianError } = headline;
    // The loss can improve while the median error, which the verdict stands beside, does not.
    const isBetter = improves("cost") && !(medianError && medianError.tree > medianError.baseline);
    return {
      scheme: this.plan.holdout!.scheme,
      column: this.plan.holdout!.column?.name,
      folds: this.folds.length,
      rows: this.folds.reduce((sum, { heldOut }) => sum + heldOut.rows.length, 0),
      score: this.sizes[size].validatedScore,
      baseline: this.baseline,
      verdict: isBetter ? "better" : ranks || (hasOdds && improves("proper")) ? "better-odds" : "no-better",
      ...headline,
    };
  }

  /** For each fold, the held-out rows in each leaf at one size. */
  groupsAt(size: number): LeafGroups[] {
    return this.heldOut.map((held) => held.groupsAt(size));
  }

  /** Whether this one's preferred tree does better on what sized it, and is more than a single leaf. */
  beats(other: Validation): boolean {
    const lossOf = ({ sizes, preferred }: Validation): number =>
      sizes[preferred].auc ? -sizes[preferred].auc.validated : sizes[preferred].validatedLoss;
    return this.preferred > 0 && lossOf(this) < lossOf(other) - 1e-9;
  }

  /** For each size, two sums over the leaves of every fold. */
  private *totals(
    leaves: Leaf[][],
    add: (fold: number, leaf: Leaf, first: SizeTotals, second: SizeTotals) => void,
  ): Steps<Float64Array[]> {
    const [first, second] = [0, 1].map(() => new SizeTotals(this.path.alphas.length));
    let sincePause = 0;
    for (const [fold, ofFold] of leaves.entries()) {
      for (const leaf of ofFold) {
        add(fold, leaf, first, second);
        if ((sincePause += leaf.end - leaf.start) < ROWS_BETWEEN_PAUSES) continue;
        sincePause = 0;
        yield;
      }
    }
    return [first.finish(), second.finish()];
  }

  /** For a loss that the nodes' figures do not give: its mean over the training rows, at each size. */
  private *measuredTrainingLosses(): Steps<Float64Array> {
    const { plan, tree } = this;
    const { nodes, costs } = tree;
    const whole = { nodes, costs, heldOut: yield* routeRows(nodes, plan.table.columns, plan.set.rows) };
    const own = yield* HeldOut.of(plan, whole, this.path, Math.sqrt(nodes[0].impurity));
    const [sums] = yield* this.totals([own.leaves()], (_fold, leaf, first, second) =>
      own.addLosses(leaf, first, second),
    );
    return sums.map((total) => total / sizeOf(nodes[0]));
  }

  private *scoreSizes(): Steps<void> {
    const { heldOut, plan } = this;
    const isRegression = plan.set.outcome.task === "regression";
    const leaves: Leaf[][] = [];
    let weight = 0;
    let weightSquares = 0;
    let plainSquares = 0;
    let guessLoss = 0;
    for (const held of heldOut) {
      const guessLosses = held.guessLosses("plain");
      for (let row = 0; row < held.rows.length; row++) {
        guessLoss += held.weightOf(row) * guessLosses[row];
        weight += held.weightOf(row);
        plainSquares += held.weightOf(row) ** 2;
        weightSquares += held.copiesOf(row) * held.weightOf(row) ** 2;
      }
      yield;
      leaves.push(held.leaves());
    }
    const [proper, plain] = yield* this.totals(leaves, (fold, leaf, first, second) =>
      heldOut[fold].addLosses(leaf, first, second),
    );
    const best = minIndex(proper);
    const bestLosses = heldOut.map((held) => held.lossesAt(best, "proper"));
    const [squares, crossSums] = yield* this.totals(leaves, (fold, leaf, first, second) =>
      heldOut[fold].addSpread(leaf, bestLosses[fold], first, second),
    );
    const cross = plan.set.weights || plan.holdout?.copies ? crossSums : undefined;
    yield;

    const training = this.path.trainingFigures(this.tree.nodes, this.tree.costs, plan.set.outcome);
    if (plan.damped) training.proper = yield* this.measuredTrainingLosses();
    const lossUnit = training.proper[0];
    this.baseline = isRegression ? 0 : 1 - guessLoss / weight;
    const byAuc = (this.byAuc = plan.sizesByAuc ? sizeByAuc(plan, this.tree, this.path, heldOut, leaves) : undefined);
    this.sizes = this.path.alphas.map((alpha, size) => {
      const gap = proper[size] - proper[best];
      return {
        alpha,
        leaves: training.leaves[size],
        trainingScore: 1 - training.plain[size],
        // R² is taken against guessing the mean for the same rows, which makes the baseline exactly 0.
        validatedScore: 1 - plain[size] / (isRegression ? guessLoss || 1 : weight),
        trainingLoss: training.proper[size] / lossUnit,
        validatedLoss: proper[size] / weight / lossUnit,
        gapError: standardError(gap / weight, squares[size], cross?.[size] ?? gap, weightSquares, weight) / lossUnit,
        ...(byAuc && { auc: { training: byAuc.training[size], validated: byAuc.validated[size] } }),
      };
    });
    this.preferred = byAuc?.preferred ?? this.preferredSize(weight ** 2 / plainSquares);
  }

  private preferredSize(effectiveRows: number): number {
    const { sizes, plan } = this;
    const { outcome } = plan.set;
    const isOrdinary = !plan.sizesByLossAlone && plan.holdout!.scheme === "random" && !plan.shape;
    const byLoss = sizeByLoss(sizes, isOrdinary ? "usual" : "close");
    // Costs and balancing say that accuracy is not what the user wants.
    if (plan.sizesByLossAlone || outcome.task === "regression" || outcome.costs || outcome.balance) return byLoss;
    return sizeByAccuracy(sizes, byLoss, effectiveRows, outcome.classes.length);
  }
}
