import { minIndex } from "d3-array";
import type { TreeNode } from "../../model/tree";
import type { TreeSize, ValidatedScore } from "../../model/validation";
import { growTree } from "../../tree/grow";
import { pruningCosts } from "../../tree/prune";
import { routeRows, type Routing } from "../../tree/route";
import { together, type Steps } from "../../tree/steps";
import type { Plan } from "../plan";
import { divideRows, type Division } from "./folds";
import { lossesAt, PairedGap, standardError, type Losses } from "./losses";
import { PruningPath, SizeTotals } from "./pruning-path";

/**
 * A smaller tree is preferred while it trails the best by no more than this many standard errors of their gap. Claiming
 * any pattern at all takes more evidence than claiming one more leaf.
 */
const NOISE_ERRORS = { singleLeaf: 1, smaller: 0.25 };

export interface GrownTree {
  nodes: TreeNode[];
  /** See `pruningCosts`. */
  costs: Float64Array;
}

/** A tree grown without some rows, and where those rows land in it. */
export interface Fold extends GrownTree {
  heldOut: Routing;
}

/** Each held-out row's losses under one size of tree, by table row. */
export type RowLosses = Record<keyof Losses, Float64Array>;

export function* growFolds({ table, set, options, repeats }: Plan): Steps<Fold[]> {
  function* growFold({ training, heldOut }: Division): Steps<Fold> {
    const nodes = yield* growTree({ ...set, rows: training }, options);
    return { nodes, costs: pruningCosts(nodes), heldOut: yield* routeRows(nodes, table.columns, heldOut) };
  }
  return yield* together(divideRows(set, options.seed, repeats).map(growFold));
}

/** Scores every size of a tree by how the trees of its folds, pruned alike, do on the rows they did not see. */
export class Validation {
  readonly path: PruningPath;
  /** Smallest first. */
  sizes: TreeSize[] = [];
  /** The size to use unless the user picks one. */
  preferred = 0;
  private readonly scale: number;

  private constructor(
    private readonly plan: Plan,
    private readonly tree: GrownTree,
    readonly folds: Fold[],
    floor: number,
  ) {
    this.path = new PruningPath(tree.costs, floor);
    this.scale = Math.sqrt(tree.nodes[0].impurity);
  }

  static *of(plan: Plan, tree: GrownTree, folds: Fold[], floor: number): Steps<Validation> {
    const validation = new Validation(plan, tree, folds, floor);
    yield* validation.scoreSizes();
    return validation;
  }

  /** Visits each leaf of each fold's tree at one size, with the held-out rows that reach it. */
  eachLeafAt(size: number, visit: (leaf: TreeNode, rows: Int32Array) => void): void {
    for (const fold of this.folds)
      this.eachLeaf(fold, (leaf, rows, from, to) => from <= size && size < to && visit(leaf, rows));
  }

  rowLosses(size: number): RowLosses {
    const [proper, plain] = [0, 1].map(() => new Float64Array(this.plan.table.rows));
    this.eachLeafAt(size, (leaf, rows) => {
      const losses = lossesAt(leaf, this.plan.set.outcome, this.scale);
      for (const row of rows) {
        proper[row] = losses.proper(row);
        plain[row] = losses.plain(row);
      }
    });
    return { proper, plain };
  }

  /** The first losses less the second, over the held-out rows. */
  gapBetween(first: Float64Array, second: Float64Array): PairedGap {
    const gap = new PairedGap();
    const { weights } = this.plan.set;
    for (const { heldOut } of this.folds)
      for (const row of heldOut.rows) gap.add(first[row] - second[row], weights?.[row] ?? 1, this.copiesOf(row));
    return gap;
  }

  scoreAt(size: number): ValidatedScore {
    const [guess, tree] = [this.rowLosses(0), this.rowLosses(size)];
    const improves = (kind: keyof Losses): boolean => {
      const gap = this.gapBetween(guess[kind], tree[kind]);
      return gap.mean > 0 && gap.beyondNoise;
    };
    return {
      folds: this.folds.length,
      rows: this.folds.reduce((sum, { heldOut }) => sum + heldOut.rows.length, 0),
      score: this.sizes[size].validatedScore,
      baseline: this.sizes[0].validatedScore,
      verdict: improves("plain") ? "better" : improves("proper") ? "better-odds" : "no-better",
    };
  }

  /** Whether this one's preferred tree has the lower validated loss, and is more than a single leaf. */
  beats(other: Validation): boolean {
    return (
      this.preferred > 0 && this.sizes[this.preferred].validatedLoss < other.sizes[other.preferred].validatedLoss - 1e-9
    );
  }

  private copiesOf(row: number): number {
    return this.plan.repeats?.counts[row] ?? 1;
  }

  private eachLeaf(
    { nodes, costs, heldOut }: Fold,
    visit: (leaf: TreeNode, rows: Int32Array, from: number, to: number) => void,
  ): void {
    const { rows, starts, ends } = heldOut;
    this.path.eachLeaf(nodes, costs, (index, from, to) => {
      if (starts[index] < ends[index]) visit(nodes[index], rows.subarray(starts[index], ends[index]), from, to);
    });
  }

  /** For each size, the sum over held-out rows of a term of their losses and weight. */
  private *total(term: (losses: Losses, row: number, weight: number) => number): Steps<Float64Array> {
    const { outcome, weights } = this.plan.set;
    const totals = new SizeTotals(this.path.alphas.length);
    for (const fold of this.folds) {
      this.eachLeaf(fold, (leaf, rows, from, to) => {
        const losses = lossesAt(leaf, outcome, this.scale);
        let sum = 0;
        for (let i = 0; i < rows.length; i++) sum += term(losses, rows[i], weights ? weights[rows[i]] : 1);
        totals.add(from, to, sum);
      });
      yield;
    }
    return totals.finish();
  }

  private *scoreSizes(): Steps<void> {
    const { outcome, weights } = this.plan.set;
    let weight = 0;
    let weightSquares = 0;
    for (const { heldOut } of this.folds) {
      for (const row of heldOut.rows) {
        weight += weights?.[row] ?? 1;
        weightSquares += this.copiesOf(row) * (weights?.[row] ?? 1) ** 2;
      }
    }
    const proper = yield* this.total((losses, row, w) => w * losses.proper(row));
    const isRegression = outcome.task === "regression";
    const plain = isRegression ? proper : yield* this.total((losses, row, w) => w * losses.plain(row));
    const best = minIndex(proper);
    const bestLosses = this.rowLosses(best).proper;
    const squares = yield* this.total(
      (losses, row, w) => this.copiesOf(row) * (w * (losses.proper(row) - bestLosses[row])) ** 2,
    );
    const cross =
      (weights || this.plan.repeats) &&
      (yield* this.total((losses, row, w) => this.copiesOf(row) * w * w * (losses.proper(row) - bestLosses[row])));

    const training = this.path.trainingFigures(this.tree.nodes, this.tree.costs);
    const lossUnit = training.proper[0];
    this.sizes = this.path.alphas.map((alpha, size) => {
      const gap = proper[size] - proper[best];
      return {
        alpha,
        leaves: training.leaves[size],
        trainingScore: 1 - training.plain[size],
        // R² is taken against guessing the mean for the same rows, which makes the baseline exactly 0.
        validatedScore: 1 - plain[size] / (isRegression ? plain[0] || 1 : weight),
        trainingLoss: training.proper[size] / lossUnit,
        validatedLoss: proper[size] / weight / lossUnit,
        gapError: standardError(gap / weight, squares[size], cross?.[size] ?? gap, weightSquares, weight) / lossUnit,
      };
    });
    const lowest = this.sizes[best].validatedLoss;
    this.preferred = this.sizes.findIndex(
      ({ validatedLoss, gapError }, size) =>
        validatedLoss - lowest <= NOISE_ERRORS[size === 0 ? "singleLeaf" : "smaller"] * gapError + 1e-12,
    );
  }
}
