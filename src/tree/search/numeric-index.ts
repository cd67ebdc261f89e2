import type { Crew } from "../../model/crew";
import type { Column } from "../../table/table";
import type { Lineup } from "../lineup";
import type { Binned } from "../partitioner";
import type { Steps } from "../steps";
import { classCountOf, type TrainingSet } from "../training-set";
import { binFeatures, likelyBinCount, type Bins } from "./bins";
import { ClassCounts, sumLines, type Histogram } from "./histograms";
import { tallyLengthOf, type NodeSample } from "./node-sample";
import { SortedLists, type ListsBequest, type NumericFeature } from "./sorted-lists";
import { Sorter } from "./sorter";

/** What a node inherits from its parent, to spare it a sort or a pass over its rows. */
export type Inheritance = SortedLists | ClassCounts | undefined;

/** An inheritance as data that can cross threads. */
export type Bequest = ListsBequest | Int32Array | undefined;

/** By their first column. Folds, resamples and refits of the same columns share their bins. */
const knownBins = new WeakMap<Column, Bins>();

function numericFeatures({ features }: TrainingSet): NumericFeature[] {
  return features.flatMap((column, feature) => (column.type === "category" ? [] : { feature, column }));
}

/**
 * Bins for a set that is large enough to gain from them.
 * @param smallNodeRows Overrides the size at which nodes change method. The tree is the same at any value.
 */
export function* binsFor(set: TrainingSet, crew?: Crew, smallNodeRows?: number): Steps<Bins | undefined> {
  const numeric = numericFeatures(set);
  if (numeric.length === 0) return undefined;
  // Binning costs about one sort, which takes a few levels of histograms to win back.
  if (set.rows.length <= (smallNodeRows ?? 4 * likelyBinCount(numeric) * tallyLengthOf(set))) return undefined;
  const known = knownBins.get(numeric[0].column);
  const isSame = ({ feature, column }: NumericFeature, index: number): boolean =>
    feature === numeric[index].feature && column === numeric[index].column;
  const bins =
    known?.features.length === numeric.length && known.features.every(isSame)
      ? known
      : yield* binFeatures(numeric, crew);
  knownBins.set(numeric[0].column, bins);
  return bins;
}

/** Chooses how each node's numeric columns are searched: by histogram while it is large, then by sorted lists. */
export class NumericIndex {
  private readonly numeric: NumericFeature[];
  private readonly sorter = new Sorter();
  private bins?: Bins;
  private lineup?: Lineup;
  private lines = new Float64Array(0);
  private smallNodeRows = Infinity;

  constructor(private readonly sample: NodeSample) {
    this.numeric = numericFeatures(sample.set);
  }

  useBins(bins: Bins | undefined, lineup: Lineup, smallNodeRows?: number): void {
    if (!bins) return;
    this.bins = bins;
    this.lineup = lineup;
    this.lines = new Float64Array((bins.binCount + 1) * this.sample.total.length);
    // A histogram pays once a column has more rows than its tally lines have entries.
    this.smallNodeRows = smallNodeRows ?? this.lines.length / this.numeric.length;
  }

  /** For the node that the sample holds: what to search, and what its children can inherit from. */
  *open(inherited: Inheritance): Steps<{ numeric: SortedLists | Histogram; estate: Inheritance }> {
    const { sample, bins, lines } = this;
    if (!bins || !this.usesBins(sample.count)) {
      const lists =
        inherited instanceof SortedLists ? inherited : yield* SortedLists.of(sample, this.numeric, this.sorter);
      return { numeric: lists, estate: lists };
    }
    const histogram = { bins, packs: this.lineup!.packs, lines };
    if (!sample.byClass || sample.weighted) {
      yield* sumLines(histogram, sample);
      return { numeric: histogram, estate: undefined };
    }
    const counts =
      inherited instanceof ClassCounts ? inherited : yield* this.count(sample.start, sample.start + sample.count);
    counts.toLines(bins, sample, lines);
    return { numeric: histogram, estate: counts };
  }

  /** Divides a split node's estate among its children, whose rows lie between consecutive `bounds`. */
  *bequeath(estate: Inheritance, bounds: number[], children: Int32Array): Steps<Inheritance[]> {
    if (!estate || bounds.length !== 3) return [];
    const [start, middle, end] = bounds;
    if (estate instanceof SortedLists) return estate.split(children, middle - start);
    if (!this.usesBins(Math.max(middle - start, end - middle))) return [];
    const leftIsSmaller = middle - start < end - middle;
    const smaller = yield* leftIsSmaller ? this.count(start, middle) : this.count(middle, end);
    estate.subtract(smaller);
    return leftIsSmaller ? [smaller, estate] : [estate, smaller];
  }

  accept(bequest: Bequest): Inheritance {
    if (bequest instanceof Int32Array) return new ClassCounts(bequest, classCountOf(this.sample.set.outcome));
    return bequest && SortedLists.from(bequest, this.sample.set.features);
  }

  /** A column's bins, if the node's rows still carry them. */
  binsOf(column: Column, rows: number): Binned | undefined {
    const binned = this.usesBins(rows) ? this.bins!.features.find((other) => other.column === column) : undefined;
    return binned && { ...binned, words: this.lineup!.packs[binned.pack] };
  }

  usesBins(rows: number): boolean {
    return rows > this.smallNodeRows;
  }

  private count(start: number, end: number): Steps<ClassCounts> {
    return ClassCounts.of(this.bins!, this.lineup!, start, end, classCountOf(this.sample.set.outcome));
  }
}
