import type { Condition } from "../model/condition";
import type { Crew } from "../model/crew";
import type { Column } from "../table/table";
import { lineUp, type Lineup } from "./lineup";
import { Partitioner } from "./partitioner";
import type { Bins } from "./search/bins";
import { binsFor } from "./search/numeric-index";
import { Splitter, type SplitOptions } from "./splitter";
import type { Steps } from "./steps";
import { copyRows, type TrainingSet } from "./training-set";

export interface SiteOptions extends SplitOptions {
  crew?: Crew;
  /** Overrides the sizes at which methods change. The tree is the same at any values. */
  tuning?: { smallNodeRows?: number; cachedCells?: number; leastBranchRows?: number; leastSharedCells?: number };
}

/** About what a processor's caches hold. */
const CACHED_CELLS = 1_500_000;
const LEAST_BRANCH_ROWS = 1500;
/** A node with at most one row in this many reads a new cache line, and soon a new page, for every cell. */
const SPARSE = 20;

/** Some rows' data, and the tools that split them. A node is a range of the partitioner's rows. */
export class Site {
  readonly partitioner: Partitioner;
  readonly splitter: Splitter;
  /** The columns that conditions are applied to. */
  readonly columns: Column[];

  /** @param origin Where this site's rows start among the whole tree's. */
  constructor(
    private readonly set: TrainingSet,
    private readonly options: SiteOptions,
    private readonly lineup: Lineup,
    bins: Bins | undefined,
    readonly origin: number = 0,
  ) {
    this.columns = set.exactFeatures ?? set.features;
    this.partitioner = new Partitioner(lineup.rows);
    this.splitter = new Splitter(set, lineup.rows, options, false, lineup);
    this.splitter.index.useBins(bins, lineup, options.tuning?.smallNodeRows);
  }

  static *open(set: TrainingSet, options: SiteOptions, origin?: number): Steps<Site> {
    const bins = yield* binsFor(set, options.crew, options.tuning?.smallNodeRows);
    return new Site(set, options, yield* lineUp(set, bins), bins, origin);
  }

  /**
   * Splits a node's rows, and returns where each child's start, followed by `end`.
   * @param searchesOn False when the children will not be searched, and so need no bins.
   */
  *split(condition: Condition, feature: number, start: number, end: number, searchesOn: boolean): Steps<number[]> {
    const { partitioner, lineup } = this;
    const { index } = this.splitter;
    const column = this.columns[feature];
    const bounds = partitioner.split(condition, column, start, end, index.binsOf(column, end - start));
    partitioner.carry(lineup.targets);
    if (lineup.weights) partitioner.carry(lineup.weights);
    if (!searchesOn || !index.usesBins(end - start)) return bounds;
    for (const pack of lineup.packs) {
      partitioner.carry(pack);
      yield;
    }
    return bounds;
  }

  /** Whether a node's rows are so thinly spread over so much memory that its branch grows faster from a copy. */
  isScattered(rows: number): boolean {
    const { cachedCells = CACHED_CELLS, leastBranchRows = LEAST_BRANCH_ROWS } = this.options.tuning ?? {};
    const all = this.set.rows.length;
    return rows >= leastBranchRows && rows * SPARSE <= all && all * this.columns.length > cachedCells;
  }

  *branch(start: number, end: number): Steps<Site> {
    const { set } = this;
    const copy = yield* copyRows(set, set.features, this.partitioner.rows.subarray(start, end));
    const { whole = set, valuesAreThresholds } = set;
    return yield* Site.open({ ...copy, whole, valuesAreThresholds }, this.options, this.origin + start);
  }
}
