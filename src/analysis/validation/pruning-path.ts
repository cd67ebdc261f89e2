import { bisector } from "d3-array";
import type { TreeNode } from "../../model/tree";
import { COST_ROUNDING, survives } from "../../tree/prune";
import type { TargetValues } from "../../tree/training-set";
import { plainTrainingLoss, plainUnit, properTrainingLoss } from "./losses";

const descending = bisector((alpha: number, cost: number) => (survives(cost, alpha) ? 1 : -1));

/** A total for each size of a pruning path, to which amounts are added a range of sizes at a time. */
export class SizeTotals {
  private readonly steps: Float64Array;

  constructor(sizeCount: number) {
    this.steps = new Float64Array(sizeCount + 1);
  }

  add(from: number, to: number, amount: number): void {
    this.steps[from] += amount;
    this.steps[to] -= amount;
  }

  finish(): Float64Array {
    let total = 0;
    return this.steps.subarray(0, -1).map((step) => (total += step));
  }
}

/** The sizes that pruning can give one tree, smallest first. */
export class PruningPath {
  /** A cost in the middle of each size's range, so that trees grown on other rows are pruned alike by it. */
  readonly alphas: number[];
  /** The cost below which each size but the first is reached. */
  private readonly breaks: number[] = [];

  /** By a tree's costs: the first size at which each of its nodes is split. */
  private readonly splitFrom = new WeakMap<Float64Array, Int32Array>();

  /** @param floor Costs below this were not grown for. */
  constructor(costs: Float64Array, floor: number) {
    for (const cost of costs
      .filter((each) => survives(each, floor))
      .sort()
      .reverse()) {
      if (cost < (this.breaks.at(-1) ?? Infinity) * (1 - 4 * COST_ROUNDING)) this.breaks.push(cost);
    }
    const middles = this.breaks.map((cost, index) => Math.sqrt(cost) * Math.sqrt(this.breaks[index + 1] ?? floor));
    this.alphas = [2 * (this.breaks[0] ?? floor), ...middles];
  }

  sizeAt(alpha: number): number {
    return this.breaks.filter((cost) => survives(cost, alpha)).length;
  }

  /**
   * Visits each node of a tree that is a leaf at some sizes, from `from` up to `to`. The first size is always the
   * root alone.
   */
  eachLeaf(nodes: TreeNode[], costs: Float64Array, visit: (index: number, from: number, to: number) => void): void {
    const splitFrom = this.splitFrom.get(costs) ?? this.firstSizes(costs);
    this.splitFrom.set(costs, splitFrom);
    for (let index = 0; index < nodes.length; index++) {
      const from = index === 0 ? 0 : splitFrom[nodes[index].parent];
      if (from < splitFrom[index]) visit(index, from, splitFrom[index]);
    }
  }

  private firstSizes(costs: Float64Array): Int32Array {
    const { alphas } = this;
    const sizes = new Int32Array(costs.length).fill(alphas.length);
    for (let index = 0; index < costs.length; index++)
      if (costs[index] > 0) sizes[index] = descending.left(alphas, costs[index], 1);
    return sizes;
  }

  /** For each size of the tree that the path is of: leaves, and training losses per unit of weight. */
  trainingFigures(
    nodes: TreeNode[],
    costs: Float64Array,
    outcome: TargetValues,
  ): Record<"leaves" | "proper" | "plain", Float64Array> {
    const [leaves, proper, plain] = [0, 1, 2].map(() => new SizeTotals(this.alphas.length));
    const [root] = nodes;
    const unit = plainUnit(root, outcome);
    this.eachLeaf(nodes, costs, (index, from, to) => {
      leaves.add(from, to, 1);
      proper.add(from, to, properTrainingLoss(nodes[index], root, outcome));
      plain.add(from, to, plainTrainingLoss(nodes[index], root, outcome) / unit);
    });
    return { leaves: leaves.finish(), proper: proper.finish(), plain: plain.finish() };
  }
}
