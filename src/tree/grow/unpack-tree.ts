import { range } from "d3-array";
import type { Condition } from "../../model/condition";
import { sizeOf, type StopReason, type TreeNode } from "../../model/tree";
import { recordsMoments, type Criterion } from "../criteria/criterion";
import { labelNode } from "../labels";
import { indexOfLargest, inOrder, newCondition, settleDefaults } from "../cut-condition";
import { pruningCosts, survives } from "../prune";
import { trimmingCosts } from "./node-budget";
import { describeForced, describeSplit } from "./describe-node";
import { CHILD_COUNT, FIGURES, FIRST_CHILD, GAINS, NONE, SPLIT, type LinkedBranch } from "./packed-branch";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../training-set";
import { gainsAtOrBelow } from "./zero-gain";

const NODES_PER_STEP = 4096;
/** In place of a first child, for a split that was trimmed off. */
const TRIMMED = -1;

/**
 * Makes a grown tree's nodes, breadth first. Splits below which nothing gains are taken back.
 * @param mostNodes A larger tree is pruned to this size before its class counts, which may fill the heap, are made.
 */
export function* unpackNodes(
  root: LinkedBranch,
  set: TrainingSet,
  criterion: Criterion,
  mostNodes: number = Infinity,
): Steps<TreeNode[]> {
  const unpacker = new Unpacker(root, set, criterion);
  for (let from = 0; from < unpacker.count;) {
    from = unpacker.list(from, from + 4 * NODES_PER_STEP);
    yield;
  }
  if (unpacker.count <= mostNodes) return yield* makeNodes(unpacker, true);
  const alpha = unpacker.trim(pruningCosts(yield* makeNodes(unpacker, false)), mostNodes);
  const nodes = yield* makeNodes(unpacker, true);
  trimmingCosts.set(nodes, alpha);
  return nodes;
}

function* makeNodes(unpacker: Unpacker, withClasses: boolean): Steps<TreeNode[]> {
  unpacker.begin(withClasses);
  // From the last, so that a node is complete as soon as it is made.
  for (let to = unpacker.count; to > 0; to -= NODES_PER_STEP) {
    unpacker.make(Math.max(0, to - NODES_PER_STEP), to);
    yield;
  }
  return unpacker.nodes;
}

function nodeCountOf(root: LinkedBranch): number {
  let count = 0;
  for (let branches = [root], branch; (branch = branches.pop());) {
    count += branch.packed.starts.length;
    for (const subBranch of branch.subBranches) branches.push(subBranch);
  }
  return count;
}

/** A node's record: the branch that holds it, and where it starts there. */
type NodeRecord = [LinkedBranch, number];

function recordOf(branch: LinkedBranch, index: number): NodeRecord {
  const start = branch.packed.starts[index];
  return start >= 0 ? [branch, start] : [branch.subBranches[~start], branch.subBranches[~start].packed.starts[0]];
}

function recordHasGain([{ packed }, start]: NodeRecord): boolean {
  return packed.numbers[start + GAINS] === 1;
}

function childRecords([branch, start]: NodeRecord): NodeRecord[] {
  const { numbers } = branch.packed;
  return range(numbers[start + CHILD_COUNT]).map((child) => recordOf(branch, numbers[start + FIRST_CHILD] + child));
}

class Unpacker {
  nodes: TreeNode[] = [];
  /** How many nodes have been listed. */
  count = 1;
  /** By node, breadth first. A leaf's first child is 0. */
  private readonly branches: LinkedBranch[];
  private readonly starts: Int32Array;
  private readonly parents: Int32Array;
  private readonly depths: Int32Array;
  private readonly firstChildren: Int32Array;
  /** Lists that many nodes share, to save memory. */
  private readonly noChildren: number[] = [];
  private readonly latestTies = new Map<number, string[]>();
  private readonly zeros: number[];
  /** The class counts of pure nodes, by their rows and class. */
  private readonly pureCounts = new Map<number, number[]>();
  private withClasses = true;
  private rootSize = NaN;
  /** Where the next number is read from. */
  private at = 0;

  constructor(
    root: LinkedBranch,
    private readonly set: TrainingSet,
    private readonly criterion: Criterion,
  ) {
    const most = nodeCountOf(root);
    [this.starts, this.parents, this.depths, this.firstChildren] = [0, 1, 2, 3].map(() => new Int32Array(most));
    this.branches = [root];
    this.starts[0] = root.packed.starts[0];
    this.parents[0] = -1;
    this.zeros = Array.from({ length: classCountOf(set.outcome) }, () => 0);
  }

  /** Lists the children of the nodes from `from` up to `to`, or to the last. Returns where it stopped. */
  list(from: number, to: number): number {
    const { branches, starts, parents, depths, firstChildren } = this;
    let index = from;
    for (; index < to && index < this.count; index++) {
      const branch = branches[index];
      const start = starts[index];
      const { numbers } = branch.packed;
      const childCount = numbers[start + CHILD_COUNT] | 0;
      if (childCount === 0) continue;
      if (!numbers[start + GAINS] && !gainsAtOrBelow([branch, start], recordHasGain, childRecords)) continue;
      firstChildren[index] = this.count;
      for (let position = 0; position < childCount; position++) {
        const child = this.count++;
        const record = recordOf(branch, (numbers[start + FIRST_CHILD] | 0) + position);
        branches.push(record[0]);
        starts[child] = record[1];
        parents[child] = index;
        depths[child] = depths[index] + 1;
      }
    }
    return index;
  }

  /** Unlists all but the strongest splits' children, and returns the cost per leaf that does so. */
  trim(costs: Float64Array, mostNodes: number): number {
    const { branches, starts, parents, depths, firstChildren } = this;
    const parentCosts = costs.map((_, index) => (index === 0 ? Infinity : costs[parents[index]]));
    // The user's decisions cost infinity, and stay however many they are.
    const alpha = Math.min(parentCosts.toSorted().at(-1 - mostNodes)!, Number.MAX_VALUE / 2);
    const places = new Int32Array(costs.length);
    this.count = 0;
    for (let index = 0; index < costs.length; index++) {
      if (!survives(parentCosts[index], alpha)) continue;
      const place = (places[index] = this.count++);
      branches[place] = branches[index];
      starts[place] = starts[index];
      depths[place] = depths[index];
      firstChildren[place] = firstChildren[index] && TRIMMED;
      if (index === 0) continue;
      const parent = (parents[place] = places[parents[index]]);
      if (firstChildren[parent] === TRIMMED) firstChildren[parent] = place;
    }
    return alpha;
  }

  begin(withClasses: boolean): void {
    this.withClasses = withClasses;
    this.nodes = new Array<TreeNode>(this.count);
    this.rootSize = sizeOf(this.readNode(0));
  }

  make(from: number, to: number): void {
    const { outcome } = this.set;
    const hasMoments = recordsMoments(this.criterion);
    for (let index = to - 1; index >= from; index--) {
      const node = (this.nodes[index] = this.readNode(index));
      if (outcome.task === "classification" && this.withClasses && (outcome.costs || outcome.balance))
        labelNode(node, outcome);
      if (hasMoments) this.readMoments(node, index);
      if (this.firstChildren[index] > 0) this.readSplit(node, index);
    }
  }

  private readNode(index: number): TreeNode {
    const { outcome, weights } = this.set;
    const { numbers, texts, forced: decisions } = this.branches[index].packed;
    const start = this.starts[index];
    let at = start + FIGURES;
    const rows = numbers[at++] | 0;
    const impurity = numbers[at++];
    const weight = weights && numbers[at++];
    const newton = this.criterion.gain.nodeScore
      ? { gradient: numbers[at++], hessian: numbers[at++], score: numbers[at++] }
      : undefined;
    let prediction: TreeNode["prediction"], classCounts, classWeights;
    if (outcome.task === "regression") prediction = numbers[at++];
    else if (!this.withClasses) prediction = "";
    else {
      classCounts = numbers[at + 1] === rows ? this.countsOfPure(numbers[at] | 0, rows) : this.zeros.slice();
      classWeights = weights && this.zeros.slice();
      for (let counted = 0; counted < rows;) {
        const label = numbers[at++] | 0;
        counted += classCounts[label] = numbers[at++] | 0;
        if (classWeights) classWeights[label] = numbers[at++];
      }
      prediction = outcome.classes[indexOfLargest(classWeights ?? classCounts)];
    }

    this.at = at;
    const parent = this.parents[index];
    const depth = this.depths[index];
    const forced = decisions.size > 0 ? decisions.get(start) : undefined;
    const children = this.noChildren;
    // Two literals with fixed fields let V8 allocate nodes straight in the old generation, instead of copying them there.
    if (this.firstChildren[index] <= 0) {
      const takenBack = this.firstChildren[index] === TRIMMED ? "pruned" : "no-gain";
      const stop =
        numbers[start + CHILD_COUNT] > 0 ? takenBack : (texts[numbers[start + FIRST_CHILD] | 0] as StopReason);
      return {
        parent,
        depth,
        children,
        leaves: 1,
        rows,
        weight,
        classCounts,
        classWeights,
        prediction,
        impurity,
        newton,
        forced,
        stop,
      };
    }
    return {
      parent,
      depth,
      children,
      leaves: 0,
      rows,
      weight,
      classCounts,
      classWeights,
      prediction,
      impurity,
      newton,
      split: undefined,
      weightedChildImpurity: undefined,
      gain: undefined,
      weightedGain: undefined,
      splitInformation: undefined,
      tiedWith: undefined,
      forced,
      stop: undefined,
    };
  }

  private countsOfPure(label: number, rows: number): number[] {
    const key = rows * this.zeros.length + label;
    let counts = this.pureCounts.get(key);
    if (!counts) this.pureCounts.set(key, (counts = this.zeros.slice()));
    return counts;
  }

  /** They follow the figures that `readNode` has just read. */
  private readMoments(node: TreeNode, index: number): void {
    const { numbers } = this.branches[index].packed;
    node.moments = { mean: numbers[this.at], variance: numbers[this.at + 1] };
  }

  private readSplit(node: TreeNode, index: number): void {
    const { numbers } = this.branches[index].packed;
    const start = this.starts[index];
    const first = this.firstChildren[index];
    const childCount = numbers[start + CHILD_COUNT] | 0;
    node.children = childCount === 2 ? [first, first + 1] : range(first, first + childCount);
    const children = node.children.map((child) => this.nodes[child]);
    for (const child of children) node.leaves += child.leaves;
    this.at = numbers[start + SPLIT] | 0;
    const column = this.set.features[numbers[this.at++] | 0];
    const tied = numbers[this.at++] | 0;
    if (tied !== NONE) node.tiedWith = this.readTies(numbers, tied);
    node.split = inOrder(this.readCondition(column.name, index, children.length), column);
    settleDefaults(node.split, children.map(sizeOf));
    describeSplit(node, children, this.rootSize, this.criterion, numbers[start + GAINS] === 1);
    if (node.forced) describeForced(node, children, this.rootSize, this.criterion);
  }

  private readCondition(column: string, index: number, childCount: number): Condition {
    const { numbers, texts } = this.branches[index].packed;
    const missing = numbers[this.at++] | 0;
    const sawMissing = numbers[this.at++] === 1;
    const threshold = numbers[this.at++];
    const hasGroups = numbers[this.at++] === 1;
    const groups = hasGroups ? new Array<string[]>(childCount) : undefined;
    for (let child = 0; groups && child < childCount; child++) {
      const levels = (groups[child] = new Array<string>(numbers[this.at++] | 0));
      for (let i = 0; i < levels.length; i++) levels[i] = texts[numbers[this.at++] | 0];
    }
    return newCondition(column, threshold === threshold ? threshold : undefined, groups, missing, sawMissing);
  }

  private readTies(numbers: Float64Array, start: number): string[] {
    const { features } = this.set;
    const count = numbers[start] | 0;
    const latest = this.latestTies.get(count);
    let same = 0;
    if (latest) while (same < count && latest[same] === features[numbers[start + 1 + same] | 0].name) same++;
    if (same === count) return latest!;
    const names = new Array<string>(count);
    for (let i = 0; i < count; i++) names[i] = features[numbers[start + 1 + i] | 0].name;
    this.latestTies.set(count, names);
    return names;
  }
}
