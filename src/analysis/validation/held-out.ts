import type { TreeNode } from "../../model/tree";
import type { Routing } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import { cellsAt, copyRows, type TargetValues } from "../../tree/training-set";
import type { Plan } from "../fit/plan";
import { guessAt, lossesAt, type Losses, type PairedGap } from "./losses";
import type { PruningPath, SizeTotals } from "./pruning-path";
import type { LeafGroups } from "../score/report-parts";
import type { Criterion } from "../../tree/criteria/criterion";

export interface GrownTree {
  nodes: TreeNode[];
  /** See `pruningCosts`. */
  costs: Float64Array;
}

/** A tree grown without some rows, and where those rows land in it. */
export interface Fold extends GrownTree {
  heldOut: Routing;
}

/** A node that is a leaf at the sizes from `from` up to `to`, for the held-out rows from `start` up to `end`. */
export interface Leaf {
  node: TreeNode;
  losses: Losses;
  start: number;
  end: number;
  from: number;
  to: number;
}

/** One fold's held-out rows. They are numbered in the order of their leaves, so that a node reads a stretch of memory. */
export class HeldOut {
  /** Their table rows. */
  readonly rows: Int32Array;

  private constructor(
    private readonly fold: Fold,
    private readonly path: PruningPath,
    private readonly criterion: Criterion,
    private readonly scale: number,
    private readonly outcome: TargetValues,
    private readonly weights?: Float64Array,
    private readonly copies?: Int32Array | Float64Array,
    private readonly median?: number,
  ) {
    this.rows = fold.heldOut.rows;
  }

  static *of(
    { set, realWeights, options, holdout, damped, median }: Plan,
    fold: Fold,
    path: PruningPath,
    scale: number,
  ): Steps<HeldOut> {
    const { rows } = fold.heldOut;
    const { outcome, weights } = yield* copyRows({ ...set, weights: realWeights }, [], rows);
    return new HeldOut(
      fold,
      path,
      damped ?? options.criterion,
      scale,
      outcome,
      weights,
      holdout?.copies && cellsAt(holdout.copies, rows),
      median,
    );
  }

  weightOf(row: number): number {
    return this.weights ? this.weights[row] : 1;
  }

  copiesOf(row: number): number {
    return this.copies ? this.copies[row] : 1;
  }

  /** The leaves that some row reaches at one size or, without it, at any. */
  leaves(size?: number): Leaf[] {
    const { nodes, costs, heldOut } = this.fold;
    const { starts, ends } = heldOut;
    const leaves: Leaf[] = [];
    this.path.eachLeaf(nodes, costs, (index, from, to) => {
      if (starts[index] === ends[index] || (size !== undefined && (size < from || size >= to))) return;
      const losses = lossesAt(nodes[index], this.outcome, this.criterion, this.scale);
      leaves.push({ node: nodes[index], losses, start: starts[index], end: ends[index], from, to });
    });
    return leaves;
  }

  /** Each row's loss at one size. */
  lossesAt(size: number, kind: keyof Losses): Float64Array {
    const all = new Float64Array(this.rows.length);
    for (const { losses, start, end } of this.leaves(size)) fillLosses(all, losses[kind], start, end);
    return all;
  }

  /** Each row's loss for the baseline. */
  guessLosses(kind: keyof Losses): Float64Array {
    const guess = guessAt(this.fold.nodes[0], this.outcome, kind, this.median);
    const losses = lossesAt(guess, this.outcome, this.criterion, this.scale);
    const all = new Float64Array(this.rows.length);
    fillLosses(all, losses[kind], 0, all.length);
    return all;
  }

  /** The table rows in each leaf at one size. */
  groupsAt(size: number): LeafGroups {
    const groups = this.leaves(size).map(({ node, start, end }) => ({
      leaf: node,
      rows: this.rows.subarray(start, end),
    }));
    return { root: this.fold.nodes[0], groups };
  }

  /** Adds the first losses less the second. */
  addGap(gap: PairedGap, first: Float64Array, second: Float64Array): void {
    for (let row = 0; row < first.length; row++)
      gap.add(first[row] - second[row], this.weightOf(row), this.copiesOf(row));
  }

  addLosses({ losses, start, end, from, to }: Leaf, proper: SizeTotals, plain: SizeTotals): void {
    let properSum = 0;
    let plainSum = 0;
    for (let row = start; row < end; row++) {
      const weight = this.weightOf(row);
      properSum += weight * losses.proper(row);
      plainSum += weight * losses.plain(row);
    }
    proper.add(from, to, properSum);
    plain.add(from, to, plainSum);
  }

  /** Adds the sums that `standardError` takes, of a leaf's proper losses less `others`. */
  addSpread(
    { losses, start, end, from, to }: Leaf,
    others: Float64Array,
    squares: SizeTotals,
    cross: SizeTotals,
  ): void {
    let squaresSum = 0;
    let crossSum = 0;
    for (let row = start; row < end; row++) {
      const weight = this.weightOf(row);
      const copies = this.copiesOf(row);
      const difference = losses.proper(row) - others[row];
      squaresSum += copies * (weight * difference) ** 2;
      crossSum += copies * weight * weight * difference;
    }
    squares.add(from, to, squaresSum);
    cross.add(from, to, crossSum);
  }
}

function fillLosses(all: Float64Array, lossOf: (row: number) => number, start: number, end: number): void {
  for (let row = start; row < end; row++) all[row] = lossOf(row);
}
