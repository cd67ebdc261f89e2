import { ofPairSide, type CutScorer } from "./cut-scorer";

/** Rows in the order of a column: the i-th is at position `order[i] & mask` of the node. */
export interface OrderedRows {
  order: Int32Array;
  mask: number;
}

/** Scores the cuts between ordered rows, by moving them across one at a time. */
export class Sweep {
  /** The cuts that the last run found, in order: the index of the row that each follows, and its score. */
  indexes = new Int32Array(0);
  scores = new Float64Array(0);
  /** A cut that scores less need not be found. It is not an argument, which V8 would have to box. */
  bar = -Infinity;
  /** The least spread that reaches the bar, divided by the node's weight. */
  private least = NaN;
  private readonly side: Float64Array;

  constructor(private readonly cuts: CutScorer) {
    this.side = new Float64Array(cuts.sample.total.length);
  }

  /** Moves the rows from `from` up to `to` to join `left`. Returns how many cuts it found: without a bar, all. */
  run(rows: OrderedRows, from: number, to: number, left: Float64Array): number {
    const { cuts } = this;
    if (this.scores.length < to - from) {
      this.indexes = new Int32Array(2 * (to - from));
      this.scores = new Float64Array(2 * (to - from));
    }
    this.least = cuts.spreadFor(this.bar) / cuts.totalWeight;
    if (cuts.sample.slotCount === 2) return this.sweepPair(rows, from, to, left);
    const end = this.least > 0 ? this.endOfSpread(rows, from, to, left) : to;
    if (end === from) return 0;
    this.scoreLeftSides(rows, from, end, left);
    this.scoreRightSides(rows, from, end);
    return end - from;
  }

  /** A cut's spread is d² × the node's weight ÷ the product of its sides' weights, so the test needs no division. */
  private sweepPair(rows: OrderedRows, from: number, to: number, left: Float64Array): number {
    const { cuts, indexes, scores } = this;
    const { scorer, sample } = cuts;
    const { order } = rows;
    const { weights, amounts, weighted } = sample;
    // Read once, since the loop's writes would otherwise have them read again at every row.
    const mask = rows.mask | 0;
    const least = +this.least;
    const totalWeight = +cuts.totalWeight;
    const totalAmount = +cuts.totalAmount;
    const mean = totalAmount / totalWeight;
    let weight = left[2];
    let amount = sample.amountOf(left, 0);
    let found = 0;
    for (let i = from; i < to; i++) {
      const position = order[i] & mask;
      weight += weighted ? weights[position] : 1;
      amount += amounts[position];
      const distance = amount - weight * mean;
      const rest = totalWeight - weight;
      if (distance * distance < least * weight * rest) continue;
      indexes[found] = i;
      scores[found++] = ofPairSide(scorer, weight, amount) + ofPairSide(scorer, rest, totalAmount - amount);
    }
    return found;
  }

  /** Returns the index past the last cut with enough spread. Σd² is kept as three sums, so a row costs the same with any number of classes. */
  private endOfSpread(rows: OrderedRows, from: number, to: number, left: Float64Array): number {
    const { side, cuts } = this;
    const { slotCount, total, weighted, weights, slots } = cuts.sample;
    const { order } = rows;
    const mask = rows.mask | 0;
    const least = +this.least;
    const totalWeight = +cuts.totalWeight;
    let leftSquares = 0;
    let products = 0;
    let totalSquares = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      leftSquares += (side[slot] = left[slot]) * left[slot];
      products += left[slot] * total[slot];
      totalSquares += total[slot] * total[slot];
    }
    const perWeight = 1 / totalWeight;
    // The three sums nearly cancel, so the test allows for their rounding.
    const rounding = 8 * cuts.tolerance * totalWeight;
    let end = from;
    for (let i = from, weight = left[slotCount]; i < to; i++) {
      const position = order[i] & mask;
      const slot = slots[position];
      const added = weighted ? weights[position] : 1;
      const before = side[slot];
      leftSquares += added * (before + (side[slot] = before + added));
      products += added * total[slot];
      weight += added;
      const share = weight * perWeight;
      const squares = leftSquares + share * (share * totalSquares - 2 * products);
      if (!(squares + rounding < least * weight * (totalWeight - weight))) end = i + 1;
    }
    return end;
  }

  /** Each side is scored in the direction in which it grows: a tally cannot shrink, or not without losing digits. */
  private scoreLeftSides({ order, mask }: OrderedRows, from: number, to: number, left: Float64Array): void {
    const { side, cuts, indexes, scores } = this;
    const { scorer } = cuts;
    const { slotCount, weighted, weights, slots } = cuts.sample;
    for (let slot = 0; slot < slotCount; slot++) side[slot] = left[slot];
    for (let i = from, tally = cuts.tallyOf(side, 0), weight = left[slotCount]; i < to; i++) {
      const position = order[i] & mask;
      const slot = slots[position];
      const before = side[slot];
      const added = weighted ? weights[position] : 1;
      tally = scorer.tally(tally, before, (side[slot] = before + added));
      side[slotCount] = weight += added;
      indexes[i - from] = i;
      scores[i - from] = scorer.score(tally, weight);
    }
  }

  private scoreRightSides({ order, mask }: OrderedRows, from: number, to: number): void {
    const { side, cuts, scores } = this;
    const { scorer } = cuts;
    const { slotCount, total, weighted, weights, slots } = cuts.sample;
    for (let slot = 0; slot <= slotCount; slot++) side[slot] = total[slot] - side[slot];
    for (let i = to - 1, tally = cuts.tallyOf(side, 0), weight = side[slotCount]; i >= from; i--) {
      scores[i - from] += cuts.ofTally(tally, weight);
      const position = order[i] & mask;
      const slot = slots[position];
      const before = side[slot];
      const added = weighted ? weights[position] : 1;
      tally = scorer.tally(tally, before, (side[slot] = before + added));
      weight += added;
    }
  }
}
