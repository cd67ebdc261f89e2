import TinyQueue from "tinyqueue";
import { formatCount } from "../model/format";
import { InputError } from "../model/input-error";
import { sameSplit } from "../model/steering";
import { sizeOf, type Limits, type StopReason, type TreeNode } from "../model/tree";
import { describeNode } from "./describe-node";
import { ruleOn, type Guide, type Ruling, type Setbacks } from "./guide";
import type { Bequest, Inheritance } from "./search/numeric-index";
import type { Site, SiteOptions } from "./site";
import type { Choice } from "./splitter";
import type { Steps } from "./steps";
import { classCountOf, type TrainingSet } from "./training-set";

/** Nodes live on the heap, which an editor caps and shares among its extensions. A class count is a fortieth of a node. */
const MOST_NODES = 3_000_000;

export interface GrowOptions extends SiteOptions, Limits {
  /** A node with less than this share of the root's impurity is not split: pruning would only take it back. */
  leastImpurityShare?: number;
  guide?: Guide;
  /** Needed with a guide. It receives the parts that could not be followed. */
  setbacks?: Setbacks;
}

/** A node's rows: those of the site from `start` up to `end`. */
interface Range {
  site: Site;
  start: number;
  end: number;
}

/** A node whose split is chosen but not yet made. */
interface Bud {
  index: number;
  range: Range;
  choice: Choice;
  ruling?: Ruling;
}

/** A node that is yet to be grown, as data that can cross threads. */
export interface Shoot {
  start: number;
  end: number;
  depth: number;
  inherited: Bequest;
}

export interface RootFigures {
  size: number;
  impurity: number;
}

/** Nodes in the order they were grown, numbered from 0. Their splits do not have their figures yet. */
export interface Branch {
  nodes: TreeNode[];
  /** By node: whether it has a split that gains. */
  gains: boolean[];
  /** Children left for another grower. */
  left: { shoot: Shoot; parent: number; position: number }[];
}

export function checkNodeCount(count: number, { outcome }: TrainingSet): void {
  const most = Math.floor(MOST_NODES / (1 + classCountOf(outcome) / 40));
  if (count <= most) return;
  throw new InputError(`The tree grew past ${formatCount(most)} nodes. Set max-depth, max-leaves or min-samples-leaf.`);
}

/** Decides when to stop. The splitter searches, and the partitioner reorders rows. */
export class Grower {
  private readonly nodes: TreeNode[] = [];
  private readonly gains: boolean[] = [];
  private readonly left: Branch["left"] = [];
  private readonly buds: Bud[] | TinyQueue<Bud>;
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
    // Order matters only under a leaf limit. Otherwise depth first keeps a branch's rows in the cache.
    this.buds = options.maxLeaves === undefined ? [] : new TinyQueue<Bud>([], mostGainFirst);
  }

  *grow({ start, end, depth, inherited }: Shoot): Steps<Branch> {
    const { nodes, gains, left, site } = this;
    yield* this.sprout(-1, depth, { site, start, end }, site.splitter.index.accept(inherited), this.options.guide);
    for (let bud = this.buds.pop(); bud; bud = this.buds.pop()) {
      yield* this.split(bud);
      checkNodeCount(nodes.length, site.splitter.sample.set);
      yield this.rowsInLeaves / (end - start);
    }
    return { nodes, gains, left };
  }

  private *sprout(parent: number, depth: number, range: Range, inherited: Inheritance, guide?: Guide): Steps<void> {
    const { nodes, options } = this;
    const rows = range.end - range.start;
    if (!guide && this.growsDeep(depth) && range.site.isScattered(rows)) {
      range = { site: yield* range.site.branch(range.start, range.end), start: 0, end: rows };
      inherited = undefined;
    }
    const { splitter, origin } = range.site;
    const { sample } = splitter;
    sample.load(range.start, range.end);
    const node = describeNode(sample, options.criterion, parent, depth);
    const index = nodes.push(node) - 1;
    this.gains.push(false);
    const root = (this.root ??= { size: sizeOf(node), impurity: node.impurity });

    const limit = sample.pure ? "pure" : this.limitOn(node);
    const choice = limit && (!guide || sample.pure) ? limit : yield* splitter.choose(inherited, node.depth, origin);
    if (guide && this.follow(guide, index, range, choice)) return;
    if (limit || typeof choice === "string") return this.stop(node, limit ?? (choice as StopReason));
    const mostWeightedGain = ((choice.gain + choice.tolerance) * sample.unit * sample.unit) / root.size;
    if (mostWeightedGain < options.minImpurityDecrease) return this.stop(node, "min-impurity-decrease");
    this.buds.push({ index, range, choice });
  }

  private limitOn(node: TreeNode): StopReason | undefined {
    const { maxDepth = Infinity, minSamplesSplit, minSamplesLeaf, leastImpurityShare = 0 } = this.options;
    const root = this.root!;
    if (node.depth >= maxDepth) return "max-depth";
    if (node.rows < minSamplesSplit) return "min-samples-split";
    if (node.rows < 2 * minSamplesLeaf) return "min-samples-leaf";
    return node.impurity * (sizeOf(node) / root.size) < leastImpurityShare * root.impurity ? "pruned" : undefined;
  }

  /** Does as the user asked instead of as `best` says, if that is still possible. */
  private follow(guide: Guide, index: number, range: Range, best: Choice | StopReason): boolean {
    const node = this.nodes[index];
    const { splitter, partitioner, columns } = range.site;
    const { unit } = splitter.sample;
    const found = typeof best === "string" ? undefined : best;
    const rows = partitioner.rows.subarray(range.start, range.end);
    const own = found?.condition ?? wordUnsplittable(best as StopReason);
    const ruling = ruleOn(guide, { depth: node.depth, rows, columns, best: own }, this.options.setbacks!);
    if (!ruling) return false;
    const { action, steer } = ruling;
    const gainGivenUp = ((found?.gain ?? 0) * unit * unit) / (node.newton ? 1 : sizeOf(node));
    node.forced = { steer, gainGivenUp, instead: found?.condition };
    if (action === "leaf") {
      this.stop(node, "forced");
      return true;
    }
    const isOwn = found && sameSplit(found.condition, action);
    // A split on the way to a decision is marked only if it would not have been made anyway.
    if (isOwn) node.forced = steer === undefined && !this.limitOn(node) ? undefined : { steer, gainGivenUp: 0 };
    const feature = columns.findIndex(({ name }) => name === action.column);
    const tiedWith = isOwn ? found.tiedWith : undefined;
    const choice = { feature, condition: action, gain: Infinity, tolerance: 0, tiedWith, estate: found?.estate };
    this.buds.push({ index, range, choice, ruling });
    return true;
  }

  /** Whether enough levels may follow to win back the cost of copying a node's rows. */
  private growsDeep(depth: number): boolean {
    const { maxDepth = Infinity, maxLeaves } = this.options;
    return maxLeaves === undefined && maxDepth - depth > 5;
  }

  private stop(node: TreeNode, reason: StopReason): void {
    node.stop = reason;
    this.rowsInLeaves += node.rows;
  }

  private *split({ index, range: { site, start, end }, choice, ruling }: Bud): Steps<void> {
    const { nodes, options } = this;
    const { partitioner } = site;
    const { condition } = choice;
    const node = nodes[index];
    const addedLeaves = (condition.groups?.length ?? 2) - 1;
    if (!ruling && this.leaves + addedLeaves > (options.maxLeaves ?? Infinity)) return this.stop(node, "max-leaves");
    this.leaves += addedLeaves;

    // Only the user's decisions reach past the depth limit.
    const searchesOn = ruling !== undefined || node.depth + 1 !== options.maxDepth;
    const bounds = yield* site.split(condition, choice.feature, start, end, searchesOn);
    const estate = searchesOn ? choice.estate : undefined;
    const inheritances = yield* site.splitter.index.bequeath(estate, bounds, partitioner.children);
    node.split = condition;
    node.tiedWith = choice.tiedWith;
    this.gains[index] = choice.gain > 0;
    const depth = node.depth + 1;
    // Pushing would reserve room for sixteen.
    node.children = new Array<number>(addedLeaves + 1);
    for (let position = 0; position <= addedLeaves; position++) {
      const range = { site, start: bounds[position], end: bounds[position + 1] };
      const inherited = inheritances[position];
      // A child that is left gets its real number when it is grafted on.
      node.children[position] = nodes.length;
      if (site === this.site && range.end - range.start >= this.leastLeftRows) {
        const shoot = { start: range.start, end: range.end, depth, inherited: inherited?.asBequest() };
        this.left.push({ shoot, parent: index, position });
      } else yield* this.sprout(index, depth, range, inherited, ruling?.children[position]);
    }
  }
}

function wordUnsplittable(reason: StopReason): string {
  if (reason === "min-samples-leaf") return "every split would leave a child smaller than the least leaf size";
  return reason === "no-gain" ? "no split of its rows gains anything" : "its rows cannot be split";
}

/** Of gains that differ only by rounding, the one further left in the tree goes first. */
function mostGainFirst(a: Bud, b: Bud): number {
  const difference = b.choice.gain - a.choice.gain;
  return Math.abs(difference) > a.choice.tolerance + b.choice.tolerance ? difference : a.range.start - b.range.start;
}
