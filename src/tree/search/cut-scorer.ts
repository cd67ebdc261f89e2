import type { Scorer } from "../criteria/criterion";
import type { NodeSample } from "./node-sample";

/** Scores the cuts of the node that a sample holds. A cut is given by what lies on its left. */
export class CutScorer {
  /** The score of leaving the node whole. */
  baseline = NaN;
  /** Scores closer than this are tied: the difference could be rounding. */
  tolerance = NaN;
  totalWeight = NaN;
  totalAmount = NaN;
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
    const { total, count, weight, sumOfSquares, counted, slotCount } = this.sample;
    this.totalWeight = weight;
    this.totalAmount = this.sample.amountOf(total, 0);
    this.baseline = this.ofSide(total, 0);
    // Sums of whole counts are exact. Other sums gather rounding with every row, and start from rounded decimals.
    const countingError = Number.EPSILON * (slotCount === 2 ? 16 : 16 + 4 * Math.sqrt(count));
    const relativeError = counted ? countingError : 1e-12 + (count * Number.EPSILON) / 8;
    this.tolerance = relativeError * this.scorer.magnitude(weight, sumOfSquares);
  }

  /** No division of the node with less spread than this scores `bar`. See `Scorer.leastSpread`. */
  spreadFor(bar: number): number {
    const { scorer } = this;
    const gain = bar - this.baseline - this.tolerance;
    if (!(gain > 0) || !scorer.leastSpread) return 0;
    return scorer.leastSpread(gain, this.totalWeight, this.totalAmount, this.sample.slotCount) * (1 - 1e-9);
  }

  /** What a child with this tally line adds to a division's spread. */
  spreadOf(lines: Float64Array, offset: number): number {
    const { slotCount, total } = this.sample;
    const weight = lines[offset + slotCount];
    const share = weight / this.totalWeight;
    if (slotCount === 2) {
      const distance = this.sample.amountOf(lines, offset) - share * this.totalAmount;
      return (distance * distance) / weight;
    }
    let squares = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      const distance = lines[offset + slot] - share * total[slot];
      squares += distance * distance;
    }
    return squares / weight;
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
}

export function ofPairSide(scorer: Scorer, weight: number, amount: number): number {
  return weight > 0 ? scorer.score(scorer.tally(scorer.tally(0, 0, weight - amount), 0, amount), weight) : 0;
}
