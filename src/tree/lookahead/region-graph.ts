import { pairs, sum } from "d3-array";
import TinyQueue from "tinyqueue";
import { childFor, type Condition, type Value } from "../../model/condition";
import { sizeOf } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import type { Column } from "../../table/table";
import type { Criterion } from "../criteria/criterion";
import { error } from "../criteria/error";
import { gini } from "../criteria/gini";
import type { GrowOptions } from "../grow/grow";
import { Partitioner } from "../partition/partitioner";
import type { Bins } from "../search/binned/bins";
import type { TrainingSet } from "../training-set";
import { RowSearcher } from "./row-searcher";
import { joinFronts, mergeFronts, type SubtreeShape, type Region, type TriedSplit } from "./subtree";

/** Losses that differ by less than this share of the root's are equal. */
const ROUNDING = 1e-10;
/** The work of any one step, whatever its rows. Work is counted in cells read, and its factors come from profiles. */
const OVERHEAD = 1000;

/** Every region that has been met, with the splits that lead from each. No region is searched twice. */
export class RegionGraph {
  readonly root: Region;
  readonly searcher: RowSearcher;
  readonly tolerance: number;
  /** Proposes the splits above the last level. Error cannot, since it sees no gain in most good ones, so Gini stands in. */
  readonly guide: Criterion;
  private readonly columns: Map<string, Column>;
  private readonly partitioner: Partitioner;
  private readonly byHash = new Map<number, Region[]>();
  private readonly rootSize: number;
  private ownWork = 0;

  /** @param mostLeaves No larger subtree is recorded. */
  constructor(
    readonly set: TrainingSet,
    readonly options: GrowOptions,
    private readonly mostLeaves: number,
    bins: Bins | undefined,
  ) {
    this.searcher = new RowSearcher(set, options, bins);
    this.guide = options.criterion === error ? gini : options.criterion;
    this.columns = new Map((set.exactFeatures ?? set.features).map((column) => [column.name, column]));
    this.partitioner = new Partitioner(set.rows.slice());
    const whole = this.searcher.describe(set.rows);
    this.rootSize = sizeOf(whole);
    this.tolerance = ROUNDING * (whole.newton && whole.classCounts ? 1 : whole.impurity);
    this.root = this.newRegion(set.rows, 0);
  }

  get work(): number {
    return this.ownWork + this.searcher.work;
  }

  columnOf({ column }: Condition): Column {
    return this.columns.get(column)!;
  }

  /** The child that a condition gives to the first row of a region. */
  childOf(condition: Condition, { rows }: Region): number {
    return childFor(condition, valueAt(this.columnOf(condition), rows[0]));
  }

  /** The rows of each child, some of which may have none. They last until the next call. */
  divide(rows: Int32Array, condition: Condition): Int32Array[] {
    const { partitioner } = this;
    this.ownWork += 3 * rows.length + OVERHEAD;
    partitioner.rows.set(rows);
    const bounds = partitioner.split(condition, this.columnOf(condition), 0, rows.length);
    return pairs(bounds, (start, end) => partitioner.rows.subarray(start, end));
  }

  /** Tries a split, unless the limits forbid it. One that divides the rows as an earlier one did is that one. */
  split(region: Region, condition: Condition, isForced: boolean = false): TriedSplit | undefined {
    const { minSamplesLeaf, minImpurityDecrease } = this.options;
    if (!region.isOpen && !isForced) return undefined;
    const known = region.trials.find((trial) => trial.condition === condition);
    if (known) return known;
    const parts = this.divide(region.rows, condition);
    if (!isForced && parts.some(({ length }) => length < minSamplesLeaf)) return undefined;
    const depth = region.depth + 1;
    // What the user's decisions hold in place must not be found by another way.
    const children = parts.map((rows) => (isForced ? this.newRegion(rows.slice(), depth) : this.regionOf(rows, depth)));
    const same = region.trials.find((trial) => children.every((child) => trial.children.includes(child)));
    if (same) return same;
    const gain = region.loss - sum(children, ({ loss }) => loss);
    if (!isForced && minImpurityDecrease > 0 && gain + this.tolerance < minImpurityDecrease) return undefined;
    const trial = { region, condition, children, gain, front: [], finishedTo: 0 };
    region.trials.push(trial);
    return trial;
  }

  /** Passes what has been learned about a split's children up to its region. */
  update(trial: TriedSplit): void {
    const { region, children } = trial;
    trial.front = joinFronts(trial, this.mostLeaves, this.tolerance);
    region.front = mergeFronts(region.front, trial.front, this.tolerance);
    this.ownWork += OVERHEAD + 20 * region.front.length + 5 * children[0].front.length * children[1].front.length;
  }

  /** Finds a region's greedy splits. */
  search(region: Region): NonNullable<Region["greedy"]> {
    if (region.greedy) return region.greedy;
    const { criterion, maxDepth = Infinity } = this.options;
    const wantsGuide = this.guide !== criterion && region.depth + 1 < maxDepth;
    // The guide goes first, since it nearly always finds a split, and then leaves its counts for the other search.
    const rules = !region.isOpen ? [] : wantsGuide ? [this.guide, criterion] : [criterion];
    const [best, guide = best] = rules
      .map((rule) => this.searcher.best(region.rows, rule))
      .reverse()
      .map((condition) => condition && this.split(region, condition));
    if (best) this.update(best);
    return (region.greedy = { best, guide });
  }

  /** Grows greedily from a split, the highest gain first, until there are this many leaves. */
  *finish(top: TriedSplit, mostLeaves: number): Steps<void> {
    if (top.finishedTo >= mostLeaves) return;
    top.finishedTo = mostLeaves;
    const made = [top];
    const frontier = new TinyQueue<{ region: Region; priority: number }>([], (a, b) => b.priority - a.priority);
    // No split gains more than its node's impurity, so a node with little need not be searched yet.
    const mostGain = ({ node, loss }: Region): number => (node.newton ? Number.MAX_VALUE : loss);
    const push = (region: Region): void => {
      const { greedy } = region;
      if (!greedy || greedy.guide)
        frontier.push({ region, priority: greedy ? promiseOf(greedy.guide!) : mostGain(region) });
    };
    top.children.forEach(push);
    for (let leaves = top.children.length; leaves < mostLeaves && frontier.length > 0;) {
      const { region } = frontier.pop()!;
      if (!region.greedy) {
        this.search(region);
        push(region);
        yield;
        continue;
      }
      const trial = region.greedy.guide!;
      made.push(trial);
      leaves += trial.children.length - 1;
      trial.children.forEach(push);
    }
    for (const trial of made.reverse()) this.update(trial);
  }

  /** Whether a split of other rows may be tried as it is. A multiway one would lump together the categories it never saw. */
  isPortable(condition: Condition): boolean {
    return !this.options.multiway || this.columnOf(condition).type !== "category";
  }

  /** Tries a subtree that was found for other rows on these. A split that the user's decisions hold stays as it is. */
  *graft(region: Region, { trial: model, children }: SubtreeShape): Steps<void> {
    if (!model) return;
    const { condition } = model;
    this.search(region);
    yield;
    const trial = region.isOpen ? this.isPortable(condition) && this.split(region, condition) : region.trials.at(0);
    if (!trial) return;
    for (const child of trial.children) yield* this.graft(child, children[this.childOf(condition, child)]);
    this.update(trial);
  }

  private regionOf(rows: Int32Array, depth: number): Region {
    const { maxDepth } = this.options;
    const hash = hashOf(rows);
    const alike = this.byHash.get(hash) ?? [];
    const known = alike.find((other) => (!maxDepth || other.depth === depth) && areEqual(other.rows, rows));
    if (known) return known;
    const region = this.newRegion(rows.slice(), depth);
    this.byHash.set(hash, [...alike, region]);
    return region;
  }

  private newRegion(rows: Int32Array, depth: number): Region {
    const { maxDepth = Infinity, minSamplesSplit, minSamplesLeaf } = this.options;
    const node = this.searcher.describe(rows);
    const loss = node.newton ? -node.newton.score / this.rootSize : node.impurity * (sizeOf(node) / this.rootSize);
    const isOpen =
      node.impurity > 0 && depth < maxDepth && rows.length >= Math.max(minSamplesSplit, 2 * minSamplesLeaf);
    const region: Region = { rows, depth, node, loss, front: [], trials: [], isOpen, greedy: undefined };
    region.front.push({ region, loss, leaves: 1, trial: undefined, children: [] });
    this.ownWork += OVERHEAD;
    return region;
  }
}

/** A guide's split may gain nothing itself, where the best split does. */
function promiseOf({ gain, region }: TriedSplit): number {
  return Math.max(gain, region.greedy!.best?.gain ?? 0);
}

export function valueAt(column: Column, row: number): Value {
  if (column.type === "category") return column.levels[column.codes[row]] ?? null;
  return Number.isNaN(column.values[row]) ? null : column.values[row];
}

/** Reads a few rows only, since a match is checked in full. */
function hashOf(rows: Int32Array): number {
  let hash = rows.length;
  for (let i = 0, step = 1 + (rows.length >> 4); i < rows.length; i += step) hash = Math.imul(hash, 31) + rows[i];
  return hash & 0x3fffffff;
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
