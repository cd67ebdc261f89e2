import type { Lineup } from "../lineup";
import type { Steps } from "../steps";
import { PACK_SIZE, type BinnedFeature, type Bins } from "./bins";
import { addRow, type NodeSample } from "./node-sample";

/** A large node's numeric columns, as one tally line per bin. */
export interface Histogram {
  bins: Bins;
  /** The bins of the sample's rows, in their order. */
  packs: Int32Array[];
  lines: Float64Array;
}

/** Stands in for the columns that the last pack lacks: they all land in one spare bin past the real ones. */
function packStarts(bins: Bins, first: number, stride: number): number[] {
  return [0, 1, 2, 3].map((index) => (bins.features[first + index]?.firstBin ?? bins.binCount) * stride);
}

/** Rows by bin and class. Counts are exact, so a node's can be had by subtracting its siblings' from its parent's. */
export class ClassCounts {
  constructor(
    private readonly counts: Int32Array,
    private readonly classCount: number,
  ) {}

  static *of(bins: Bins, lineup: Lineup, start: number, end: number, classCount: number): Steps<ClassCounts> {
    const counts = new Int32Array(bins.binCount * classCount);
    const ofPack = new Int32Array(classCount << 10);
    for (let first = 0; first < bins.features.length; first += PACK_SIZE) {
      countPack(ofPack.fill(0), lineup.packs[first / PACK_SIZE], lineup.targets as Int32Array, start, end);
      for (const binned of bins.features.slice(first, first + PACK_SIZE)) unpack(ofPack, binned, counts, classCount);
      yield;
    }
    return new ClassCounts(counts, classCount);
  }

  asBequest(): Int32Array {
    return this.counts;
  }

  subtract(part: ClassCounts): void {
    for (let i = 0; i < this.counts.length; i++) this.counts[i] -= part.counts[i];
  }

  /** Writes one tally line per bin. */
  toLines(bins: Bins, { slotCount, slotClasses, stride }: NodeSample, lines: Float64Array): void {
    const { counts, classCount } = this;
    for (let bin = 0; bin < bins.binCount; bin++) {
      let rows = 0;
      for (let slot = 0; slot < slotCount; slot++) {
        const count = counts[bin * classCount + slotClasses[slot]];
        lines[bin * stride + slot] = count;
        rows += count;
      }
      lines[bin * stride + slotCount] = lines[bin * stride + slotCount + 1] = rows;
    }
  }
}

/** Counts by class, then column of the pack, then bin: fixed strides make the index two bit operations. */
function countPack(counts: Int32Array, pack: Int32Array, labels: Int32Array, start: number, end: number): void {
  for (let i = start; i < end; i++) {
    const word = pack[i];
    const base = labels[i] << 10;
    counts[base | (word & 255)]++;
    counts[base | 256 | ((word >>> 8) & 255)]++;
    counts[base | 512 | ((word >>> 16) & 255)]++;
    counts[base | 768 | (word >>> 24)]++;
  }
}

function unpack(
  ofPack: Int32Array,
  { firstBin, binCount, shift }: BinnedFeature,
  counts: Int32Array,
  classCount: number,
): void {
  for (let label = 0; label < classCount; label++) {
    const from = (label << 10) | (shift << 5);
    for (let bin = 0; bin <= binCount; bin++) counts[(firstBin + bin) * classCount + label] = ofPack[from + bin];
  }
}

/** Writes one tally line per bin from the rows themselves. Subtracting sums of floats would lose digits. */
export function* sumLines({ bins, packs, lines }: Histogram, sample: NodeSample): Steps<void> {
  lines.fill(0, 0, (bins.binCount + 1) * sample.stride);
  for (let first = 0; first < bins.features.length; first += PACK_SIZE) {
    sumPack(lines, packStarts(bins, first, sample.stride), packs[first / PACK_SIZE], sample);
    yield;
  }
  for (let bin = 0; bin < bins.binCount; bin++) sample.complete(lines, bin * sample.stride);
}

function sumPack(lines: Float64Array, starts: number[], pack: Int32Array, sample: NodeSample): void {
  const { start, count, stride, slotCount, slots, deposits, weights, weighted } = sample;
  const a = starts[0] | 0;
  const b = starts[1] | 0;
  const c = starts[2] | 0;
  const d = starts[3] | 0;
  for (let i = 0; i < count; i++) {
    const word = pack[start + i];
    const slot = slots[i];
    const deposit = deposits[i];
    const weight = weights[i];
    addRow(lines, (a + Math.imul(word & 255, stride)) | 0, slotCount, slot, deposit, weighted, weight);
    addRow(lines, (b + Math.imul((word >>> 8) & 255, stride)) | 0, slotCount, slot, deposit, weighted, weight);
    addRow(lines, (c + Math.imul((word >>> 16) & 255, stride)) | 0, slotCount, slot, deposit, weighted, weight);
    addRow(lines, (d + Math.imul(word >>> 24, stride)) | 0, slotCount, slot, deposit, weighted, weight);
  }
}
