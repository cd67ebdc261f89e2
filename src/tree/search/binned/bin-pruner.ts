import type { CutScorer } from "../cut-scorer";

/**
 * Bounds the spread of every cut in each bin or at its ends, so that only the few bins that could matter are scored.
 * It also serves for the cells of a bin. See `Scorer.leastSpread`.
 */
export class BinPruner {
  /** By bin: the tally line of the rows that come before it. */
  before = new Float64Array(0);
  /** By bin: its bound, divided by the node's weight. */
  ceilings = new Float64Array(0);
  /** Of the bins bounded since `reset`, the one whose lower edge has the most spread, or -1. */
  top = -1;
  private readonly topSpread = new Float64Array(1);

  constructor(private readonly cuts: CutScorer) {}

  reset(binCount: number): void {
    this.top = -1;
    this.topSpread[0] = 0;
    if (this.ceilings.length > binCount) return;
    this.ceilings = new Float64Array(binCount + 256);
    this.before = new Float64Array(this.ceilings.length * this.cuts.sample.total.length);
  }

  /** Copies a line of `before`. */
  copyBefore(bin: number, to: Float64Array, offset: number): Float64Array {
    const { before } = this;
    const { stride } = this.cuts.sample;
    for (let slot = 0; slot < stride; slot++) to[offset + slot] = before[bin * stride + slot];
    return to;
  }

  /** Bounds the bins from `from` up to `to`. Bin b's line is `firstLine + b`, and `before` must hold that of `from`. */
  run(lines: Float64Array, firstLine: number, from: number, to: number): void {
    if (this.cuts.sample.slotCount === 2) this.runPairs(lines, firstLine, from, to);
    else this.runClasses(lines, firstLine, from, to);
  }

  /** Inside a bin, d stays within `reach` of the middle of its values at the two ends. */
  private runPairs(lines: Float64Array, firstLine: number, from: number, to: number): void {
    const { before, ceilings, topSpread, cuts } = this;
    const { byClass } = cuts.sample;
    const totalWeight = +cuts.totalWeight;
    const mean = cuts.totalAmount / totalWeight;
    const firstCounts = byClass ? 0 : 1;
    const firstReach = byClass ? mean / 2 : -0.5;
    const secondReach = byClass ? (1 - mean) / 2 : 0.5;
    const weightReach = byClass ? 0 : Math.abs(mean) / 2;
    let first = before[from << 2];
    let second = before[(from << 2) | 1];
    let weight = before[(from << 2) | 2];
    let rows = before[(from << 2) | 3];
    let distance = firstCounts * first + second - weight * mean;
    let product = weight * (totalWeight - weight);
    for (let bin = from, most = topSpread[0]; bin < to; bin++) {
      const line = (firstLine + bin) << 2;
      const binFirst = lines[line];
      const binSecond = lines[line | 1];
      const binWeight = lines[line | 2];
      const next = (bin + 1) << 2;
      before[next] = first += binFirst;
      before[next | 1] = second += binSecond;
      before[next | 2] = weight += binWeight;
      before[next | 3] = rows += lines[line | 3];
      if (distance * distance > most * product && binWeight > 0 && product > 0) {
        topSpread[0] = most = (distance * distance) / product;
        this.top = bin;
      }
      const distanceAfter = firstCounts * first + second - weight * mean;
      const productAfter = weight * (totalWeight - weight);
      const reach = binFirst * firstReach + binSecond * secondReach + binWeight * weightReach;
      const furthest = Math.abs(distance + distanceAfter) * 0.5 + reach;
      ceilings[bin] = ceilingOf(furthest * furthest, product, productAfter);
      distance = distanceAfter;
      product = productAfter;
    }
  }

  private runClasses(lines: Float64Array, firstLine: number, from: number, to: number): void {
    const { before, ceilings, topSpread, cuts } = this;
    const { slotCount, stride, total } = cuts.sample;
    const totalWeight = +cuts.totalWeight;
    const perWeight = 1 / totalWeight;
    for (let bin = from; bin < to; bin++) {
      const line = (firstLine + bin) * stride;
      const at = bin * stride;
      const weight = before[at + slotCount];
      const binWeight = lines[line + slotCount];
      let squares = 0;
      let furthestSquares = 0;
      for (let slot = 0; slot < slotCount; slot++) {
        const share = total[slot] * perWeight;
        const inBin = lines[(line + slot) | 0];
        const left = before[(at + slot) | 0];
        before[(at + stride + slot) | 0] = left + inBin;
        const distance = left - weight * share;
        const rise = inBin - inBin * share;
        const fall = (binWeight - inBin) * share;
        const furthest = (Math.abs(2 * distance + rise - fall) + rise + fall) * 0.5;
        squares += distance * distance;
        furthestSquares += furthest * furthest;
      }
      const after = (before[at + stride + slotCount] = weight + binWeight);
      before[at + stride + slotCount + 1] = before[at + slotCount + 1] + lines[line + slotCount + 1];
      const product = weight * (totalWeight - weight);
      if (squares > topSpread[0] * product && binWeight > 0 && product > 0) {
        topSpread[0] = squares / product;
        this.top = bin;
      }
      ceilings[bin] = ceilingOf(furthestSquares, product, after * (totalWeight - after));
    }
  }
}

/** The product of the sides' weights is least at one end of a bin. At the node's own ends there is no bound. */
function ceilingOf(squares: number, product: number, productAfter: number): number {
  const least = product < productAfter ? product : productAfter;
  return least > 0 ? squares / least : Infinity;
}
