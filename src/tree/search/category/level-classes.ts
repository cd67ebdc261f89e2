import type { NodeSample } from "../node-sample";

/**
 * For each level of a category column, the classes that it has in a node and their weights. That is at most an entry
 * for each row, where tally lines would have one for every pair of level and class.
 */
export class LevelClasses {
  /** By position in the node: the row's level. The caller sets these. */
  lineOfRow = new Int32Array(0);
  /** A level's entries run from `starts[line]` up to `ends[line]`. */
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  slots = new Int32Array(0);
  amounts = new Float64Array(0);
  /** By slot: its latest entry. */
  private readonly entryOfSlot: Int32Array;

  constructor(private readonly sample: NodeSample) {
    this.entryOfSlot = new Int32Array(sample.total.length);
  }

  reserve(): void {
    const { count } = this.sample;
    if (this.slots.length >= count) return;
    [this.lineOfRow, this.starts, this.ends, this.slots] = [0, 1, 2, 3].map(() => new Int32Array(count));
    this.amounts = new Float64Array(count);
  }

  /** @param sizes By level: its weight, then its rows. */
  collect(sizes: Float64Array, levelCount: number): void {
    const { starts, ends } = this;
    for (let line = 0, start = 0; line < levelCount; start += sizes[2 * line + 1] | 0, line++)
      starts[line] = ends[line] = start;
    this.placeRows();
    this.entryOfSlot.fill(-1, 0, this.sample.slotCount);
    this.mergeClasses(levelCount);
  }

  amountOf(line: number, slot: number): number {
    const { slots, ends } = this;
    for (let entry = this.starts[line]; entry < ends[line]; entry++)
      if (slots[entry] === slot) return this.amounts[entry];
    return 0;
  }

  private placeRows(): void {
    const { lineOfRow, ends, slots, amounts, sample } = this;
    for (let i = 0; i < sample.count; i++) {
      const entry = ends[lineOfRow[i]]++;
      slots[entry] = sample.slots[i];
      amounts[entry] = sample.weights[i];
    }
  }

  private mergeClasses(levelCount: number): void {
    const { starts, ends, slots, amounts, entryOfSlot } = this;
    for (let line = 0; line < levelCount; line++) {
      let end = starts[line];
      for (let entry = end; entry < ends[line]; entry++) {
        const slot = slots[entry];
        if (entryOfSlot[slot] >= starts[line]) amounts[entryOfSlot[slot]] += amounts[entry];
        else {
          slots[end] = slot;
          amounts[end] = amounts[entry];
          entryOfSlot[slot] = end++;
        }
      }
      ends[line] = end;
    }
  }
}
