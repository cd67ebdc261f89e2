import TinyQueue from "tinyqueue";
import type { ThreadPool } from "../../runtime/thread-pool";
import { formatCount } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { sameSplit } from "../../model/steering";
import type { Limits, StopReason } from "../../model/tree";
import { impurityOf } from "./describe-node";
import { ruleOn, type Guide, type Ruling, type Setbacks } from "../steering/forced-splits";
import { BranchWriter, type PackedBranch } from "./packed-branch";
import { isLists, type Inheritance } from "../search/numeric-index";
import type { SortedLists } from "../search/sorted-lists";
import type { Site } from "./grow-context";
import type { Choice, SplitOptions } from "../search/splitter";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../training-set";

/** Nodes live on the heap, which an editor caps and shares among its extensions. A class count is a fortieth of a node. */
const MOST_NODES = 3_000_000;
/** About a millisecond's work. Steps within a node with fewer cells would cost more than they are worth. */
const STEP_CELLS = 200_000;

export interface GrowOptions extends SplitOptions, Limits {
  /** A node with less than this share of the root's impurity is not split: pruning would only take it back. */
  leastImpurityShare?: number;
  guide?: Guide;
  /** Needed with a guide. It receives the parts that could not be followed. */
  setbacks?: Setbacks;
  pool?: ThreadPool;
  /** Overrides the sizes at which methods change. The tree is the same at any values. */
  tuning?: { smallNodeRows?: number; cachedCells?: number; leastSharedCells?: number };
}

/** A node that is yet to be grown, as data that can cross threads. Its rows are the site's from `start` up to `end`. */
export interface Shoot {
  start: number;
  end: number;
  depth: number;
  inherited: Inheritance;
}

/** A node that has been described, and is yet to be split or stopped. */
interface Bud {
  index: number;
  start: number;
  end: number;
  depth: number;
  /** The limit that it has reached. */
  limit: StopReason | undefined;
  choice: Choice | undefined;
  ruling: Ruling | undefined;
}

export interface RootFigures {
  size: number;
  impurity: number;
}

export interface Branch {
  packed: PackedBranch;
  root: RootFigures;
  /** Children left for another grower. */
  left: Shoot[];
}

export function checkNodeCount(count: number, { outcome }: TrainingSet): void {
  const most = Math.floor(MOST_NODES / (1 + classCountOf(outcome) / 40));
  if (count <= most) return;
  throw new InputError(`The tree grew past ${formatCount(most)} nodes. Set max-depth, max-leaves or min-samples-leaf.`);
}

/** Decides when to stop. The splitter searches, and the partitioner reorders rows. */
export class Grower {
  private readonly writer: BranchWriter;
  private readonly left: Shoot[] = [];
  private readonly buds: Bud[] | TinyQueue<Bud>;
  private readonly limits: Required<Limits> & { leastImpurityShare: number };
  /** A node with more rows than this is worked on in steps. */
  private readonly stepRows: number;
  private leaves = 1;
  private rowsInLeaves = 0;

  /**
   * @param root Needed to grow a branch that does not start at the root.
   * @param leastLeftRows Children with this many rows are left ungrown.
   */
  constructor(
    private readonly site: Site,
    private readonly options: GrowOptions,
    private root?: RootFigures,
    private readonly leastLeftRows: number = Infinity,
  ) {
    const { maxDepth = Infinity, maxLeaves = Infinity, leastImpurityShare = 0 } = options;
    const { minSamplesSplit, minSamplesLeaf, minImpurityDecrease } = options;
    this.limits = { maxDepth, maxLeaves, minSamplesSplit, minSamplesLeaf, minImpurityDecrease, leastImpurityShare };
    this.writer = new BranchWriter(options.criterion.sums === "gradients");
    // Order matters only under a leaf limit. Otherwise depth first keeps a branch's rows in the cache.
    this.buds = maxLeaves === Infinity ? [] : new TinyQueue<Bud>([], mostGainFirst);
    this.stepRows = Math.ceil(STEP_CELLS / site.columns.length);
    site.splitter.index.leastSharedRows = leastLeftRows;
  }

  *grow(shoot: Shoot): Steps<Branch> {
    const { site, writer } = this;
    yield* this.sprout(writer.reserve(1), shoot, undefined, this.options.guide);
    while (this.buds.length > 0) {
      const bud = this.splitSmallBuds();
      if (bud) yield* this.split(bud);
      checkNodeCount(writer.nodeCount, site.splitter.sample.set);
      yield this.rowsInLeaves / (shoot.end - shoot.start);
    }
    return { packed: writer.finish(), root: this.root!, left: this.left };
  }

  /** Does up to a step's work. If it meets a bud that needs steps of its own, it returns that. */
  private splitSmallBuds(): Bud | undefined {
    for (let work = 0; work < this.stepRows;) {
      const bud = this.buds.pop();
      if (!bud || !this.isSmall(bud)) return bud;
      this.splitAtOnce(bud);
      work += bud.end - bud.start + 8;
    }
    return undefined;
  }

  private isSmall({ start, end, choice, ruling }: Bud): boolean {
    const { multiway, maxFeatures } = this.options;
    const isPlain = !ruling && maxFeatures === undefined && !(multiway && choice!.condition.groups);
    return isPlain && isLists(choice!.estate) && end - start <= this.stepRows && end - start < this.leastLeftRows;
  }

  /** `split` and `sprout` without their steps. Most of a large tree's nodes come this way. */
  private splitAtOnce(bud: Bud): void {
    const { site } = this;
    const { estate, categories } = bud.choice!;
    const firstChild = this.record(bud);
    if (firstChild < 0) return;
    const bounds = site.split(bud.choice!, bud.start, bud.end);
    const depth = bud.depth + 1;
    const searchesOn = depth < this.limits.maxDepth && bud.end - bud.start > 2;
    const lists = searchesOn ? site.bequeathAtOnce(estate as SortedLists, bounds) : undefined;
    for (let position = 0; position < 2; position++) {
      const child = this.open(firstChild + position, bounds[position], bounds[position + 1], depth);
      this.settle(child, child.limit ?? site.splitter.chooseAtOnce(lists![position], categories!));
    }
  }

  private *split(bud: Bud): Steps<void> {
    const { site } = this;
    const { ruling } = bud;
    const { estate, categories } = bud.choice!;
    const firstChild = this.record(bud);
    if (firstChild < 0) return;
    const bounds = site.split(bud.choice!, bud.start, bud.end);
    const depth = bud.depth + 1;
    // Only the user's decisions reach past the depth limit.
    const searchesOn = ruling !== undefined || depth < this.limits.maxDepth;
    const inheritances = searchesOn ? yield* site.bequeath(estate, bounds) : [];
    for (let position = 0; position < bounds.length - 1; position++) {
      const shoot = { start: bounds[position], end: bounds[position + 1], depth, inherited: inheritances.at(position) };
      if (searchesOn && shoot.end - shoot.start >= this.leastLeftRows)
        this.writer.leave(firstChild + position, this.left.push(shoot) - 1);
      else yield* this.sprout(firstChild + position, shoot, categories, ruling?.children[position]);
    }
  }

  private *sprout(index: number, shoot: Shoot, categories: number[] | undefined, guide?: Guide): Steps<void> {
    const bud = this.open(index, shoot.start, shoot.end, shoot.depth);
    const { limit } = bud;
    const isSettled = limit !== undefined && (!guide || limit === "pure");
    const choice = isSettled ? limit : yield* this.site.splitter.choose(shoot.inherited, shoot.depth, categories);
    if (!guide || !this.follow(guide, bud, choice)) this.settle(bud, limit ?? choice);
  }

  /** Loads a node into the splitter's sample. */
  private open(index: number, start: number, end: number, depth: number): Bud {
    const { sample } = this.site.splitter;
    sample.load(start, end);
    const impurity = impurityOf(sample, this.options.criterion);
    this.writer.describe(index, sample, impurity);
    this.root ??= { size: sample.weight, impurity };
    const limit = sample.pure ? "pure" : this.limitOn(depth, impurity);
    return { index, start, end, depth, limit, choice: undefined, ruling: undefined };
  }

  private limitOn(depth: number, impurity: number): StopReason | undefined {
    const { maxDepth, minSamplesSplit, minSamplesLeaf, leastImpurityShare } = this.limits;
    const root = this.root!;
    const { count, weight } = this.site.splitter.sample;
    if (depth >= maxDepth) return "max-depth";
    if (count < minSamplesSplit) return "min-samples-split";
    if (count < 2 * minSamplesLeaf) return "min-samples-leaf";
    return impurity * (weight / root.size) < leastImpurityShare * root.impurity ? "pruned" : undefined;
  }

  private settle(bud: Bud, choice: Choice | StopReason): void {
    if (typeof choice === "string") return this.stop(bud, choice);
    const { unit } = this.site.splitter.sample;
    const mostWeightedGain = ((choice.gain + choice.tolerance) * unit * unit) / this.root!.size;
    if (mostWeightedGain < this.limits.minImpurityDecrease) return this.stop(bud, "min-impurity-decrease");
    bud.choice = choice;
    this.buds.push(bud);
  }

  /** Does as the user asked instead of as `best` says, if that is still possible. */
  private follow(guide: Guide, bud: Bud, best: Choice | StopReason): boolean {
    const { splitter, partitioner, columns } = this.site;
    const { unit, weight } = splitter.sample;
    const found = typeof best === "string" ? undefined : best;
    const rows = partitioner.rows.subarray(bud.start, bud.end);
    const own = found?.condition ?? wordUnsplittable(best as StopReason);
    const ruling = ruleOn(guide, { depth: bud.depth, rows, columns, best: own }, this.options.setbacks!);
    if (!ruling) return false;
    const { action, steer } = ruling;
    const gainGivenUp = ((found?.gain ?? 0) * unit * unit) / (this.options.criterion.sums === "gradients" ? 1 : weight);
    const isOwn = found && action !== "leaf" && sameSplit(found.condition, action);
    if (!isOwn) this.writer.force(bud.index, { steer, gainGivenUp, instead: found?.condition });
    // A split on the way to a decision is marked only if it would not have been made anyway.
    else if (steer !== undefined || bud.limit) this.writer.force(bud.index, { steer, gainGivenUp: 0 });
    if (action === "leaf") {
      this.stop(bud, "forced");
      return true;
    }
    bud.ruling = ruling;
    bud.choice = {
      feature: columns.findIndex(({ name }) => name === action.column),
      condition: action,
      lastEntry: undefined,
      gain: Infinity,
      tolerance: 0,
      tiedWith: isOwn ? found.tiedWith : undefined,
      estate: found?.estate,
      categories: found?.categories,
    };
    this.buds.push(bud);
    return true;
  }

  private stop({ index, start, end }: Bud, reason: StopReason): void {
    this.writer.stop(index, reason);
    this.rowsInLeaves += end - start;
  }

  /** Writes a bud's split, and returns its first child's index. If there is no room for its leaves it stops, with -1. */
  private record(bud: Bud): number {
    const childCount = bud.choice!.condition.groups?.length ?? 2;
    if (!bud.ruling && this.leaves + childCount - 1 > this.limits.maxLeaves) {
      this.stop(bud, "max-leaves");
      return -1;
    }
    this.leaves += childCount - 1;
    return this.writer.split(bud.index, bud.choice!, childCount);
  }
}

function wordUnsplittable(reason: StopReason): string {
  if (reason === "min-samples-leaf") return "every split would leave a child smaller than the least leaf size";
  return reason === "no-gain" ? "no split of its rows gains anything" : "its rows cannot be split";
}

/** Of gains that differ only by rounding, the one further left in the tree goes first. */
function mostGainFirst(a: Bud, b: Bud): number {
  const difference = b.choice!.gain - a.choice!.gain;
  return Math.abs(difference) > a.choice!.tolerance + b.choice!.tolerance ? difference : a.start - b.start;
}
