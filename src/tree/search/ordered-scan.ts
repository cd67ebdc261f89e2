import type { Contest } from "./contest";
import type { CutScorer } from "./cut-scorer";
import type { RowTargets } from "./node-sample";

/** Offers the cuts between rows that are already in the order of a numeric column. */
export class OrderedScan {
  private scores = new Float64Array(0);

  constructor(
    readonly cuts: CutScorer,
    readonly contest: Contest,
  ) {}

  /**
   * `order[from..to)` holds positions in the node. `left` tallies the rows that go left whichever cut is taken.
   * @param copied For rows copied out of the node: `order` then holds places in this, and `values` lie as `order` does.
   */
  offerCuts(
    feature: number,
    values: Float64Array,
    copied: RowTargets | undefined,
    order: Int32Array,
    from: number,
    to: number,
    left: Float64Array,
    missingLeft: boolean | undefined,
  ): void {
    const { contest } = this;
    if (this.scores.length < to - from) this.scores = new Float64Array(2 * (to - from));
    const { scores } = this;
    let bar = contest.bar(feature);
    const targets = copied ?? this.cuts.sample;
    if (!this.cuts.sweep(targets, order, from, to - 1, left, scores, bar)) return;

    const { rows, start, count, weighted, slotCount } = this.cuts.sample;
    const { tolerance, minLeaf } = contest;
    const leftRows = left[slotCount + 1] | 0;
    const first = from + Math.max(0, minLeaf - leftRows - 1);
    const last = Math.min(to - 1, from + count - minLeaf - leftRows);
    let best = -1;
    let low = 0;
    let high = 0;
    let bestScore = -Infinity;
    let tied = false;
    for (let i = first; i < last; i++) {
      const score = scores[i - from];
      if (score < bar) continue;
      const value = values[copied ? i : rows[start + order[i]]];
      const next = values[copied ? i + 1 : rows[start + order[i + 1]]];
      if (value === next) continue;
      tied = score <= bestScore + tolerance;
      if (tied) continue;
      best = i;
      low = value;
      high = next;
      bestScore = score;
      bar = score - tolerance;
    }
    if (best < 0) return;

    let leftWeight = left[slotCount];
    if (weighted) for (let i = from; i <= best; i++) leftWeight += targets.weights[order[i]];
    else leftWeight += best + 1 - from;
    const cut = contest.offerThreshold(feature, bestScore, leftWeight, low, high, missingLeft);
    if (cut && tied) cut.tied = true;
  }

  offerMissingOrNot(feature: number, missing: Float64Array): void {
    const { slotCount } = this.cuts.sample;
    if (!this.contest.allows(missing[slotCount + 1])) return;
    this.contest.offerThreshold(feature, this.cuts.ofCut(missing), missing[slotCount], Infinity, Infinity, true);
  }
}
