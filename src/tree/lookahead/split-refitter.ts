import { sum } from "d3-array";
import { fittedShares, type TreeNode } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import { error } from "../criteria/error";
import { indexOfLargest } from "../cut-condition";
import type { Bins } from "../search/binned/bins";
import { targetsOf } from "../training-set";
import type { RegionGraph } from "./region-graph";
import { RowSearcher } from "./row-searcher";
import type { Subtree, TriedSplit } from "./subtree";

/**
 * Finds the best split for two subtrees that stay as they are, as tree alternating optimisation does. Each row prefers
 * one of the two by some amount, so that split is the one with the least weighted error in predicting the preference.
 */
export class SplitRefitter {
  private readonly searcher: RowSearcher;
  private ownWork = 0;
  /** By row: its loss in the first subtree less that in the second. */
  private readonly differences: Float64Array;
  private readonly labels: Int32Array;
  private readonly weights: Float64Array;

  constructor(
    private readonly graph: RegionGraph,
    bins: Bins | undefined,
  ) {
    const { set, options } = graph;
    const { length } = targetsOf(set.outcome);
    this.differences = new Float64Array(length);
    const labels = (this.labels = new Int32Array(length));
    const weights = (this.weights = new Float64Array(length));
    this.searcher = new RowSearcher(
      { ...set, outcome: { task: "classification", classes: ["first", "second"], labels }, weights },
      { ...options, criterion: error, minSamplesLeaf: 1, multiway: false },
      bins,
    );
  }

  get work(): number {
    return this.ownWork + this.searcher.work;
  }

  /** Tries that split, with the two subtrees below it. */
  *refit({ region, children }: Subtree): Steps<TriedSplit | undefined> {
    const { graph, differences, labels, weights } = this;
    if (children.length !== 2) return undefined;
    for (const row of region.rows) differences[row] = 0;
    this.addLosses(children[0], region.rows, 1);
    this.addLosses(children[1], region.rows, -1);
    const rows = region.rows.filter((row) => {
      labels[row] = +(differences[row] > 0);
      return (weights[row] = Math.abs(differences[row])) > 0;
    });
    this.ownWork += 20 * region.rows.length;
    yield;
    const condition = rows.some((row) => labels[row] !== labels[rows[0]]) && this.searcher.best(rows, error);
    const trial = condition && graph.isPortable(condition) && graph.split(region, condition);
    if (!trial) return undefined;
    for (const child of trial.children)
      yield* graph.graft(child, children[+(sum(child.rows, (row) => differences[row]) > 0)]);
    graph.update(trial);
    return trial;
  }

  private addLosses({ region, trial, children }: Subtree, rows: Int32Array, sign: number): void {
    if (trial) {
      const parts = this.graph.divide(rows, trial.condition).map((part) => part.slice());
      return parts.forEach((part, child) => this.addLosses(children[child], part, sign));
    }
    const { differences } = this;
    const { outcome, weights } = this.graph.set;
    const targets = targetsOf(outcome);
    const lossOf = this.lossAt(region.node);
    for (let i = 0; i < rows.length; i++)
      differences[rows[i]] += sign * (weights ? weights[rows[i]] : 1) * lossOf(targets[rows[i]]);
  }

  /** It need only be close to the criterion's own loss, which decides whether the split is kept. */
  private lossAt(leaf: TreeNode): (target: number) => number {
    const { options, root } = this.graph;
    if (!leaf.classCounts) {
      const rule = options.criterion.regression!;
      const scale = Math.sqrt(root.node.impurity);
      const predicted = (leaf.prediction as number) || (rule.leastPrediction?.(scale) ?? 0);
      return (target) => rule.loss(target, predicted, scale);
    }
    const shares = fittedShares(leaf);
    const [largest, squares] = [indexOfLargest(shares), sum(shares, (share) => share * share)];
    const losses = shares.map((share, label) =>
      options.criterion === error ? +(label !== largest) : squares - 2 * share,
    );
    return (label) => losses[label];
  }
}
