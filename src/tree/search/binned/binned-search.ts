import type { Steps } from "../../../runtime/steps";
import { BinBound } from "./bin-bound";
import { BinRefiner, type Side } from "./bin-refiner";
import type { BinnedFeature } from "./bins";
import type { Histogram } from "./histograms";
import type { OrderedScan } from "../ordered-scan";
import { Screen } from "./screen";
import type { Sorter } from "../sorter";

/**
 * Finds a large node's exact best numeric cut from histograms. Cuts at the edges of bins set a bar, and only the few
 * bins whose bound reaches it get a closer look.
 */
export class BinnedSearch {
  private readonly bound: BinBound;
  private readonly left: Float64Array;
  private readonly refiner: BinRefiner;
  private readonly withMissing: Side[];
  private readonly withoutMissing: Side[];

  constructor(
    private readonly scan: OrderedScan,
    sorter: Sorter,
  ) {
    const { cuts } = scan;
    this.bound = new BinBound(cuts);
    this.refiner = new BinRefiner(scan, this.bound, sorter);
    this.left = new Float64Array(cuts.sample.total.length);
    this.withMissing = [true, false].map((missingLeft) => ({
      missingLeft,
      bins: new Screen(cuts),
      cells: new Screen(cuts),
    }));
    this.withoutMissing = [{ ...this.withMissing[0], missingLeft: undefined }];
  }

  *search(histogram: Histogram, allowed: Uint8Array): Steps<void> {
    const { contest } = this.scan;
    const { features } = histogram.bins;
    const promising: { binned: BinnedFeature; bound: number }[] = [];
    for (let index = 0; index < features.length; index++) {
      const binned = features[index];
      const bound = allowed[binned.feature] ? this.offerEdges(histogram, binned) : -Infinity;
      if (bound > -Infinity) promising.push({ binned, bound });
      if (index % 256 === 255) yield;
    }
    // The likeliest column goes first, to raise the bar for the others.
    for (const { binned, bound } of promising.sort((a, b) => b.bound - a.bound || 0)) {
      if (bound < contest.bar(binned.feature) - contest.tolerance) continue;
      this.refine(histogram, binned);
      yield;
    }
  }

  /** Returns the most that a cut inside one of the column's bins can score, or -Infinity if none can matter. */
  private offerEdges(histogram: Histogram, binned: BinnedFeature): number {
    const firstLine = histogram.linesOf(binned);
    const sides = this.screen(histogram.lines, firstLine, binned);
    let most = -Infinity;
    for (const side of sides) this.offerEdgesOn(side, histogram, firstLine, binned);
    if (sides.length > 1) this.scan.offerMissingOrNot(binned.feature, sides[0].bins.copyBefore(0, this.left, 0));
    for (const side of sides) most = Math.max(most, this.markPromising(side, histogram, firstLine, binned));
    return most;
  }

  private refine(histogram: Histogram, binned: BinnedFeature): void {
    const firstLine = histogram.linesOf(binned);
    const sides = this.screen(histogram.lines, firstLine, binned);
    this.refiner.marks.fill(0);
    for (const side of sides) this.markPromising(side, histogram, firstLine, binned);
    this.refiner.refine(binned, histogram.lines, firstLine, sides);
  }

  private screen(lines: Float64Array, firstLine: number, { binCount }: BinnedFeature): Side[] {
    const { stride } = this.scan.cuts.sample;
    const missing = (firstLine + binCount) * stride;
    const sides = lines[missing + stride - 1] > 0 ? this.withMissing : this.withoutMissing;
    for (const { missingLeft, bins } of sides) {
      bins.reset(binCount);
      for (let slot = 0; slot < stride; slot++) bins.before[slot] = missingLeft ? lines[missing + slot] : 0;
      bins.run(lines, firstLine, 0, binCount);
    }
    return sides;
  }

  private offerEdgesOn(side: Side, histogram: Histogram, firstLine: number, binned: BinnedFeature): void {
    const { cuts, contest } = this.scan;
    const { ceilings, top } = side.bins;
    if (top >= 0) this.offerEdge(top, side, histogram, firstLine, binned);
    const least = cuts.spreadFor(contest.bar(binned.feature)) / cuts.totalWeight;
    for (let bin = 1; bin < binned.binCount; bin++)
      if (!(ceilings[bin] < least) && bin !== top) this.offerEdge(bin, side, histogram, firstLine, binned);
  }

  /** Offers the cut just below a bin, if there are rows on both sides of it. */
  private offerEdge(
    bin: number,
    side: Side,
    { lines, bins }: Histogram,
    firstLine: number,
    binned: BinnedFeature,
  ): void {
    const { cuts, contest } = this.scan;
    const { stride, slotCount } = cuts.sample;
    const { feature, firstBin } = binned;
    const rowsAt = (firstLine + 1) * stride - 1;
    if (lines[rowsAt + bin * stride] === 0) return;
    const left = side.bins.copyBefore(bin, this.left, 0);
    if (!contest.allows(left[slotCount + 1])) return;
    const score = cuts.ofCut(left);
    if (!(score >= contest.bar(feature))) return;
    let previous = bin - 1;
    while (previous >= 0 && lines[rowsAt + previous * stride] === 0) previous--;
    if (previous < 0) return;
    const low = bins.highs[firstBin + previous];
    const high = bins.lows[firstBin + bin];
    const between = bins.lows[firstBin + previous] < low || high < bins.highs[firstBin + bin] ? "bins" : "values";
    contest.offerThreshold(feature, score, left[slotCount], low, high, between, side.missingLeft);
  }

  /** Marks the bins whose bound reaches the bar, and returns the highest of those bounds. */
  private markPromising(side: Side, histogram: Histogram, firstLine: number, binned: BinnedFeature): number {
    const { cuts, contest } = this.scan;
    const { ceilings } = side.bins;
    const { marks } = this.refiner;
    const bar = contest.bar(binned.feature) - contest.tolerance;
    const least = cuts.spreadFor(bar) / cuts.totalWeight;
    let most = -Infinity;
    for (let bin = 0; bin < binned.binCount; bin++) {
      if (ceilings[bin] < least) continue;
      const bound = this.boundOf(bin, side.bins, histogram, firstLine, binned.firstBin);
      if (bound < bar || bound === -Infinity) continue;
      marks[bin] = 1;
      if (bound > most) most = bound;
    }
    return most;
  }

  private boundOf(
    bin: number,
    screen: Screen,
    { lines, bins }: Histogram,
    firstLine: number,
    firstBin: number,
  ): number {
    const { cuts, contest } = this.scan;
    const { stride, count } = cuts.sample;
    const { minLeaf } = contest;
    const line = (firstLine + bin) * stride;
    const rows = lines[line + stride - 1];
    const leftRows = screen.before[(bin + 1) * stride - 1];
    const varies = rows > 1 && bins.lows[firstBin + bin] < bins.highs[firstBin + bin];
    if (!varies || leftRows + rows <= minLeaf || count - leftRows <= minLeaf) return -Infinity;
    const left = screen.copyBefore(bin, this.left, 0);
    let bound = this.bound.inside(left, lines, line);
    // The bin's ends are corners too. They have set the bar already, unless they are cuts that may not be taken.
    if (leftRows < minLeaf) bound = Math.max(bound, cuts.ofCut(left));
    if (count - leftRows - rows < minLeaf) bound = Math.max(bound, cuts.ofCut(screen.copyBefore(bin + 1, left, 0)));
    return bound;
  }
}
