import type { CategoryColumn, Column } from "../../table/table";
import type { Steps } from "../steps";
import { BinnedSearch } from "./binned-search";
import { CategorySearch } from "./category-search";
import type { Contest } from "./contest";
import type { CutScorer } from "./cut-scorer";
import type { Histogram } from "./histograms";
import { OrderedScan } from "./ordered-scan";
import { SortedLists } from "./sorted-lists";
import { Sorter } from "./sorter";

/** Enters every allowed column's cuts of one node in a contest, under one way of scoring. */
export class NodeSearch {
  readonly categories: CategorySearch;
  private readonly scan: OrderedScan;
  private readonly binned: BinnedSearch;
  private readonly workLines: Float64Array[];
  private readonly categoryFeatures: { feature: number; column: CategoryColumn }[];

  constructor(
    features: Column[],
    readonly cuts: CutScorer,
    readonly contest: Contest,
    private readonly multiway: boolean,
  ) {
    const sorter = new Sorter();
    this.scan = new OrderedScan(cuts, contest);
    this.binned = new BinnedSearch(this.scan, sorter);
    this.categories = new CategorySearch(cuts, contest, sorter);
    this.workLines = [0, 1].map(() => new Float64Array(cuts.sample.total.length));
    this.categoryFeatures = features.flatMap((column, feature) =>
      column.type === "category" ? { feature, column } : [],
    );
  }

  *run(numeric: SortedLists | Histogram, allowed: Uint8Array): Steps<void> {
    this.cuts.begin();
    this.contest.begin(this.cuts);
    const large = this.cuts.sample.count > 50_000;
    for (const { feature, column } of this.categoryFeatures) {
      if (allowed[feature]) this.categories.search(feature, column, this.multiway);
      if (large) yield;
    }
    if (numeric instanceof SortedLists) numeric.search(this.scan, allowed, this.workLines);
    else yield* this.binned.search(numeric, allowed);
  }
}
