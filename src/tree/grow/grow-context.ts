import type { Cells, ThreadPool } from "../../runtime/thread-pool";
import type { Column } from "../../table/table";
import { Exchange } from "../partition/swap-partitioner";
import type { GrowOptions } from "./grower";
import { lineUp, type Lineup } from "../partition/node-ordered-data";
import type { Pack } from "../partition/pack";
import { Partitioner } from "../partition/partitioner";
import { binsFor, isLists, type Inheritance } from "../search/numeric-index";
import { markCut, splitLists, type SortedLists } from "../search/sorted-lists";
import { Splitter, type Choice, type Layout, type SplitOptions } from "../search/splitter";
import { isTimeToPause, type Steps } from "../../runtime/steps";
import type { TrainingSet } from "../training-set";

/** @param viewers The pool whose threads must be able to see the layout, if any. */
export function* layOut(
  set: TrainingSet,
  { pool, tuning }: Pick<GrowOptions, "pool" | "tuning">,
  viewers?: ThreadPool,
): Steps<Layout> {
  const { smallNodeRows, cachedCells } = tuning ?? {};
  const bins = yield* binsFor(set, pool, smallNodeRows);
  const lineup = yield* lineUp(set, bins, viewers, cachedCells);
  // The lineup's packs take the place of the table's.
  return { lineup, bins: bins && { ...bins, packs: [] }, smallNodeRows };
}

/** Some rows' data, and the tools that split them. A node is a range of the partitioner's rows. */
export class Site {
  readonly partitioner: Partitioner;
  readonly splitter: Splitter;
  /** The columns that conditions are applied to. */
  readonly columns: Column[];
  private readonly exchange: Exchange;
  private readonly lineup: Lineup;
  private readonly levelPacks: Pack[];
  private readonly allPacks: Pack[];

  constructor(set: TrainingSet, options: SplitOptions, layout: Layout) {
    const { rows, packs, levelPacks = [] } = (this.lineup = layout.lineup);
    this.columns = set.exactFeatures ?? set.features;
    this.partitioner = new Partitioner(rows);
    this.exchange = new Exchange(rows.length);
    this.splitter = new Splitter(set, rows, options, false, layout);
    this.levelPacks = levelPacks;
    this.allPacks = [...packs, ...levelPacks];
  }

  /** Splits a node's rows and targets, and returns where each child's start, followed by `end`. */
  split(choice: Choice, start: number, end: number): number[] {
    const { lineup } = this;
    const bounds = this.mark(choice, start, end);
    if (bounds.length === 3) this.exchange.plan(this.partitioner.children, bounds);
    this.carry(lineup.rows, bounds);
    this.carry(lineup.targets, bounds);
    if (lineup.weights) this.carry(lineup.weights, bounds);
    return bounds;
  }

  /** After a split, readies the children to be searched. Returns what each inherits. */
  *bequeath(estate: Inheritance, bounds: number[]): Steps<Inheritance[]> {
    const { index } = this.splitter;
    const rows = bounds[bounds.length - 1] - bounds[0];
    const isLarge = index.usesBins(rows);
    for (const [pass, pack] of (isLarge ? this.allPacks : this.levelPacks).entries()) {
      this.carry(pack.cells, bounds);
      if (isTimeToPause(rows, pass, 64)) yield;
    }
    if (bounds.length === 3 && isLists(estate))
      return splitLists(estate, this.exchange, bounds, this.partitioner.children);
    if (bounds.length === 3 && estate instanceof Int32Array) return yield* index.splitCounts(estate, bounds);
    return bounds.slice(1).map(() => (isLarge ? undefined : "stale"));
  }

  /** `bequeath` for a small node's two-way split. */
  bequeathAtOnce(lists: SortedLists, bounds: number[]): SortedLists[] {
    for (const pack of this.levelPacks) this.exchange.carry(pack.cells);
    return splitLists(lists, this.exchange, bounds, this.partitioner.children);
  }

  private mark({ condition, feature, estate, lastEntry }: Choice, start: number, end: number): number[] {
    const { partitioner, splitter } = this;
    if (lastEntry !== undefined) {
      const cut = { feature, last: lastEntry, missing: condition.missing };
      return [start, end - markCut(estate as SortedLists, end - start, cut, partitioner.children), end];
    }
    // Bins are of the columns that are searched.
    const binned = splitter.sample.set.exactFeatures ? undefined : splitter.index.binsOf(feature, end - start);
    return partitioner.mark(condition, this.columns[feature], start, end, binned);
  }

  private carry(cells: Cells, bounds: number[]): void {
    if (bounds.length === 3) this.exchange.carry(cells);
    else this.partitioner.carry(cells, bounds);
  }
}
