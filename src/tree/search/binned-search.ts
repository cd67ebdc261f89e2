import type { Steps } from "../steps";
import { BinBound } from "./bin-bound";
import type { BinnedFeature } from "./bins";
import type { Histogram } from "./histograms";
import type { RowTargets } from "./node-sample";
import type { OrderedScan } from "./ordered-scan";
import type { Sorter } from "./sorter";

const NO_MISSING = [undefined];
const MISSING_SIDES = [true, false];

function targetsFor(rows: number): RowTargets {
  return { weights: new Float64Array(rows), slots: new Int32Array(rows), amounts: new Float64Array(rows) };
}

/**
 * Finds a large node's exact best numeric cut from histograms. Cuts at the edges of bins set a bar, and only the few
 * bins whose bound reaches it have their rows sorted and scanned.
 */
export class BinnedSearch {
  private readonly bound: BinBound;
  private readonly left: Float64Array;
  /** For a bin that needs a closer look, where its rows start in the sorter; otherwise -1. */
  private readonly starts = new Int32Array(256);
  private readonly cursors = new Int32Array(256);
  /** The marked bins' rows, in the node's order. */
  private positions = new Int32Array(0);
  private values = new Float64Array(0);
  /** The same rows bin by bin, so that a bin's sweep stays in the cache. */
  private targets = targetsFor(0);

  constructor(
    private readonly scan: OrderedScan,
    private readonly sorter: Sorter,
  ) {
    this.bound = new BinBound(scan.cuts);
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
      this.starts.fill(-1);
      for (const missingLeft of sides) this.markPromising(binned, lines, missingLeft);
      if (!this.sortMarked(binned, packs[binned.pack], lines)) continue;
      for (const missingLeft of sides) this.scanMarked(binned, lines, missingLeft);
      yield;
    }
  }

  private missingSides({ firstBin, binCount }: BinnedFeature, lines: Float64Array): (boolean | undefined)[] {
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
      if (hasCuts && bound >= bar) this.starts[bin] = 0;
    }
  }

  /** Puts the marked bins' rows in the sorter, in order. Returns whether there are any. */
  private sortMarked(
    { firstBin, binCount, shift, column }: BinnedFeature,
    pack: Int32Array,
    lines: Float64Array,
  ): boolean {
    const { starts, cursors, sorter } = this;
    let marked = 0;
    for (let bin = 0; bin < binCount; bin++) {
      if (starts[bin] < 0) continue;
      starts[bin] = marked;
      marked += this.rowsIn(lines, firstBin + bin);
    }
    if (marked === 0) return false;

    sorter.reserve(marked);
    if (this.positions.length <= marked) {
      this.positions = new Int32Array(2 * marked);
      this.values = new Float64Array(2 * marked);
      this.targets = targetsFor(2 * marked);
    }
    cursors.set(starts);
    this.collect(pack, shift);
    this.gather(column.values, marked);
    this.deal(pack, shift, marked);
    for (let bin = 0; bin < binCount; bin++) if (starts[bin] >= 0) sorter.sort(starts[bin], cursors[bin]);
    return true;
  }

  /** Every position is written, and kept only if its bin is marked: a branch could not be predicted. */
  private collect(pack: Int32Array, shift: number): void {
    const { starts, positions } = this;
    const { start, count } = this.scan.cuts.sample;
    for (let i = 0, kept = 0; i < count; i++) {
      positions[kept] = i;
      kept += 1 + (starts[(pack[start + i] >>> shift) & 255] >> 31);
    }
  }

  /** In a loop of its own and in the table's order, these reads from far apart overlap instead of waiting. */
  private gather(column: Float64Array, marked: number): void {
    const { positions, values } = this;
    const { rows, start } = this.scan.cuts.sample;
    for (let i = 0; i < marked; i++) values[i] = column[rows[start + positions[i]]];
  }

  private deal(pack: Int32Array, shift: number, marked: number): void {
    const { positions, values, cursors, targets } = this;
    const { keys, ids } = this.sorter;
    const { start, slotCount, weighted, weights, slots, amounts } = this.scan.cuts.sample;
    for (let i = 0; i < marked; i++) {
      const position = positions[i];
      const place = cursors[(pack[start + position] >>> shift) & 255]++;
      keys[place] = values[i];
      ids[place] = place;
      if (weighted) targets.weights[place] = weights[position];
      if (slotCount === 2) targets.amounts[place] = amounts[position];
      else targets.slots[place] = slots[position];
    }
  }

  private scanMarked(binned: BinnedFeature, lines: Float64Array, missingLeft: boolean | undefined): void {
    const { feature, firstBin, binCount } = binned;
    const { starts, cursors, sorter, left } = this;
    this.resetLeft(binned, lines, missingLeft);
    for (let bin = 0; bin < binCount; bin++) {
      if (starts[bin] >= 0) {
        this.scan.offerCuts(
          feature,
          sorter.keys,
          this.targets,
          sorter.ids,
          starts[bin],
          cursors[bin],
          left,
          missingLeft,
        );
      }
      this.addToLeft(lines, firstBin + bin);
    }
  }
}
