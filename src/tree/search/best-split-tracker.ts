import { entropyOf } from "../criteria/entropy";
import type { CutScorer } from "./cut-scorer";

export type CutEnds = "values" | "bins" | "entries";

/** One column's best way to split a node. */
export class Cut {
  score = -Infinity;
  /** Whether another cut of the same column is as good. */
  tied = false;
  leftWeight = NaN;

  /** A numeric cut lies between these. Both are Infinity for "missing or not". */
  low = NaN;
  high = NaN;
  /**
   * What `low` and `high` are: the node's own neighbouring values; the ends of bins, whose values in this node may lie
   * further apart; or entries of a sorted list, whose values are read only if the cut wins.
   */
  between: CutEnds = "values";
  /** Undefined when the node has no missing value in this column. */
  missingLeft: boolean | undefined;

  /** A category cut's codes for each child, with `MISSING_CODE` among them if the node has missing values. */
  groups: number[][] | undefined;
  groupWeights: number[] | undefined;

  constructor(readonly feature: number) {}
}

/** Keeps each column's best cut of one node, and holds the rules for ties and for choosing among columns. */
export class BestSplitTracker {
  /** The columns that have a cut, in no order. Unless `everyColumn` is set, only those that could win are exact. */
  entries: Cut[] = [];
  tolerance = NaN;
  private baseline = NaN;
  private nodeWeight = NaN;
  private nodeRows = 0;
  private best = -Infinity;
  private commonBar = -Infinity;
  private readonly cuts: Cut[];

  /**
   * @param everyColumn Find every column's best cut, not just the best of all.
   * @param needsGain Of cuts that gain nothing, any one will do. Where they all tie, that spares a search of each.
   */
  constructor(
    featureCount: number,
    readonly minLeaf: number,
    private readonly everyColumn: boolean,
    private readonly needsGain: boolean = false,
  ) {
    this.cuts = Array.from({ length: featureCount }, (_, feature) => new Cut(feature));
  }

  begin({ baseline, tolerance, sample }: CutScorer): void {
    for (const cut of this.entries) cut.score = -Infinity;
    this.entries = [];
    this.best = this.commonBar = -Infinity;
    this.baseline = baseline;
    this.tolerance = tolerance;
    this.nodeWeight = sample.weight;
    this.nodeRows = sample.count;
  }

  /** The score to beat: a cut of this column that scores less cannot matter. */
  bar(feature: number): number {
    return this.everyColumn ? this.cuts[feature].score - this.tolerance : this.commonBar;
  }

  allows(leftRows: number): boolean {
    return leftRows >= this.minLeaf && this.nodeRows - leftRows >= this.minLeaf;
  }

  /** Numeric cuts may come in any order. Of tied ones the lowest stays, then the one with missing values on the left. */
  offerThreshold(
    feature: number,
    score: number,
    leftWeight: number,
    low: number,
    high: number,
    between: CutEnds,
    missingLeft: boolean | undefined,
  ): Cut | undefined {
    const held = this.cuts[feature];
    const cut = this.admit(feature, score, low < held.low || (low === held.low && missingLeft === true));
    if (!cut) return undefined;
    cut.leftWeight = leftWeight;
    cut.low = low;
    cut.high = high;
    cut.between = between;
    cut.missingLeft = missingLeft;
    return cut;
  }

  /** Returns the column's record, for the caller to describe the cut in, if this score takes the column's lead. */
  admit(feature: number, score: number, winsTie: boolean): Cut | undefined {
    if (!(score >= this.bar(feature))) return undefined;
    const cut = this.cuts[feature];
    if (cut.score === -Infinity) this.entries.push(cut);
    const better = score > cut.score + this.tolerance;
    cut.tied = !better;
    if (!better && !winsTie) return undefined;
    cut.score = score;
    if (score > this.best) {
      this.best = score;
      // Bounds are compared with a margin of their own, which this must clear.
      this.commonBar = Math.max(
        score - this.tolerance,
        this.needsGain ? this.baseline + 3 * this.tolerance : -Infinity,
      );
    }
    return cut;
  }

  /** The gain times the node's weight; exactly 0 when it is within rounding of that. */
  gainOf(cut: Cut): number {
    const gain = cut.score - this.baseline;
    return Math.abs(gain) <= this.tolerance ? 0 : gain;
  }

  splitInformationOf(cut: Cut): number {
    const weights = cut.groupWeights ?? [cut.leftWeight, this.nodeWeight - cut.leftWeight];
    return entropyOf(weights.map((weight) => weight / this.nodeWeight));
  }

  /** The cuts tied for first place, earliest column first. */
  leaders(byRatio: boolean): Cut[] {
    const leaders = byRatio
      ? this.leadersByRatio()
      : this.entries.filter((cut) => cut.score >= this.best - this.tolerance);
    return leaders.length > 1 ? leaders.sort((a, b) => a.feature - b.feature) : leaders;
  }

  /** The least gain with which a column may compete on gain ratio. */
  averageGain(): number {
    return this.entries.reduce((sum, cut) => sum + this.gainOf(cut), 0) / this.entries.length - this.tolerance;
  }

  private leadersByRatio(): Cut[] {
    const average = this.averageGain();
    const rivals = this.entries
      .filter((cut) => this.gainOf(cut) >= average)
      .map((cut) => ({ cut, gain: this.gainOf(cut), information: Math.max(this.splitInformationOf(cut), 1e-300) }));
    const best = rivals.reduce((most, { gain, information }) => Math.max(most, gain / information), 0);
    return rivals.filter(({ gain, information }) => gain + this.tolerance >= best * information).map(({ cut }) => cut);
  }
}
