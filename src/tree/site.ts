import type { Column } from "../table/table";
import { Partitioner } from "./partitioner";
import { Splitter, type SplitOptions } from "./splitter";
import type { Steps } from "./steps";
import { copyRows, type TrainingSet } from "./training-set";

export interface SiteOptions extends SplitOptions {
  /** Overrides the sizes below, and the one in `NumericIndex.prepare`. The tree is the same at any values. */
  tuning?: { smallNodeRows?: number; cachedCells?: number; leastBranchRows?: number };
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
  private constructor(
    private readonly set: TrainingSet,
    private readonly options: SiteOptions,
    readonly origin: number,
  ) {
    this.columns = set.exactFeatures ?? set.features;
    this.partitioner = new Partitioner(set.rows.slice());
    this.splitter = new Splitter(set, this.partitioner.rows, options);
  }

  static *open(set: TrainingSet, options: SiteOptions, origin: number = 0): Steps<Site> {
    const site = new Site(set, options, origin);
    yield* site.splitter.index.prepare(options.tuning?.smallNodeRows);
    return site;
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
