import type { CutScorer } from "../cut-scorer";

/**
 * The most that any cut inside a bin can score. Whatever order the bin's rows are in, the sums on the left of such a
 * cut lie inside a polytope, and a convex score peaks at one of its corners.
 */
export class BinBound {
  private readonly right: Float64Array;

  constructor(private readonly cuts: CutScorer) {
    this.right = new Float64Array(cuts.sample.total.length);
  }

  /** `left` tallies the rows before the bin, whose own line is at `offset`. Cuts at its two ends are not counted. */
  inside(left: Float64Array, lines: Float64Array, offset: number): number {
    const { convex, sample } = this.cuts;
    if (!convex) return Infinity;
    if (!sample.byClass) return this.forDeviations(left, lines, offset);
    return sample.slotCount === 2 ? this.forTwoClasses(left, lines, offset) : this.forClasses(left, lines, offset);
  }

  /** At the extremes, all of one class comes before any of the other. */
  private forTwoClasses(left: Float64Array, lines: Float64Array, offset: number): number {
    const { cuts } = this;
    const second = lines[offset + 1];
    return Math.max(
      cuts.ofPairCut(left[2] + lines[offset], left[1]),
      cuts.ofPairCut(left[2] + second, left[1] + second),
    );
  }

  /** The sum cannot pass the bin's positive or negative total, nor move faster than the node's extreme rows move it. */
  private forDeviations(left: Float64Array, lines: Float64Array, offset: number): number {
    const { cuts } = this;
    const negative = lines[offset];
    const positive = lines[offset + 1];
    const weightToFall = negative < 0 ? negative / cuts.sample.lowestDeviation : 0;
    const weightToRise = positive > 0 ? positive / cuts.sample.highestDeviation : 0;
    const before = left[2];
    const after = before + lines[offset + 2];
    const sum = left[0] + left[1];
    return Math.max(
      cuts.ofPairCut(before + weightToRise, sum + positive),
      cuts.ofPairCut(after - weightToFall, sum + positive),
      cuts.ofPairCut(before + weightToFall, sum + negative),
      cuts.ofPairCut(after - weightToRise, sum + negative),
    );
  }

  /**
   * A box has too many corners, so this takes the simplex around it: the whole bin moving left as any one class. A class
   * with too few rows on the right for that is set aside as a pure child of its own, which can only score more.
   */
  private forClasses(left: Float64Array, lines: Float64Array, offset: number): number {
    const { cuts, right } = this;
    const { scorer } = cuts;
    const { slotCount, total } = cuts.sample;
    const binWeight = lines[offset + slotCount];
    let moving = binWeight;
    let setAside = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      const inBin = lines[offset + slot];
      right[slot] = total[slot] - left[slot];
      if (inBin === 0 || right[slot] >= binWeight) continue;
      setAside += cuts.ofTally(scorer.tally(0, 0, inBin), inBin);
      right[slot] -= inBin;
      moving -= inBin;
    }
    const leftWeight = left[slotCount];
    const rightWeight = total[slotCount] - leftWeight - (binWeight - moving);
    const leftTally = cuts.tallyOf(left, 0);
    const rightTally = cuts.tallyOf(right, 0);
    let most = cuts.ofTally(leftTally, leftWeight) + cuts.ofTally(rightTally, rightWeight);
    for (let slot = 0; slot < slotCount; slot++) {
      if (lines[offset + slot] === 0 || right[slot] < binWeight) continue;
      const corner =
        cuts.ofTally(scorer.tally(leftTally, left[slot], left[slot] + moving), leftWeight + moving) +
        cuts.ofTally(scorer.tally(rightTally, right[slot], right[slot] - moving), rightWeight - moving);
      if (corner > most) most = corner;
    }
    return most + setAside;
  }
}
