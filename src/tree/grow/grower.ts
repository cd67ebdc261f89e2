import TinyQueue from "tinyqueue";
import { sameSplit } from "../../model/steering";
import type { Limits, StopReason } from "../../model/tree";
import { impurityOf } from "./describe-node";
import { forcedActionAt, type ForcedSplits, type ForcedAction, type UnappliedSplits } from "../steering/forced-splits";
import { BranchWriter, type PackedBranch } from "./packed-branch";
import { isLists, type SearchCache } from "../search/numeric-index";
import type { SortedLists } from "../search/sorted/sorted-lists";
import type { GrowContext, SpeedOptions } from "./grow-context";
import type { ChosenSplit, SplitOptions } from "../search/splitter";
import type { Steps } from "../../runtime/steps";
import { checkNodeCount } from "./node-budget";

/** About a millisecond's work. A node with fewer cells than this is searched without pausing. */
const STEP_CELLS = 200_000;

export interface GrowOptions extends SplitOptions, Limits, SpeedOptions {
  /**
   * Set for a tree that will be pruned. A node with less than this share of the root's impurity is not split, since
   * pruning would only take it back, and the tree is trimmed to `nodeBudgetOf` its set.
   */
  leastImpurityShare?: number;
  forcedSplits?: ForcedSplits;
  /** Needed with `forcedSplits`. It receives the decisions that could not be followed. */
  unapplied?: UnappliedSplits;
}

/** A node that is yet to be grown, as data that can cross threads. Its rows are the context's from `start` up to `end`. */
export interface PendingNode {
  start: number;
  end: number;
  depth: number;
  inherited: SearchCache;
}

/** A node that has been described, and is yet to be split or stopped. */
interface OpenNode {
  index: number;
  start: number;
  end: number;
  depth: number;
  /** The limit that it has reached. */
  limit: StopReason | undefined;
  choice: ChosenSplit | undefined;
  forcedAction: ForcedAction | undefined;
}

export interface RootFigures {
  size: number;
  impurity: number;
}

export interface Branch {
  packed: PackedBranch;
  root: RootFigures;
  /** Children to be grown as separate tasks. */
  deferred: PendingNode[];
}

/** Decides when to stop. The splitter searches, and the partitioner reorders rows. */
export class Grower {
  private readonly writer = new BranchWriter();
  private readonly deferred: PendingNode[] = [];
  private readonly frontier: OpenNode[] | TinyQueue<OpenNode>;
  private readonly limits: Required<Limits> & { leastImpurityShare: number };
  /** A node with more rows than this is worked on in steps. */
  private readonly stepRows: number;
  private leaves = 1;
  private rowsInLeaves = 0;

  /**
   * @param root Needed to grow a branch that does not start at the root.
   * @param leastDeferredRows Children with this many rows are deferred.
   */
  constructor(
    private readonly context: GrowContext,
    private readonly options: GrowOptions,
    private root?: RootFigures,
    private readonly leastDeferredRows: number = Infinity,
  ) {
    const { maxDepth = Infinity, maxLeaves = Infinity, leastImpurityShare = 0 } = options;
    const { minSamplesSplit, minSamplesLeaf, minImpurityDecrease } = options;
    this.limits = { maxDepth, maxLeaves, minSamplesSplit, minSamplesLeaf, minImpurityDecrease, leastImpurityShare };
    // Order matters only under a leaf limit. Otherwise depth first keeps a branch's rows in the cache.
    this.frontier = maxLeaves === Infinity ? [] : new TinyQueue<OpenNode>([], mostGainFirst);
    this.stepRows = Math.ceil(STEP_CELLS / context.columns.length);
    context.splitter.index.leastSharedRows = leastDeferredRows;
  }

  *grow(pending: PendingNode): Steps<Branch> {
    const { context, writer } = this;
    yield* this.expand(writer.reserve(1), pending, undefined, this.options.forcedSplits);
    while (this.frontier.length > 0) {
      const node = this.splitSmallNodes();
      if (node) yield* this.split(node);
      checkNodeCount(writer.nodeCount, context.splitter.sample.set, this.limits.leastImpurityShare > 0);
      yield this.rowsInLeaves / (pending.end - pending.start);
    }
    return { packed: writer.finish(), root: this.root!, deferred: this.deferred };
  }

  /** Splits small nodes until it is time to pause. It stops early at a node that is not small, and returns it. */
  private splitSmallNodes(): OpenNode | undefined {
    for (let work = 0; work < this.stepRows;) {
      const node = this.frontier.pop();
      if (!node || !this.isSmall(node)) return node;
      this.splitAtOnce(node);
      work += node.end - node.start + 8;
    }
    return undefined;
  }

  private isSmall({ start, end, choice, forcedAction }: OpenNode): boolean {
    const { multiway, maxFeatures } = this.options;
    const isPlain = !forcedAction && maxFeatures === undefined && !(multiway && choice!.condition.groups);
    return isPlain && isLists(choice!.cache) && end - start <= this.stepRows && end - start < this.leastDeferredRows;
  }

  /**
   * `split` and `expand` without generators, which cost as much as a tiny node's search. Without this path and the other
   * `…AtOnce` methods, a full regression tree of 54,000 rows took 11 to 23% more CPU time. Smaller trees took the same.
   */
  private splitAtOnce(node: OpenNode): void {
    const { context } = this;
    const { cache, categories } = node.choice!;
    const firstChild = this.record(node);
    if (firstChild < 0) return;
    const bounds = context.split(node.choice!, node.start, node.end);
    const depth = node.depth + 1;
    const searchesOn = depth < this.limits.maxDepth && node.end - node.start > 2;
    const lists = searchesOn ? context.splitCacheAtOnce(cache as SortedLists, bounds) : undefined;
    for (let position = 0; position < 2; position++) {
      const child = this.open(firstChild + position, bounds[position], bounds[position + 1], depth);
      this.settle(child, child.limit ?? context.splitter.chooseAtOnce(lists![position], categories!));
    }
  }

  private *split(node: OpenNode): Steps<void> {
    const { context } = this;
    const { forcedAction } = node;
    const { cache, categories } = node.choice!;
    const firstChild = this.record(node);
    if (firstChild < 0) return;
    const bounds = context.split(node.choice!, node.start, node.end);
    const depth = node.depth + 1;
    // Only the user's decisions reach past the depth limit.
    const searchesOn = forcedAction !== undefined || depth < this.limits.maxDepth;
    const childCaches = searchesOn ? yield* context.splitCache(cache, bounds) : [];
    for (let position = 0; position < bounds.length - 1; position++) {
      const pending = {
        start: bounds[position],
        end: bounds[position + 1],
        depth,
        inherited: childCaches.at(position),
      };
      if (searchesOn && pending.end - pending.start >= this.leastDeferredRows)
        this.writer.defer(firstChild + position, this.deferred.push(pending) - 1);
      else yield* this.expand(firstChild + position, pending, categories, forcedAction?.children[position]);
    }
  }

  private *expand(
    index: number,
    pending: PendingNode,
    categories: number[] | undefined,
    forcedSplits?: ForcedSplits,
  ): Steps<void> {
    const node = this.open(index, pending.start, pending.end, pending.depth);
    const { limit } = node;
    const isSettled = limit !== undefined && (!forcedSplits || limit === "pure");
    const choice = isSettled
      ? limit
      : yield* this.context.splitter.choose(pending.inherited, pending.depth, categories);
    if (!forcedSplits || !this.follow(forcedSplits, node, choice)) this.settle(node, limit ?? choice);
  }

  /** Loads a node into the splitter's sample. */
  private open(index: number, start: number, end: number, depth: number): OpenNode {
    const { sample } = this.context.splitter;
    sample.load(start, end);
    const impurity = impurityOf(sample);
    this.writer.describe(index, sample, impurity);
    this.root ??= { size: sample.weight, impurity };
    const limit = sample.pure ? "pure" : this.limitOn(depth, impurity);
    return { index, start, end, depth, limit, choice: undefined, forcedAction: undefined };
  }

  private limitOn(depth: number, impurity: number): StopReason | undefined {
    const { maxDepth, minSamplesSplit, minSamplesLeaf, leastImpurityShare } = this.limits;
    const root = this.root!;
    const { count, weight } = this.context.splitter.sample;
    if (depth >= maxDepth) return "max-depth";
    if (count < minSamplesSplit) return "min-samples-split";
    if (count < 2 * minSamplesLeaf) return "min-samples-leaf";
    return impurity * (weight / root.size) < leastImpurityShare * root.impurity ? "pruned" : undefined;
  }

  private settle(node: OpenNode, choice: ChosenSplit | StopReason): void {
    if (typeof choice === "string") return this.stop(node, choice);
    const { unit } = this.context.splitter.sample;
    const mostWeightedGain = ((choice.gain + choice.tolerance) * unit * unit) / this.root!.size;
    if (mostWeightedGain < this.limits.minImpurityDecrease) return this.stop(node, "min-impurity-decrease");
    node.choice = choice;
    this.frontier.push(node);
  }

  /** Does as the user asked instead of as `best` says, if that is still possible. */
  private follow(forcedSplits: ForcedSplits, node: OpenNode, best: ChosenSplit | StopReason): boolean {
    const { splitter, partitioner, columns } = this.context;
    const found = typeof best === "string" ? undefined : best;
    const rows = partitioner.rows.subarray(node.start, node.end);
    const own = found?.condition ?? wordUnsplittable(best as StopReason);
    const forcedAction = forcedActionAt(
      forcedSplits,
      { depth: node.depth, rows, columns, best: own },
      this.options.unapplied!,
    );
    if (!forcedAction) return false;
    const { action, steer } = forcedAction;
    const gainGivenUp = splitter.sample.gainOf(found?.gain ?? 0);
    const isOwn = found && action !== "leaf" && sameSplit(found.condition, action);
    if (!isOwn) this.writer.force(node.index, { steer, gainGivenUp, instead: found?.condition });
    // A split on the way to a decision is marked only if it would not have been made anyway.
    else if (steer !== undefined || node.limit) this.writer.force(node.index, { steer, gainGivenUp: 0 });
    if (action === "leaf") {
      this.stop(node, "forced");
      return true;
    }
    node.forcedAction = forcedAction;
    node.choice = {
      feature: columns.findIndex(({ name }) => name === action.column),
      condition: action,
      lastEntry: undefined,
      gain: Infinity,
      tolerance: 0,
      tiedWith: isOwn ? found.tiedWith : undefined,
      cache: found?.cache,
      categories: found?.categories,
    };
    this.frontier.push(node);
    return true;
  }

  private stop({ index, start, end }: OpenNode, reason: StopReason): void {
    this.writer.stop(index, reason);
    this.rowsInLeaves += end - start;
  }

  /** Writes a node's split and returns its first child's index. Past the leaf limit it makes a leaf and returns -1. */
  private record(node: OpenNode): number {
    const childCount = node.choice!.condition.groups?.length ?? 2;
    if (!node.forcedAction && this.leaves + childCount - 1 > this.limits.maxLeaves) {
      this.stop(node, "max-leaves");
      return -1;
    }
    this.leaves += childCount - 1;
    return this.writer.split(node.index, node.choice!, childCount);
  }
}

function wordUnsplittable(reason: StopReason): string {
  if (reason === "min-samples-leaf") return "every split would leave a child smaller than the least leaf size";
  return reason === "no-gain" ? "no split of its rows gains anything" : "its rows cannot be split";
}

/** Of gains that differ only by rounding, the one further left in the tree goes first. */
function mostGainFirst(a: OpenNode, b: OpenNode): number {
  const difference = b.choice!.gain - a.choice!.gain;
  return Math.abs(difference) > a.choice!.tolerance + b.choice!.tolerance ? difference : a.start - b.start;
}
