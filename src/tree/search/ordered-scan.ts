import type { BestSplitTracker } from "./best-split-tracker";
import type { CutScorer } from "./cut-scorer";
import { RANK_SHIFT } from "./sorted/entries";
import { Sweep, type OrderedRows } from "./sweep";

/** `values` runs parallel to `order`. Without it, `order` holds the entries of a sorted list, which include ranks. */
export interface ScannedRows extends OrderedRows {
  values: Float64Array | undefined;
}

/** Offers the cuts between rows that are already in the order of a numeric column. */
export class OrderedScan {
  private readonly sweep: Sweep;

  constructor(
    readonly cuts: CutScorer,
    readonly tracker: BestSplitTracker,
  ) {
    this.sweep = new Sweep(cuts);
  }

  /** Scans the rows from `from` up to `to`. `left` tallies the rows that go left whichever cut is taken. */
  offerCuts(
    feature: number,
    rows: ScannedRows,
    from: number,
    to: number,
    left: Float64Array,
    missingLeft: boolean | undefined,
  ): void {
    this.sweep.bar = this.tracker.bar(feature);
    const found = this.sweep.run(rows, from, to - 1, left);
    if (found > 0) this.offerBest(feature, rows, from, found, left, missingLeft);
  }

  offerMissingOrNot(feature: number, missing: Float64Array): void {
    const { tracker, cuts } = this;
    const { slotCount } = cuts.sample;
    if (!tracker.allows(missing[slotCount + 1])) return;
    tracker.offerThreshold(feature, cuts.ofCut(missing), missing[slotCount], Infinity, Infinity, "values", true);
  }

  private offerBest(
    feature: number,
    { order, mask, values }: ScannedRows,
    from: number,
    found: number,
    left: Float64Array,
    missingLeft: boolean | undefined,
  ): void {
    const { tracker } = this;
    const { indexes, scores } = this.sweep;
    const { weighted, weights, slotCount } = this.cuts.sample;
    const { tolerance } = tracker;
    const rowsBefore = (left[slotCount + 1] | 0) + 1 - from;
    let { bar } = this.sweep;
    let best = -1;
    let bestScore = -Infinity;
    let tied = false;
    for (let cut = 0; cut < found; cut++) {
      const score = scores[cut];
      if (score < bar) continue;
      const i = indexes[cut];
      const isBetweenEquals = values ? values[i] === values[i + 1] : (order[i] ^ order[i + 1]) >>> RANK_SHIFT === 0;
      if (isBetweenEquals || !tracker.allows(rowsBefore + i)) continue;
      tied = score <= bestScore + tolerance;
      if (tied) continue;
      best = i;
      bestScore = score;
      bar = score - tolerance;
    }
    if (best < 0) return;

    let leftWeight = left[slotCount];
    if (weighted) for (let i = from; i <= best; i++) leftWeight += weights[order[i] & mask];
    else leftWeight += best + 1 - from;
    const low = values ? values[best] : order[best] >>> 0;
    const high = values ? values[best + 1] : order[best + 1] >>> 0;
    const between = values ? "values" : "entries";
    const cut = tracker.offerThreshold(feature, bestScore, leftWeight, low, high, between, missingLeft);
    if (cut && tied) cut.tied = true;
  }
}
