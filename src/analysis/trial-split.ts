import { pairs, sum } from "d3-array";
import type { Condition } from "../model/condition";
import type { TreeNode } from "../model/tree";
import type { Column } from "../table/table";
import { describeNode, describeSplit } from "../tree/grow/describe-node";
import { Partitioner } from "../tree/partition/partitioner";
import { CutScorer } from "../tree/search/cut-scorer";
import { NodeSample } from "../tree/search/node-sample";
import type { SplitOptions } from "../tree/search/splitter";
import type { TrainingSet } from "../tree/training-set";

export interface TrialSplit {
  /** With `split` and its gain filled in. Nodes of a trial belong to no tree, so ignore their links and depth. */
  node: TreeNode;
  /** In the condition's order. A child that gets no rows has zero counts and its parent's prediction. */
  children: TreeNode[];
}

/** Gives any split of some rows the figures it would have in a tree. Make one per node, and try many splits on it. */
export class SplitTrials {
  /** Gains closer than this are tied: the difference could be rounding. */
  readonly tolerance: number;
  /** The node before any split. */
  readonly whole: TreeNode;
  private readonly partitioner: Partitioner;
  private readonly sample: NodeSample;
  private readonly rootSize: number;

  /** @param rows The node's rows, of which there is at least one. They are not changed. */
  constructor(
    private readonly set: TrainingSet,
    private readonly rows: Int32Array,
    private readonly options: Pick<SplitOptions, "criterion" | "lambda">,
  ) {
    const { weights } = set;
    this.rootSize = weights ? sum(set.rows, (row) => weights[row]) : set.rows.length;
    this.partitioner = new Partitioner(rows.slice());
    const sample = (this.sample = new NodeSample(set, this.partitioner.rows, options.criterion, options.lambda));
    this.whole = this.describe(0, rows.length);
    const cuts = new CutScorer(sample, options.criterion.scorer(sample));
    cuts.begin();
    this.tolerance = sample.gainOf(cuts.tolerance);
  }

  /** @param column Needed only when the condition's column is not one of the set's features. */
  score(condition: Condition, column?: Column): TrialSplit {
    const { partitioner, rows, rootSize, options } = this;
    column ??= this.set.features.find(({ name }) => name === condition.column)!;
    partitioner.rows.set(rows);
    const bounds = partitioner.split(condition, column, 0, rows.length);
    const children = pairs(bounds, (start, end) => (end > start ? this.describe(start, end) : this.emptyChild()));
    const node: TreeNode = { ...this.whole, split: condition };
    describeSplit(node, children, rootSize, options.criterion, true);
    if (Math.abs(node.gain!) <= this.tolerance) describeSplit(node, children, rootSize, options.criterion, false);
    return { node, children };
  }

  private describe(start: number, end: number): TreeNode {
    this.sample.load(start, end);
    return describeNode(this.sample);
  }

  private emptyChild(): TreeNode {
    const { weight, classCounts, classWeights, shares, newton } = this.whole;
    return {
      ...this.whole,
      rows: 0,
      weight: weight && 0,
      classCounts: classCounts?.map(() => 0),
      classWeights: classWeights?.map(() => 0),
      shares: shares?.map(() => 0),
      impurity: 0,
      newton: newton && { gradient: 0, hessian: 0, score: 0 },
    };
  }
}
