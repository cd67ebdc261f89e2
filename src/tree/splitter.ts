import { shuffler } from "d3-array";
import type { Condition } from "../model/condition";
import type { StopReason } from "../model/tree";
import type { Criterion, Scorer } from "./criteria/criterion";
import { conditionOf } from "./cut-condition";
import type { Lineup } from "./lineup";
import { randomSource } from "./random";
import { Contest, type Cut } from "./search/contest";
import { CutScorer } from "./search/cut-scorer";
import type { Histogram } from "./search/histograms";
import { NodeSample } from "./search/node-sample";
import { NodeSearch } from "./search/node-search";
import { NumericIndex, type Inheritance } from "./search/numeric-index";
import type { SortedLists } from "./search/sorted-lists";
import type { Steps } from "./steps";
import type { TrainingSet } from "./training-set";

export interface SplitOptions {
  criterion: Criterion;
  minSamplesLeaf: number;
  lambda: number;
  multiway: boolean;
  maxFeatures?: number;
  seed: number;
}

export interface Choice {
  feature: number;
  condition: Condition;
  /** The gain times the node's weight, in the sample's unit squared. */
  gain: number;
  tolerance: number;
  tiedWith?: string[];
  estate: Inheritance;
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

/** Chooses the split of the node that its sample holds. */
export class Splitter {
  readonly sample: NodeSample;
  readonly index: NumericIndex;
  readonly search: NodeSearch;
  private evenSearch?: NodeSearch;
  private readonly allowed: Uint8Array;

  /** @param everyColumn Find each column's best cut, even where it is sure to lose. */
  constructor(
    set: TrainingSet,
    rows: Int32Array,
    private readonly options: SplitOptions,
    everyColumn: boolean = false,
    lineup?: Lineup,
  ) {
    const { criterion, lambda } = options;
    this.sample = new NodeSample(set, rows, criterion, lambda, lineup);
    this.index = new NumericIndex(this.sample);
    const cuts = new CutScorer(this.sample, criterion.scorer(this.sample.boosting));
    this.search = this.searchWith(cuts, everyColumn || criterion.ranksByRatio === true);
    this.allowed = new Uint8Array(set.features.length).fill(1);
  }

  /** `depth` and `origin` place the node in its tree, for drawing columns. */
  *choose(inherited: Inheritance, depth: number, origin: number = 0): Steps<Choice | StopReason> {
    const { sample, search, options } = this;
    const { contest } = search;
    const { numeric, estate } = yield* this.index.open(inherited);
    if (options.maxFeatures === undefined) yield* search.run(numeric, this.allowed);
    else yield* this.searchDrawnColumns(numeric, options.maxFeatures, depth, origin + sample.start);

    const leaders = contest.leaders(options.criterion.ranksByRatio === true);
    if (leaders.length === 0)
      return options.minSamplesLeaf > 1 && this.rowsDiffer() ? "min-samples-leaf" : "identical-rows";
    const gain = contest.gainOf(leaders[0]);
    if (gain <= 0 && !options.criterion.looksPastZeroGain) return "no-gain";
    const winner = gain > 0 ? leaders[0] : yield* this.mostEven(numeric);
    const rivals = leaders.filter((cut) => cut.feature !== winner.feature || cut.tied);
    return {
      feature: winner.feature,
      condition: conditionOf(winner, sample),
      gain: Math.max(0, gain),
      tolerance: contest.tolerance,
      tiedWith: rivals.length > 0 ? rivals.map((cut) => sample.set.features[cut.feature].name) : undefined,
      estate,
    };
  }

  private searchWith(cuts: CutScorer, everyColumn: boolean): NodeSearch {
    const { features } = this.sample.set;
    const contest = new Contest(features.length, this.options.minSamplesLeaf, everyColumn);
    return new NodeSearch(features, cuts, contest, this.options.multiway);
  }

  private *mostEven(numeric: SortedLists | Histogram): Steps<Cut> {
    this.evenSearch ??= this.searchWith(new CutScorer(this.sample, new Evenness(), false), false);
    yield* this.evenSearch.run(numeric, this.allowed);
    return this.evenSearch.contest.leaders(false)[0];
  }

  /** If none of the drawn columns can split the node, draws again from the rest. */
  private *searchDrawnColumns(numeric: SortedLists | Histogram, count: number, ...place: number[]): Steps<void> {
    const { allowed, search } = this;
    // Seeding by the node's place keeps its draw the same in whatever order nodes are grown.
    const drawn = shuffler(randomSource(this.options.seed, ...place))(Array.from(allowed.keys()));
    for (let from = 0; from < drawn.length; from += count) {
      allowed.fill(0);
      for (const feature of drawn.slice(from, from + count)) allowed[feature] = 1;
      yield* search.run(numeric, allowed);
      if (search.contest.entries.length > 0) return;
    }
  }

  private rowsDiffer(): boolean {
    const { set, rows, start, count } = this.sample;
    return set.features.some((column) => {
      const cells = column.type === "category" ? column.codes : column.values;
      for (let i = start + 1; i < start + count; i++) if (!Object.is(cells[rows[i]], cells[rows[start]])) return true;
      return false;
    });
  }
}
