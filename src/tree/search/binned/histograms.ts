import { allocate, type ThreadPool } from "../../../runtime/thread-pool";
import type { NodeOrderedData } from "../../partition/node-ordered-data";
import { LANES } from "../../partition/pack";
import { isTimeToPause, type Steps } from "../../../runtime/steps";
import type { BinnedFeature, Bins } from "./bins";
import { addRow, type NodeSample } from "../node-sample";

/**
 * Rows by class and then bin, with a spare bin last. Counts are exact, so a node's can be had by subtracting its
 * sibling's from its parent's.
 */
export type ClassCounts = Int32Array;

/** Where the bins of a pack's lane start. Lanes that the last pack does not use land in a spare bin past the real ones. */
function laneStart({ features, binCount }: Bins, pack: number, lane: number): number {
  const index = LANES * pack + lane;
  return index < features.length ? features[index].firstBin : binCount;
}

export function newCounts({ binCount }: Bins, classes: number, pool?: ThreadPool): ClassCounts {
  return allocate<Int32Array>(Int32Array, (binCount + 1) * classes, pool);
}

export function* countClasses(
  bins: Bins,
  nodeData: NodeOrderedData,
  start: number,
  end: number,
  classes: number,
): Steps<ClassCounts> {
  const counts = newCounts(bins, classes);
  for (let pack = 0; pack < nodeData.packs.length; pack++) {
    countPack(counts, bins, pack, nodeData, start, end);
    if (isTimeToPause(end - start, pack, 16)) yield;
  }
  return counts;
}

export function countPack(
  counts: ClassCounts,
  bins: Bins,
  pack: number,
  nodeData: NodeOrderedData,
  start: number,
  end: number,
): void {
  const { codes } = nodeData.packs[pack];
  const labels = nodeData.targets as Int32Array;
  const perClass = (bins.binCount + 1) | 0;
  const a = laneStart(bins, pack, 0) | 0;
  const b = laneStart(bins, pack, 1) | 0;
  const c = laneStart(bins, pack, 2) | 0;
  const d = laneStart(bins, pack, 3) | 0;
  for (let i = start; i < end; i++) {
    const base = Math.imul(labels[i], perClass);
    const at = i << 2;
    counts[(base + a + (codes[at] >> 8)) | 0]++;
    counts[(base + b + (codes[at | 1] >> 8)) | 0]++;
    counts[(base + c + (codes[at | 2] >> 8)) | 0]++;
    counts[(base + d + (codes[at | 3] >> 8)) | 0]++;
  }
}

export function subtractCounts(whole: ClassCounts, part: ClassCounts): void {
  for (let i = 0; i < whole.length; i++) whole[i] -= part[i];
}

/** The numeric columns of the large node that a sample holds, as one tally line per bin. */
export class Histogram {
  readonly lines: Float64Array;
  /** What the lines come from, if the sample is counted. Sums of floats are taken afresh: subtracting them would lose digits. */
  counts: ClassCounts = new Int32Array(0);

  constructor(
    readonly bins: Bins,
    private readonly sample: NodeSample,
  ) {
    this.lines = new Float64Array((sample.counted ? 256 : bins.binCount + 1) * sample.total.length);
  }

  /** Returns which of `lines` is the column's first. They last until the next call. */
  linesOf(binned: BinnedFeature): number {
    if (!this.sample.counted) return binned.firstBin;
    if (this.sample.slotCount === 2) this.writePairs(binned);
    else this.writeClasses(binned);
    return 0;
  }

  *sum(): Steps<void> {
    const { bins, sample, lines } = this;
    lines.fill(0, 0, (bins.binCount + 1) * sample.stride);
    for (let pack = 0; pack < sample.nodeData!.packs.length; pack++) {
      this.sumPack(pack);
      if (isTimeToPause(sample.count, pack, 16)) yield;
    }
    if (!sample.weighted) this.complete();
  }

  private writePairs({ firstBin, binCount }: BinnedFeature): void {
    const { counts, lines } = this;
    const { slotClasses } = this.sample;
    const firsts = slotClasses[0] * (this.bins.binCount + 1) + firstBin;
    const seconds = slotClasses[1] * (this.bins.binCount + 1) + firstBin;
    for (let bin = 0; bin <= binCount; bin++) {
      const at = bin << 2;
      lines[at | 2] = lines[at | 3] = (lines[at] = counts[firsts + bin]) + (lines[at | 1] = counts[seconds + bin]);
    }
  }

  private writeClasses({ firstBin, binCount }: BinnedFeature): void {
    const { counts, lines } = this;
    const { slotClasses, slotCount, stride } = this.sample;
    const perClass = this.bins.binCount + 1;
    for (let bin = 0, at = 0; bin <= binCount; bin++, at += stride) {
      let rows = 0;
      for (let slot = 0; slot < slotCount; slot++)
        rows += lines[at + slot] = counts[(Math.imul(slotClasses[slot], perClass) + firstBin + bin) | 0];
      lines[at + slotCount] = lines[at + slotCount + 1] = rows;
    }
  }

  private sumPack(pack: number): void {
    const { bins, lines, sample } = this;
    const { start, count, stride, slotCount, slots, slotAmounts, weights, weighted } = sample;
    const { codes } = sample.nodeData!.packs[pack];
    const a = laneStart(bins, pack, 0) | 0;
    const b = laneStart(bins, pack, 1) | 0;
    const c = laneStart(bins, pack, 2) | 0;
    const d = laneStart(bins, pack, 3) | 0;
    for (let i = 0; i < count; i++) {
      const at = (start + i) << 2;
      const slot = slots[i];
      const slotAmount = slotAmounts[i];
      const weight = weights[i];
      addRow(lines, Math.imul(a + (codes[at] >> 8), stride), slotCount, slot, slotAmount, weighted, weight);
      addRow(lines, Math.imul(b + (codes[at | 1] >> 8), stride), slotCount, slot, slotAmount, weighted, weight);
      addRow(lines, Math.imul(c + (codes[at | 2] >> 8), stride), slotCount, slot, slotAmount, weighted, weight);
      addRow(lines, Math.imul(d + (codes[at | 3] >> 8), stride), slotCount, slot, slotAmount, weighted, weight);
    }
  }

  private complete(): void {
    const { bins, sample, lines } = this;
    for (let bin = 0; bin < bins.binCount; bin++) sample.complete(lines, bin * sample.stride);
  }
}
