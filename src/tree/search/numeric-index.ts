import type { ThreadPool } from "../../runtime/thread-pool";
import type { Column } from "../../table/table";
import type { Binned } from "../partition/partitioner";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../training-set";
import { binFeatures, likelyBinCount, type Bins, type NumericFeature } from "./binned/bins";
import { MOST_LISTED_ROWS } from "./sorted/entries";
import { countClasses, Histogram, subtractCounts, type ClassCounts } from "./binned/histograms";
import { ListSorter } from "./sorted/list-sorter";
import { tallyLengthOf, type NodeSample } from "./node-sample";
import { newLists, type SortedLists } from "./sorted/sorted-lists";

/** Below this, what a histogram costs for each column outweighs what it saves for each row. */
const LEAST_BINNED_ROWS = 300;

/**
 * What a node's search reuses from its parent's, to spare it a sort or a pass over its rows. It can cross threads. Bin
 * codes are reordered only in large nodes, so `stale` warns a small node's children not to read them.
 */
export type SearchCache = SortedLists | ClassCounts | "stale" | undefined;

export function isLists(inherited: SearchCache): inherited is SortedLists {
  return typeof inherited === "object" && !(inherited instanceof Int32Array);
}

/** By their first column. Folds, resamples and refits of the same columns reuse their bins. */
const knownBins = new WeakMap<Column, { numeric: NumericFeature[]; bins: Bins }>();

export function numericFeatures({ features }: TrainingSet): NumericFeature[] {
  return features.flatMap((column, feature) => (column.type === "category" ? [] : { feature, column }));
}

/**
 * Bins for a set that is large enough to gain from them.
 * @param smallNodeRows Overrides the size at which nodes change method. The tree is the same at any value.
 */
export function* binsFor(set: TrainingSet, pool?: ThreadPool, smallNodeRows?: number): Steps<Bins | undefined> {
  const numeric = numericFeatures(set);
  if (numeric.length === 0) return undefined;
  // Binning costs about one sort, which takes a few levels of histograms to win back.
  const leastRows = smallNodeRows ?? 4 * likelyBinCount(numeric) * tallyLengthOf(set);
  if (set.rows.length <= Math.min(leastRows, MOST_LISTED_ROWS)) return undefined;
  const known = knownBins.get(numeric[0].column);
  const isSame = ({ feature, column }: NumericFeature, index: number): boolean =>
    feature === numeric[index].feature && column === numeric[index].column;
  if (known?.numeric.length === numeric.length && known.numeric.every(isSame)) return known.bins;
  const bins = yield* binFeatures(numeric, pool);
  knownBins.set(numeric[0].column, { numeric, bins });
  return bins;
}

/** Chooses how each node's numeric columns are searched: by histogram while it is large, then by sorted lists. */
export class NumericIndex {
  /** A node with this many rows gets lists that other threads can see. */
  leastSharedRows = Infinity;
  private readonly numeric: NumericFeature[];
  private readonly features: number[];
  private readonly sorter: ListSorter;
  private readonly histogram: Histogram | undefined;
  private readonly smallNodeRows: number = Infinity;

  /** With `bins`, the sample's `nodeData` must carry their codes. */
  constructor(
    private readonly sample: NodeSample,
    bins?: Bins,
    smallNodeRows?: number,
  ) {
    this.numeric = numericFeatures(sample.set);
    this.features = this.numeric.map(({ feature }) => feature);
    this.sorter = new ListSorter(sample);
    if (!bins) return;
    this.histogram = new Histogram(bins, sample);
    // A histogram pays once a column has more rows than its tally lines have entries.
    const entries = (bins.binCount * sample.total.length) / this.numeric.length;
    this.smallNodeRows = Math.min(MOST_LISTED_ROWS, smallNodeRows ?? Math.max(LEAST_BINNED_ROWS, entries));
  }

  /** For the node that the sample holds: what to search, and what its children can inherit from. */
  *open(inherited: SearchCache): Steps<{ numeric: SortedLists | Histogram; cache: SearchCache }> {
    const { sample, histogram } = this;
    if (!histogram || !this.usesBins(sample.count)) {
      const lists = isLists(inherited)
        ? inherited
        : yield* this.sort(inherited === "stale" ? undefined : histogram?.bins);
      return { numeric: lists, cache: lists };
    }
    if (!sample.counted) {
      yield* histogram.sum();
      return { numeric: histogram, cache: undefined };
    }
    histogram.counts = (inherited as ClassCounts) ?? (yield* this.count(sample.start, sample.start + sample.count));
    return { numeric: histogram, cache: histogram.counts };
  }

  /** Divides a node's counts between its two children. */
  *splitCounts(counts: ClassCounts, [start, middle, end]: number[]): Steps<SearchCache[]> {
    if (!this.usesBins(Math.max(middle - start, end - middle))) return [];
    const leftIsSmaller = middle - start < end - middle;
    const smaller = yield* leftIsSmaller ? this.count(start, middle) : this.count(middle, end);
    subtractCounts(counts, smaller);
    return leftIsSmaller ? [smaller, counts] : [counts, smaller];
  }

  /** A column's bins, if the node is large enough to gain from them. */
  binsOf(feature: number, rows: number): Binned | undefined {
    const bins = this.usesBins(rows) ? this.histogram!.bins : undefined;
    const binned = bins?.features.find((other) => other.feature === feature);
    return binned && { bins: bins!, binned, codes: this.sample.nodeData!.packs[binned.pack].codes };
  }

  usesBins(rows: number): boolean {
    return rows > this.smallNodeRows;
  }

  private *sort(bins: Bins | undefined): Steps<SortedLists> {
    const { numeric, features, sorter } = this;
    const { count } = this.sample;
    const lists = newLists(features, count, count >= this.leastSharedRows);
    const { entries } = lists;
    for (let list = 0; list < numeric.length; list++) {
      const { values } = numeric[list].column;
      if (bins) sorter.sortBinned(values, bins, bins.features[list], entries, list * count);
      else sorter.sortPlain(values, entries, list * count);
      if (list % 32 === 31) yield;
    }
    return lists;
  }

  private count(start: number, end: number): Steps<ClassCounts> {
    const { nodeData, set } = this.sample;
    return countClasses(this.histogram!.bins, nodeData!, start, end, classCountOf(set.outcome));
  }
}
