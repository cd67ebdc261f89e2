import type { Column } from "../../table/table";
import type { Steps } from "../steps";
import { classCountOf } from "../training-set";
import { binFeatures, likelyBinCount, type Bins } from "./bins";
import { ClassCounts, sumLines } from "./histograms";
import type { NodeSample } from "./node-sample";
import type { Histogram } from "./node-search";
import { SortedLists, type NumericFeature } from "./sorted-lists";
import { Sorter } from "./sorter";

/** What a node inherits from its parent, to spare it a sort or a pass over its rows. */
export type Inheritance = SortedLists | ClassCounts | undefined;

/** Folds and resamples of one training set share its features, and so their bins. */
const binsOfFeatures = new WeakMap<Column[], Bins>();

/** Chooses how each node's numeric columns are searched: by histogram while it is large, then by sorted lists. */
export class NumericIndex {
  private readonly numeric: NumericFeature[];
  private readonly sorter = new Sorter();
  private bins?: Bins;
  private lines = new Float64Array(0);
  private smallNodeRows = Infinity;

  constructor(private readonly sample: NodeSample) {
    this.numeric = sample.set.features.flatMap((column, feature) =>
      column.type === "category" ? [] : { feature, column },
    );
  }

  /** @param smallNodeRows Overrides the size at which nodes change method. The tree is the same at any value. */
  *prepare(smallNodeRows?: number): Steps<void> {
    const { set, total } = this.sample;
    // Binning costs about one sort, which takes a few levels of histograms to win back.
    if (
      this.numeric.length === 0 ||
      set.rows.length <= (smallNodeRows ?? 4 * likelyBinCount(this.numeric) * total.length)
    )
      return;
    this.bins = binsOfFeatures.get(set.features) ?? (yield* binFeatures(this.numeric));
    binsOfFeatures.set(set.features, this.bins);
    this.lines = new Float64Array((this.bins.binCount + 1) * total.length);
    // A histogram pays once a column has more rows than its tally lines have entries.
    this.smallNodeRows = smallNodeRows ?? this.lines.length / this.numeric.length;
  }

  /** For the node that the sample holds: what to search, and what its children can inherit from. */
  *open(inherited: Inheritance): Steps<{ numeric: SortedLists | Histogram; estate: Inheritance }> {
    const { sample, bins, lines } = this;
    if (!bins || sample.count <= this.smallNodeRows) {
      const lists =
        inherited instanceof SortedLists ? inherited : yield* SortedLists.of(sample, this.numeric, this.sorter);
      return { numeric: lists, estate: lists };
    }
    if (!sample.byClass || sample.weighted) {
      yield* sumLines(bins, sample, lines);
      return { numeric: { bins, lines }, estate: undefined };
    }
    const counts =
      inherited instanceof ClassCounts ? inherited : yield* this.count(sample.start, sample.start + sample.count);
    counts.toLines(bins, sample, lines);
    return { numeric: { bins, lines }, estate: counts };
  }

  /** Divides a split node's estate among its children, whose rows lie between consecutive `bounds`. */
  *bequeath(estate: Inheritance, bounds: number[], moved: Int32Array): Steps<Inheritance[]> {
    if (!estate || bounds.length !== 3) return [];
    const [start, middle, end] = bounds;
    if (estate instanceof SortedLists) return estate.split(moved, middle - start);
    if (Math.max(middle - start, end - middle) <= this.smallNodeRows) return [];
    const leftIsSmaller = middle - start < end - middle;
    const smaller = yield* leftIsSmaller ? this.count(start, middle) : this.count(middle, end);
    estate.subtract(smaller);
    return leftIsSmaller ? [smaller, estate] : [estate, smaller];
  }

  private count(start: number, end: number): Steps<ClassCounts> {
    const { outcome } = this.sample.set;
    const labels = (outcome as Extract<typeof outcome, { task: "classification" }>).labels;
    return ClassCounts.of(this.bins!, this.sample.rows.subarray(start, end), labels, classCountOf(outcome));
  }
}
