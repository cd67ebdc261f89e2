import { shuffler } from "d3-array";
import type { Condition } from "../../model/condition";
import type { StopReason } from "../../model/tree";
import type { Criterion, Scorer } from "../criteria/criterion";
import { conditionOf } from "../cut-condition";
import type { NodeOrderedData } from "../partition/node-ordered-data";
import { randomSource } from "../random";
import type { Bins } from "./binned/bins";
import { BestSplitTracker, type Cut } from "./best-split-tracker";
import { CutScorer } from "./cut-scorer";
import type { Histogram } from "./binned/histograms";
import { NodeSample } from "./node-sample";
import { NodeSearch } from "./node-search";
import { NumericIndex, type SearchCache } from "./numeric-index";
import type { SortedLists } from "./sorted/sorted-lists";
import { runNow, type Steps } from "../../runtime/steps";
import { cellsOf, type TrainingSet } from "../training-set";

export interface SplitOptions {
  criterion: Criterion;
  minSamplesLeaf: number;
  lambda: number;
  multiway: boolean;
  maxFeatures?: number;
  seed: number;
}

export interface ChosenSplit {
  feature: number;
  condition: Condition;
  /** For a cut of a sorted list: the entry that it follows. */
  lastEntry: number | undefined;
  /** The gain times the node's weight, in the sample's unit squared. */
  gain: number;
  tolerance: number;
  /** Features with another split as good. */
  tiedWith: number[] | undefined;
  cache: SearchCache;
  /** The category columns that may vary in its children. */
  categories: number[] | undefined;
}

/** Scores a cut by how evenly it divides a node. */
class Evenness implements Scorer {
  tally(): number {
    return 0;
  }
  score(_tally: number, weight: number): number {
    return -weight * weight;
  }
  magnitude(weight: number): number {
    return weight * weight;
  }
}

/** A training set laid out for searching, and the bins that its codes refer to. */
export interface SearchData {
  nodeData: NodeOrderedData;
  bins: Bins | undefined;
  /** See `binsFor`. */
  smallNodeRows?: number;
}

/** Chooses the split of the node that its sample holds. */
export class Splitter {
  readonly sample: NodeSample;
  readonly index: NumericIndex;
  readonly search: NodeSearch;
  private evenSearch: NodeSearch | undefined;
  private readonly allowed: Uint8Array;
  private readonly byRatio: boolean;

  /** @param everyColumn Find each column's best cut, even where it is sure to lose. */
  constructor(
    set: TrainingSet,
    rows: Int32Array,
    private readonly options: SplitOptions,
    everyColumn: boolean = false,
    searchData?: SearchData,
  ) {
    const { criterion, lambda } = options;
    this.byRatio = criterion.ranksByRatio === true;
    this.sample = new NodeSample(set, rows, criterion, lambda, searchData?.nodeData);
    this.index = new NumericIndex(this.sample, searchData?.bins, searchData?.smallNodeRows);
    const cuts = new CutScorer(this.sample, criterion.scorer(this.sample));
    this.search = this.searchWith(cuts, everyColumn || this.byRatio);
    this.allowed = new Uint8Array(set.features.length).fill(1);
  }

  /**
   * @param depth Seeds the random draw of columns, together with the node's start.
   * @param categories The category columns that may vary in the node.
   */
  *choose(inherited: SearchCache, depth: number, categories?: number[]): Steps<ChosenSplit | StopReason> {
    const { numeric, cache } = yield* this.index.open(inherited);
    const { maxFeatures } = this.options;
    if (maxFeatures === undefined) yield* this.search.run(numeric, this.allowed, categories);
    else yield* this.searchDrawnColumns(numeric, maxFeatures, depth, categories);
    const leaders = this.search.tracker.leaders(this.byRatio);
    return this.decide(leaders, this.isZeroGain(leaders) ? yield* this.mostEven(numeric) : leaders[0], cache);
  }

  /** `choose` without generators, for a small node that has sorted lists. See `Grower.splitAtOnce`. */
  chooseAtOnce(lists: SortedLists, categories: number[]): ChosenSplit | StopReason {
    this.search.runAtOnce(lists, this.allowed, categories);
    const leaders = this.search.tracker.leaders(this.byRatio);
    return this.decide(leaders, this.isZeroGain(leaders) ? runNow(this.mostEven(lists)) : leaders[0], lists);
  }

  /** Whether no cut gains, and the criterion takes one all the same. */
  private isZeroGain(leaders: Cut[]): boolean {
    return (
      this.options.criterion.looksPastZeroGain && leaders.length > 0 && this.search.tracker.gainOf(leaders[0]) <= 0
    );
  }

  private decide(leaders: Cut[], winner: Cut, cache: SearchCache): ChosenSplit | StopReason {
    const { sample, options } = this;
    const { tracker, varyingCategories: categories } = this.search;
    if (leaders.length === 0)
      return options.minSamplesLeaf > 1 && this.rowsDiffer() ? "min-samples-leaf" : "identical-rows";
    const gain = tracker.gainOf(leaders[0]);
    if (gain <= 0 && !options.criterion.looksPastZeroGain) return "no-gain";
    let tiedWith: number[] | undefined;
    for (const { feature, tied } of leaders) if (tied || feature !== winner.feature) (tiedWith ??= []).push(feature);
    return {
      feature: winner.feature,
      condition: conditionOf(winner, sample),
      lastEntry: winner.between === "entries" ? winner.low : undefined,
      gain: Math.max(0, gain),
      tolerance: tracker.tolerance,
      tiedWith,
      cache,
      categories,
    };
  }

  private searchWith(cuts: CutScorer, everyColumn: boolean): NodeSearch {
    const { minSamplesLeaf, criterion, multiway } = this.options;
    const tracker = new BestSplitTracker(
      this.sample.set.features.length,
      minSamplesLeaf,
      everyColumn,
      !criterion.looksPastZeroGain,
    );
    return new NodeSearch(cuts, tracker, multiway);
  }

  private *mostEven(numeric: SortedLists | Histogram): Steps<Cut> {
    this.evenSearch ??= this.searchWith(new CutScorer(this.sample, new Evenness(), false), false);
    yield* this.evenSearch.run(numeric, this.allowed, this.search.varyingCategories);
    return this.evenSearch.tracker.leaders(false)[0];
  }

  /** If none of the drawn columns can split the node, draws again from the rest. */
  private *searchDrawnColumns(
    numeric: SortedLists | Histogram,
    count: number,
    depth: number,
    categories?: number[],
  ): Steps<void> {
    const { allowed, search } = this;
    // Seeding by the node's place keeps its draw the same in whatever order nodes are grown.
    const drawn = shuffler(randomSource(this.options.seed, depth, this.sample.start))(Array.from(allowed.keys()));
    for (let from = 0; from < drawn.length; from += count) {
      allowed.fill(0);
      for (const feature of drawn.slice(from, from + count)) allowed[feature] = 1;
      yield* search.run(numeric, allowed, categories);
      if (search.tracker.entries.length > 0) return;
    }
  }

  private rowsDiffer(): boolean {
    const { set, rows, start, count } = this.sample;
    return set.features.map(cellsOf).some((cells) => {
      for (let i = start + 1; i < start + count; i++) if (!Object.is(cells[rows[i]], cells[rows[start]])) return true;
      return false;
    });
  }
}
