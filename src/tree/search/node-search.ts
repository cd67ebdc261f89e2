import { isTimeToPause, type Steps } from "../../runtime/steps";
import { BinnedSearch } from "./binned/binned-search";
import { CategorySearch } from "./category/category-search";
import type { BestSplitTracker } from "./best-split-tracker";
import type { CutScorer } from "./cut-scorer";
import { Histogram } from "./binned/histograms";
import { OrderedScan } from "./ordered-scan";
import { ListSearch, type SortedLists } from "./sorted/sorted-lists";
import { Sorter } from "./sorter";

/** Scores every allowed column's cuts of one node, and offers them to a tracker. */
export class NodeSearch {
  readonly categories: CategorySearch;
  /** The category columns among those last given, less any found constant: they are so in every node below. */
  varyingCategories: number[];
  readonly allCategories: number[];
  private readonly listed: ListSearch;
  private readonly binned: BinnedSearch;

  constructor(
    readonly cuts: CutScorer,
    readonly tracker: BestSplitTracker,
    private readonly multiway: boolean,
  ) {
    const sorter = new Sorter();
    const scan = new OrderedScan(cuts, tracker);
    this.listed = new ListSearch(scan);
    this.binned = new BinnedSearch(scan, sorter);
    this.categories = new CategorySearch(cuts, tracker, sorter);
    this.allCategories = cuts.sample.set.features.flatMap(({ type }, feature) => (type === "category" ? feature : []));
    this.varyingCategories = this.allCategories;
  }

  *run(numeric: SortedLists | Histogram, allowed: Uint8Array, categories: number[] = this.allCategories): Steps<void> {
    this.begin(categories);
    for (let index = 0; index < categories.length; index++) {
      this.searchCategory(categories, index, allowed);
      if (isTimeToPause(this.cuts.sample.count, index, 64)) yield;
    }
    if (numeric instanceof Histogram) yield* this.binned.search(numeric, allowed);
    else this.listed.search(numeric, allowed);
  }

  /** `run` for a small node, without generators. See `Grower.splitAtOnce`. */
  runAtOnce(lists: SortedLists, allowed: Uint8Array, categories: number[]): void {
    this.begin(categories);
    for (let index = 0; index < categories.length; index++) this.searchCategory(categories, index, allowed);
    this.listed.search(lists, allowed);
  }

  private begin(categories: number[]): void {
    this.cuts.begin();
    this.tracker.begin(this.cuts);
    this.varyingCategories = categories;
  }

  private searchCategory(categories: number[], index: number, allowed: Uint8Array): void {
    const feature = categories[index];
    if (allowed[feature]) this.categories.search(feature, this.multiway);
    const isConstant = allowed[feature] === 1 && this.categories.levels.size < 2;
    // The list is shared with the node's sibling, so it is copied at the first column to drop.
    if (this.varyingCategories !== categories) {
      if (!isConstant) this.varyingCategories.push(feature);
    } else if (isConstant) this.varyingCategories = categories.slice(0, index);
  }
}
