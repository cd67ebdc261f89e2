import type { Scorer } from "../criteria/criterion";
import type { NodeSample, RowTargets } from "./node-sample";

/** Scores the cuts of the node that a sample holds. A cut is given by what lies on its left. */
export class CutScorer {
  /** The score of leaving the node whole. */
  baseline = 0;
  /** Scores closer than this are tied: the difference could be rounding. */
  tolerance = 0;
  private totalWeight = 0;
  private totalAmount = 0;
  private readonly side: Float64Array;

  /** @param convex False when a score says nothing about its neighbours, so that no cut may be skipped. */
  constructor(
    readonly sample: NodeSample,
    readonly scorer: Scorer,
    readonly convex: boolean = true,
  ) {
    this.side = new Float64Array(sample.total.length);
  }

  /** Call after the sample has loaded a node. */
  begin(): void {
    const { total, count, weight, sumOfSquares, byClass, weighted, slotCount } = this.sample;
    this.totalWeight = weight;
    this.totalAmount = this.sample.amountOf(total, 0);
    this.baseline = this.ofSide(total, 0);
    // Sums of whole counts are exact. Other sums gather rounding with every row, and start from rounded decimals.
    const countingError = Number.EPSILON * (slotCount === 2 ? 16 : 16 + 4 * Math.sqrt(count));
    const relativeError = byClass && !weighted ? countingError : 1e-12 + (count * Number.EPSILON) / 8;
    this.tolerance = relativeError * this.scorer.magnitude(weight, sumOfSquares);
  }

  /** The score of one side, from its tally line. */
  ofSide(lines: Float64Array, offset: number): number {
    const { slotCount } = this.sample;
    if (slotCount === 2) return ofPairSide(this.scorer, lines[offset + 2], this.sample.amountOf(lines, offset));
    return this.ofTally(this.tallyOf(lines, offset), lines[offset + slotCount]);
  }

  ofCut(left: Float64Array): number {
    const { slotCount, total } = this.sample;
    if (slotCount === 2) return this.ofPairCut(left[2], this.sample.amountOf(left, 0));
    for (let slot = 0; slot <= slotCount; slot++) this.side[slot] = total[slot] - left[slot];
    return this.ofSide(left, 0) + this.ofSide(this.side, 0);
  }

  /** `ofCut` for two classes or a numeric target, where two numbers describe a side. */
  ofPairCut(weight: number, amount: number): number {
    const { scorer, totalWeight, totalAmount } = this;
    return ofPairSide(scorer, weight, amount) + ofPairSide(scorer, totalWeight - weight, totalAmount - amount);
  }

  tallyOf(lines: Float64Array, offset: number): number {
    let tally = 0;
    for (let slot = 0; slot < this.sample.slotCount; slot++) tally = this.scorer.tally(tally, 0, lines[offset + slot]);
    return tally;
  }

  ofTally(tally: number, weight: number): number {
    return weight > 0 ? this.scorer.score(tally, weight) : 0;
  }

  /**
   * Moves the `targets` at `order[from..to)` one at a time to join `left`, and writes the score after each move to
   * `scores`, from index 0. Returns whether any reaches `bar`.
   */
  sweep(
    targets: RowTargets,
    order: Int32Array,
    from: number,
    to: number,
    left: Float64Array,
    scores: Float64Array,
    bar: number,
  ): boolean {
    return this.sample.slotCount === 2
      ? this.sweepPair(targets, order, from, to, left, scores, bar)
      : this.sweepClasses(targets, order, from, to, left, scores, bar);
  }

  private sweepPair(
    { weights, amounts }: RowTargets,
    order: Int32Array,
    from: number,
    to: number,
    left: Float64Array,
    scores: Float64Array,
    bar: number,
  ): boolean {
    const { weighted } = this.sample;
    const { scorer } = this;
    // Read once, since the loop's writes would otherwise have them read again at every row.
    const totalWeight = +this.totalWeight;
    const totalAmount = +this.totalAmount;
    let weight = left[2];
    let amount = this.sample.amountOf(left, 0);
    let reached = false;
    for (let i = from; i < to; i++) {
      const position = order[i];
      weight += weighted ? weights[position] : 1;
      amount += amounts[position];
      const score = ofPairSide(scorer, weight, amount) + ofPairSide(scorer, totalWeight - weight, totalAmount - amount);
      scores[i - from] = score;
      if (score >= bar) reached = true;
    }
    return reached;
  }

  /** Each side is scored in the direction in which it grows: a tally cannot shrink, or not without losing digits. */
  private sweepClasses(
    { weights, slots }: RowTargets,
    order: Int32Array,
    from: number,
    to: number,
    left: Float64Array,
    scores: Float64Array,
    bar: number,
  ): boolean {
    const { side, scorer } = this;
    const { slotCount, total, weighted } = this.sample;
    for (let slot = 0; slot < slotCount; slot++) side[slot] = left[slot];
    let tally = this.tallyOf(side, 0);
    let weight = left[slotCount];
    for (let i = from; i < to; i++) {
      const position = order[i];
      const before = side[slots[position]];
      const added = weighted ? weights[position] : 1;
      tally = scorer.tally(tally, before, (side[slots[position]] = before + added));
      weight += added;
      scores[i - from] = scorer.score(tally, weight);
    }

    for (let slot = 0; slot < slotCount; slot++) side[slot] = total[slot] - side[slot];
    tally = this.tallyOf(side, 0);
    weight = this.totalWeight - weight;
    let reached = false;
    for (let i = to - 1; i >= from; i--) {
      if ((scores[i - from] += this.ofTally(tally, weight)) >= bar) reached = true;
      const position = order[i];
      const before = side[slots[position]];
      const added = weighted ? weights[position] : 1;
      tally = scorer.tally(tally, before, (side[slots[position]] = before + added));
      weight += added;
    }
    return reached;
  }
}

function ofPairSide(scorer: Scorer, weight: number, amount: number): number {
  return weight > 0 ? scorer.score(scorer.tally(scorer.tally(0, 0, weight - amount), 0, amount), weight) : 0;
}
