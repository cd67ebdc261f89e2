import type { Condition } from "../../model/condition";
import type { TreeNode } from "../../model/tree";
import { runNow } from "../../runtime/steps";
import type { Criterion } from "../criteria/criterion";
import { conditionOf } from "../cut-condition";
import { describeNode } from "../grow/describe-node";
import { gatherTargets, refillPacks, refillTargets } from "../partition/node-ordered-data";
import { newPack } from "../partition/pack";
import { Cut } from "../search/best-split-tracker";
import type { Bins } from "../search/binned/bins";
import { tallyLengthOf } from "../search/node-sample";
import type { SearchCache } from "../search/numeric-index";
import { Splitter, type ChosenSplit, type SearchData, type SplitOptions } from "../search/splitter";
import type { TrainingSet } from "../training-set";

/** What searching a column costs whatever its rows, in rows. */
const COLUMN_OVERHEAD = 40;
/** Sorting a row costs as much as this many rows of a histogram. */
const SORTING_COST = 6;

/** Runs the splitter on any rows, in any order of asking. The grower cannot, since it never undoes a split. */
export class RowSearcher {
  /** Roughly the cells read so far. It stands in for time, and is the same on every machine. */
  work = 0;
  private readonly data: Required<SearchData>;
  private readonly splitters = new Map<string, Splitter>();
  private readonly numberColumns: number;
  /** The rows in `data`, the splitters that hold them, and what a search of them has left for the next. */
  private loaded?: { rows: Int32Array; heldBy: Splitter[]; hasCodes: boolean; cache: SearchCache };

  constructor(
    private readonly set: TrainingSet,
    private readonly options: SplitOptions,
    bins: Bins | undefined,
  ) {
    const nodeData = { ...gatherTargets(set), packs: bins?.packs.map(() => newPack(set.rows.length)) ?? [] };
    this.numberColumns = set.features.filter(({ type }) => type !== "category").length;
    // No node inherits sorted lists here, so histograms pay in smaller nodes than they do for the grower.
    const smallNodeRows = bins ? (bins.binCount * tallyLengthOf(set)) / this.numberColumns / 4 : Infinity;
    this.data = { nodeData, bins, smallNodeRows };
  }

  describe(rows: Int32Array): TreeNode {
    return describeNode(this.load(rows).sample);
  }

  /** The split that the grower would make. */
  best(rows: Int32Array, criterion: Criterion): Condition | undefined {
    return this.choose(this.load(rows, criterion))?.condition;
  }

  /** Each column's best split, the highest gain first. */
  bestOfEach(rows: Int32Array, criterion: Criterion): Condition[] {
    const splitter = this.load(rows, criterion, true);
    this.choose(splitter);
    const cuts = splitter.search.tracker.entries.toSorted((a, b) => b.score - a.score || a.feature - b.feature);
    this.work += rows.length * cuts.length;
    return cuts.map((cut) => conditionOf(cut, splitter.sample));
  }

  /** The cut of a numeric column just above a value, with its threshold placed as the search would place it. */
  cutAbove(rows: Int32Array, feature: number, value: number, missingLeft: boolean | undefined): Condition {
    const cut = Object.assign(new Cut(feature), { low: value, between: "bins", missingLeft });
    return conditionOf(cut, this.load(rows).sample);
  }

  private load(rows: Int32Array, criterion = this.options.criterion, everyColumn = false): Splitter {
    const { set, options, data, splitters } = this;
    if (rows !== this.loaded?.rows) {
      this.loaded = { rows, heldBy: [], hasCodes: false, cache: undefined };
      refillTargets(data.nodeData, set, rows);
    }
    const key = everyColumn ? `every ${criterion.name}` : criterion.name;
    if (!splitters.has(key))
      splitters.set(key, new Splitter(set, data.nodeData.rows, { ...options, criterion }, everyColumn, data));
    const splitter = splitters.get(key)!;
    if (!this.loaded.heldBy.includes(splitter)) {
      this.loaded.heldBy.push(splitter);
      splitter.sample.load(0, rows.length);
      this.work += 3 * rows.length + COLUMN_OVERHEAD;
    }
    return splitter;
  }

  private choose(splitter: Splitter): ChosenSplit | undefined {
    const { nodeData, bins, smallNodeRows } = this.data;
    const loaded = this.loaded!;
    const { length } = loaded.rows;
    if (bins && !loaded.hasCodes) refillPacks(nodeData, bins, loaded.rows);
    loaded.hasCodes = true;
    const sorting = this.numberColumns * Math.min(length, smallNodeRows) * (SORTING_COST - 1);
    this.work += this.set.features.length * (length + COLUMN_OVERHEAD) + sorting;
    const choice = runNow(splitter.choose(loaded.cache, 0));
    if (typeof choice === "string") return undefined;
    loaded.cache = choice.cache;
    return choice;
  }
}
