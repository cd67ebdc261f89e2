import type { Cells, ThreadPool } from "../../runtime/thread-pool";
import type { Column } from "../../table/table";
import { SwapPartitioner } from "../partition/swap-partitioner";
import { gatherNodeData, type NodeOrderedData } from "../partition/node-ordered-data";
import type { Pack } from "../partition/pack";
import { Partitioner } from "../partition/partitioner";
import { binsFor, isLists, type SearchCache } from "../search/numeric-index";
import { markCut, splitLists, type SortedLists } from "../search/sorted/sorted-lists";
import { Splitter, type ChosenSplit, type SearchData, type SplitOptions } from "../search/splitter";
import { isTimeToPause, type Steps } from "../../runtime/steps";
import type { TrainingSet } from "../training-set";

/** These change only how fast a tree grows. */
export interface SpeedOptions {
  pool?: ThreadPool;
  /** Overrides the sizes at which methods change. */
  tuning?: { smallNodeRows?: number; cachedCells?: number; leastSharedCells?: number };
}

/** @param sharedWith The pool whose threads must be able to see the result, if any. */
export function* prepareSearchData(
  set: TrainingSet,
  { pool, tuning }: SpeedOptions,
  sharedWith?: ThreadPool,
): Steps<SearchData> {
  const { smallNodeRows, cachedCells } = tuning ?? {};
  const bins = yield* binsFor(set, pool, smallNodeRows);
  const nodeData = yield* gatherNodeData(set, bins, sharedWith, cachedCells);
  // `nodeData` has its own copy of the codes, so the table's need not cross threads.
  return { nodeData, bins: bins && { ...bins, packs: [] }, smallNodeRows };
}

/** Some rows' data, and the tools that split them. A node is a range of the partitioner's rows. */
export class GrowContext {
  readonly partitioner: Partitioner;
  readonly splitter: Splitter;
  /** The columns that conditions are applied to. */
  readonly columns: Column[];
  private readonly swapper: SwapPartitioner;
  private readonly nodeData: NodeOrderedData;
  private readonly levelPacks: Pack[];
  private readonly allPacks: Pack[];

  constructor(set: TrainingSet, options: SplitOptions, searchData: SearchData) {
    const { rows, packs, levelPacks = [] } = (this.nodeData = searchData.nodeData);
    this.columns = set.exactFeatures ?? set.features;
    this.partitioner = new Partitioner(rows);
    this.swapper = new SwapPartitioner(rows.length);
    this.splitter = new Splitter(set, rows, options, false, searchData);
    this.levelPacks = levelPacks;
    this.allPacks = [...packs, ...levelPacks];
  }

  /** Splits a node's rows and targets, and returns where each child's start, followed by `end`. */
  split(choice: ChosenSplit, start: number, end: number): number[] {
    const { nodeData } = this;
    const bounds = this.mark(choice, start, end);
    if (bounds.length === 3) this.swapper.plan(this.partitioner.children, bounds);
    this.reorder(nodeData.rows, bounds);
    this.reorder(nodeData.targets, bounds);
    if (nodeData.weights) this.reorder(nodeData.weights, bounds);
    return bounds;
  }

  /** After a split, readies the children to be searched. Returns what each inherits. */
  *splitCache(cache: SearchCache, bounds: number[]): Steps<SearchCache[]> {
    const { index } = this.splitter;
    const rows = bounds[bounds.length - 1] - bounds[0];
    const isLarge = index.usesBins(rows);
    for (const [pass, pack] of (isLarge ? this.allPacks : this.levelPacks).entries()) {
      this.reorder(pack.cells, bounds);
      if (isTimeToPause(rows, pass, 64)) yield;
    }
    if (bounds.length === 3 && isLists(cache))
      return splitLists(cache, this.swapper, bounds, this.partitioner.children);
    if (bounds.length === 3 && cache instanceof Int32Array) return yield* index.splitCounts(cache, bounds);
    return bounds.slice(1).map(() => (isLarge ? undefined : "stale"));
  }

  /** `splitCache` without generators, for a small node's two-way split. See `Grower.splitAtOnce`. */
  splitCacheAtOnce(lists: SortedLists, bounds: number[]): SortedLists[] {
    for (const pack of this.levelPacks) this.swapper.reorder(pack.cells);
    return splitLists(lists, this.swapper, bounds, this.partitioner.children);
  }

  private mark({ condition, feature, cache, lastEntry }: ChosenSplit, start: number, end: number): number[] {
    const { partitioner, splitter } = this;
    if (lastEntry !== undefined) {
      const cut = { feature, last: lastEntry, missing: condition.missing };
      return [start, end - markCut(cache as SortedLists, end - start, cut, partitioner.children), end];
    }
    // With max-bins, the bins describe the rounded columns, not the exact ones that are split here.
    const binned = splitter.sample.set.exactFeatures ? undefined : splitter.index.binsOf(feature, end - start);
    return partitioner.mark(condition, this.columns[feature], start, end, binned);
  }

  private reorder(cells: Cells, bounds: number[]): void {
    if (bounds.length === 3) this.swapper.reorder(cells);
    else this.partitioner.reorder(cells, bounds);
  }
}
