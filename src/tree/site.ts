import type { Condition } from "../model/condition";
import type { Crew } from "../model/crew";
import type { Column } from "../table/table";
import type { GrowOptions } from "./grower";
import { lineUp, type Lineup } from "./lineup";
import type { Pack } from "./pack";
import { Partitioner } from "./partitioner";
import { binsFor, isLists, type Inheritance } from "./search/numeric-index";
import { splitLists, type SortedLists } from "./search/sorted-lists";
import { Splitter, type Layout, type SplitOptions } from "./splitter";
import type { Steps } from "./steps";
import type { TrainingSet } from "./training-set";

/** @param viewers The crew whose threads must be able to see the layout, if any. */
export function* layOut(
  set: TrainingSet,
  { crew, tuning }: Pick<GrowOptions, "crew" | "tuning">,
  viewers?: Crew,
): Steps<Layout> {
  const { smallNodeRows, cachedCells } = tuning ?? {};
  const bins = yield* binsFor(set, crew, smallNodeRows);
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
  private readonly lineup: Lineup;
  private readonly levelPacks: Pack[];
  private readonly allPacks: Pack[];

  constructor(set: TrainingSet, options: SplitOptions, layout: Layout) {
    const { rows, packs, levelPacks = [] } = (this.lineup = layout.lineup);
    this.columns = set.exactFeatures ?? set.features;
    this.partitioner = new Partitioner(rows);
    this.splitter = new Splitter(set, rows, options, false, layout);
    this.levelPacks = levelPacks;
    this.allPacks = [...packs, ...levelPacks];
  }

  /** Splits a node's rows and targets, and returns where each child's start, followed by `end`. */
  split(condition: Condition, feature: number, start: number, end: number): number[] {
    const { partitioner, lineup } = this;
    const { set } = this.splitter.sample;
    // Bins are of the columns that are searched.
    const binned = set.exactFeatures ? undefined : this.splitter.index.binsOf(feature, end - start);
    const bounds = partitioner.split(condition, this.columns[feature], start, end, binned);
    partitioner.carry(lineup.targets);
    if (lineup.weights) partitioner.carry(lineup.weights);
    return bounds;
  }

  /** After a split, readies the children to be searched. Returns what each inherits. */
  *bequeath(estate: Inheritance, bounds: number[]): Steps<Inheritance[]> {
    const { index } = this.splitter;
    const rows = bounds[bounds.length - 1] - bounds[0];
    const isLarge = index.usesBins(rows);
    for (const pack of isLarge ? this.allPacks : this.levelPacks) {
      this.partitioner.carry(pack.cells);
      if (rows > 20_000) yield;
    }
    if (bounds.length === 3 && isLists(estate)) return splitLists(estate, this.partitioner.children, bounds);
    if (bounds.length === 3 && estate instanceof Int32Array) return yield* index.splitCounts(estate, bounds);
    return bounds.slice(1).map(() => (isLarge ? undefined : "stale"));
  }

  /** `bequeath` for a small node's two-way split. */
  bequeathAtOnce(lists: SortedLists, bounds: number[]): SortedLists[] {
    for (const pack of this.levelPacks) this.partitioner.carry(pack.cells);
    return splitLists(lists, this.partitioner.children, bounds);
  }
}
