import type { Steps } from "../../../runtime/steps";
import { BinBound } from "./bin-bound";
import { BinRefiner, type MissingSide } from "./bin-refiner";
import type { BinnedFeature } from "./bins";
import type { Histogram } from "./histograms";
import type { OrderedScan } from "../ordered-scan";
import { BinPruner } from "./bin-pruner";
import type { Sorter } from "../sorter";

/**
 * Finds a large node's exact best numeric cut from histograms. Cuts at the edges of bins set a bar, and only the few
 * bins whose bound reaches it get a closer look.
 */
export class BinnedSearch {
  private readonly bound: BinBound;
  private readonly left: Float64Array;
  private readonly refiner: BinRefiner;
  private readonly withMissing: MissingSide[];
  private readonly withoutMissing: MissingSide[];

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
      bins: new BinPruner(cuts),
      cells: new BinPruner(cuts),
    }));
    this.withoutMissing = [{ ...this.withMissing[0], missingLeft: undefined }];
  }

  *search(histogram: Histogram, allowed: Uint8Array): Steps<void> {
    const { tracker } = this.scan;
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
      if (bound < tracker.bar(binned.feature) - tracker.tolerance) continue;
      this.refine(histogram, binned);
      yield;
    }
  }

  /** Returns the most that a cut inside one of the column's bins can score, or -Infinity if none can matter. */
  private offerEdges(histogram: Histogram, binned: BinnedFeature): number {
    const firstLine = histogram.linesOf(binned);
    const sides = this.runPruners(histogram.lines, firstLine, binned);
    let most = -Infinity;
    for (const side of sides) this.offerEdgesOn(side, histogram, firstLine, binned);
    if (sides.length > 1) this.scan.offerMissingOrNot(binned.feature, sides[0].bins.copyBefore(0, this.left, 0));
    for (const side of sides) most = Math.max(most, this.markPromising(side, histogram, firstLine, binned));
    return most;
  }

  private refine(histogram: Histogram, binned: BinnedFeature): void {
    const firstLine = histogram.linesOf(binned);
    const sides = this.runPruners(histogram.lines, firstLine, binned);
    this.refiner.marks.fill(0);
    for (const side of sides) this.markPromising(side, histogram, firstLine, binned);
    this.refiner.refine(binned, histogram.lines, firstLine, sides);
  }

  private runPruners(lines: Float64Array, firstLine: number, { binCount }: BinnedFeature): MissingSide[] {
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

  private offerEdgesOn(side: MissingSide, histogram: Histogram, firstLine: number, binned: BinnedFeature): void {
    const { cuts, tracker } = this.scan;
    const { ceilings, top } = side.bins;
    if (top >= 0) this.offerEdge(top, side, histogram, firstLine, binned);
    const least = cuts.spreadFor(tracker.bar(binned.feature)) / cuts.totalWeight;
    for (let bin = 1; bin < binned.binCount; bin++)
      if (!(ceilings[bin] < least) && bin !== top) this.offerEdge(bin, side, histogram, firstLine, binned);
  }

  /** Offers the cut just below a bin, if there are rows on both sides of it. */
  private offerEdge(
    bin: number,
    side: MissingSide,
    { lines, bins }: Histogram,
    firstLine: number,
    binned: BinnedFeature,
  ): void {
    const { cuts, tracker } = this.scan;
    const { stride, slotCount } = cuts.sample;
    const { feature, firstBin } = binned;
    const rowsAt = (firstLine + 1) * stride - 1;
    if (lines[rowsAt + bin * stride] === 0) return;
    const left = side.bins.copyBefore(bin, this.left, 0);
    if (!tracker.allows(left[slotCount + 1])) return;
    const score = cuts.ofCut(left);
    if (!(score >= tracker.bar(feature))) return;
    let previous = bin - 1;
    while (previous >= 0 && lines[rowsAt + previous * stride] === 0) previous--;
    if (previous < 0) return;
    const low = bins.highs[firstBin + previous];
    const high = bins.lows[firstBin + bin];
    const between = bins.lows[firstBin + previous] < low || high < bins.highs[firstBin + bin] ? "bins" : "values";
    tracker.offerThreshold(feature, score, left[slotCount], low, high, between, side.missingLeft);
  }

  /** Marks the bins whose bound reaches the bar, and returns the highest of those bounds. */
  private markPromising(side: MissingSide, histogram: Histogram, firstLine: number, binned: BinnedFeature): number {
    const { cuts, tracker } = this.scan;
    const { ceilings } = side.bins;
    const { marks } = this.refiner;
    const bar = tracker.bar(binned.feature) - tracker.tolerance;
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
    pruner: BinPruner,
    { lines, bins }: Histogram,
    firstLine: number,
    firstBin: number,
  ): number {
    const { cuts, tracker } = this.scan;
    const { stride, count } = cuts.sample;
    const { minLeaf } = tracker;
    const line = (firstLine + bin) * stride;
    const rows = lines[line + stride - 1];
    const leftRows = pruner.before[(bin + 1) * stride - 1];
    const varies = rows > 1 && bins.lows[firstBin + bin] < bins.highs[firstBin + bin];
    if (!varies || leftRows + rows <= minLeaf || count - leftRows <= minLeaf) return -Infinity;
    const left = pruner.copyBefore(bin, this.left, 0);
    let bound = this.bound.inside(left, lines, line);
    // The bin's ends are corners too. They have set the bar already, unless they are cuts that may not be taken.
    if (leftRows < minLeaf) bound = Math.max(bound, cuts.ofCut(left));
    if (count - leftRows - rows < minLeaf) bound = Math.max(bound, cuts.ofCut(pruner.copyBefore(bin + 1, left, 0)));
    return bound;
  }
}
