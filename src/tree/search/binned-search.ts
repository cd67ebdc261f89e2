import type { Steps } from "../steps";
import { BinBound } from "./bin-bound";
import { BinRefiner, type MissingSides } from "./bin-refiner";
import type { BinnedFeature } from "./bins";
import type { Histogram } from "./histograms";
import type { OrderedScan } from "./ordered-scan";
import type { Sorter } from "./sorter";

const NO_MISSING = [undefined];
const MISSING_SIDES = [true, false];

/**
 * Finds a large node's exact best numeric cut from histograms. Cuts at the edges of bins set a bar, and only the few
 * bins whose bound reaches it get a closer look.
 */
export class BinnedSearch {
  private readonly bound: BinBound;
  private readonly left: Float64Array;
  private readonly refiner: BinRefiner;

  constructor(
    private readonly scan: OrderedScan,
    sorter: Sorter,
  ) {
    this.bound = new BinBound(scan.cuts);
    this.refiner = new BinRefiner(scan, this.bound, sorter);
    this.left = new Float64Array(scan.cuts.sample.total.length);
  }

  *search({ bins, packs, lines }: Histogram, allowed: Uint8Array): Steps<void> {
    const features = bins.features.filter(({ feature }) => allowed[feature]);
    for (const binned of features) {
      const sides = this.missingSides(binned, lines);
      for (const missingLeft of sides) this.offerEdges(binned, lines, missingLeft);
      if (sides === NO_MISSING) continue;
      this.resetLeft(binned, lines, true);
      this.scan.offerMissingOrNot(binned.feature, this.left);
    }
    for (const binned of features) {
      const sides = this.missingSides(binned, lines);
      this.refiner.marks.fill(0);
      for (const missingLeft of sides) this.markPromising(binned, lines, missingLeft);
      if (this.refiner.refine(binned, packs[binned.pack], lines, sides)) yield;
    }
  }

  private missingSides({ firstBin, binCount }: BinnedFeature, lines: Float64Array): MissingSides {
    return this.rowsIn(lines, firstBin + binCount) > 0 ? MISSING_SIDES : NO_MISSING;
  }

  private rowsIn(lines: Float64Array, bin: number): number {
    return lines[(bin + 1) * this.scan.cuts.sample.stride - 1];
  }

  private resetLeft({ firstBin, binCount }: BinnedFeature, lines: Float64Array, missingLeft?: boolean): void {
    this.left.fill(0);
    if (missingLeft) this.addToLeft(lines, firstBin + binCount);
  }

  private addToLeft(lines: Float64Array, bin: number): void {
    const { stride } = this.scan.cuts.sample;
    for (let slot = 0; slot < stride; slot++) this.left[slot] += lines[bin * stride + slot];
  }

  private offerEdges(binned: BinnedFeature, lines: Float64Array, missingLeft: boolean | undefined): void {
    const { feature, firstBin, binCount, lows, highs } = binned;
    const { left } = this;
    const { cuts, contest } = this.scan;
    const { slotCount } = cuts.sample;
    this.resetLeft(binned, lines, missingLeft);
    for (let bin = 0, previous = -1; bin < binCount; bin++) {
      if (this.rowsIn(lines, firstBin + bin) === 0) continue;
      if (previous >= 0 && contest.allows(left[slotCount + 1])) {
        const score = cuts.ofCut(left);
        if (score >= contest.bar(feature)) {
          const cut = contest.offerThreshold(feature, score, left[slotCount], highs[previous], lows[bin], missingLeft);
          if (cut) cut.loose = lows[previous] < highs[previous] || lows[bin] < highs[bin];
        }
      }
      this.addToLeft(lines, firstBin + bin);
      previous = bin;
    }
  }

  private markPromising(binned: BinnedFeature, lines: Float64Array, missingLeft: boolean | undefined): void {
    const { feature, firstBin, binCount, lows, highs } = binned;
    const { left } = this;
    const { cuts, contest } = this.scan;
    const { stride, count } = cuts.sample;
    const { minLeaf } = contest;
    const bar = contest.bar(feature) - contest.tolerance;
    this.resetLeft(binned, lines, missingLeft);
    for (let bin = 0; bin < binCount; bin++) {
      const rows = this.rowsIn(lines, firstBin + bin);
      if (rows === 0) continue;
      const leftRows = left[stride - 1];
      const hasCuts = rows > 1 && lows[bin] < highs[bin] && leftRows + rows > minLeaf && count - leftRows > minLeaf;
      let bound = hasCuts ? this.bound.inside(left, lines, (firstBin + bin) * stride) : -Infinity;
      // The bin's ends are corners too. They have set the bar already, unless they are cuts that may not be taken.
      if (leftRows < minLeaf) bound = Math.max(bound, cuts.ofCut(left));
      this.addToLeft(lines, firstBin + bin);
      if (count - leftRows - rows < minLeaf) bound = Math.max(bound, cuts.ofCut(left));
      if (hasCuts && bound >= bar) this.refiner.marks[bin] = 1;
    }
  }
}
