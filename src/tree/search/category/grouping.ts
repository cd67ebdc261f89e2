import type { CutScorer } from "../cut-scorer";
import type { LevelTable } from "./level-table";

/** A side that falls to this share of its weight has lost too many of its tally's digits. */
const LEAST_SHARE_LEFT = 0.25;

/** What `Grouping.running` holds: each side's tally, the most it has weighed, and how many more updates they may take. */
const [LEFT_TALLY, RIGHT_TALLY, LEFT_PEAK, RIGHT_PEAK, UPDATES_LEFT] = [0, 1, 2, 3, 4];
const RUNNING = 5;

/**
 * A division of a node's levels in two, which changes a level at a time. In a sparse table a move updates the sides'
 * tallies for just that level's classes. They are taken afresh after as many updates as there are classes, which at
 * most doubles the work and gathers no more rounding than one sum over the classes.
 */
export class Grouping {
  /** The tally line of the levels on the left. */
  readonly left: Float64Array;
  /** By line: 1 for a level on the left. */
  onLeft = new Uint8Array(0);
  /** The present figures, followed by those from before the last move. */
  private readonly running = new Float64Array(2 * RUNNING);

  constructor(
    private readonly cuts: CutScorer,
    private readonly levels: LevelTable,
  ) {
    this.left = new Float64Array(cuts.sample.total.length);
  }

  /** Puts every level on the right. */
  clear(): void {
    const { size } = this.levels;
    if (this.onLeft.length < size) this.onLeft = new Uint8Array(2 * size);
    for (let slot = 0; slot < this.cuts.sample.stride; slot++) this.left[slot] = 0;
    for (let line = 0; line < size; line++) this.onLeft[line] = 0;
    this.running[UPDATES_LEFT] = -1;
  }

  move(line: number): void {
    if (this.levels.isSparse) this.updateTallies(line);
    this.flip(line);
  }

  /** Takes back the last move. */
  undo(line: number): void {
    this.flip(line);
    for (let i = 0; i < RUNNING; i++) this.running[i] = this.running[RUNNING + i];
  }

  score(): number {
    const { cuts, left, running } = this;
    if (!this.levels.isSparse) return cuts.ofCut(left);
    const leftWeight = left[cuts.sample.slotCount];
    const rightWeight = cuts.totalWeight - leftWeight;
    if (running[UPDATES_LEFT] < 0 || this.hasFallenTo(LEAST_SHARE_LEFT)) this.tallyAfresh();
    running[LEFT_PEAK] = Math.max(running[LEFT_PEAK], leftWeight);
    running[RIGHT_PEAK] = Math.max(running[RIGHT_PEAK], rightWeight);
    return cuts.ofTally(running[LEFT_TALLY], leftWeight) + cuts.ofTally(running[RIGHT_TALLY], rightWeight);
  }

  private flip(line: number): void {
    this.levels.addTo(this.left, line, 1 - 2 * this.onLeft[line]);
    this.onLeft[line] ^= 1;
  }

  private updateTallies(line: number): void {
    const { left, running } = this;
    const { scorer, sample } = this.cuts;
    const { total } = sample;
    const { starts, ends, slots, amounts } = this.levels.classes;
    // Done early, since an undo would discard tallies that were taken after the move.
    if (running[UPDATES_LEFT] < ends[line] - starts[line] || this.hasFallenTo(2 * LEAST_SHARE_LEFT)) this.tallyAfresh();
    for (let i = 0; i < RUNNING; i++) running[RUNNING + i] = running[i];
    running[UPDATES_LEFT] -= ends[line] - starts[line];
    const sign = 1 - 2 * this.onLeft[line];
    for (let entry = starts[line]; entry < ends[line]; entry++) {
      const before = left[slots[entry]];
      const after = before + sign * amounts[entry];
      const whole = total[slots[entry]];
      const shrinking = sign < 0 ? LEFT_TALLY : RIGHT_TALLY;
      if (scorer.canShrink?.(running[shrinking], sign < 0 ? before : whole - before) === false)
        running[UPDATES_LEFT] = -1;
      running[LEFT_TALLY] = scorer.tally(running[LEFT_TALLY], before, after);
      running[RIGHT_TALLY] = scorer.tally(running[RIGHT_TALLY], whole - before, whole - after);
    }
  }

  private hasFallenTo(share: number): boolean {
    const { cuts, running } = this;
    const leftWeight = this.left[cuts.sample.slotCount];
    return leftWeight < share * running[LEFT_PEAK] || cuts.totalWeight - leftWeight < share * running[RIGHT_PEAK];
  }

  private tallyAfresh(): void {
    const { left, running } = this;
    const { scorer, sample } = this.cuts;
    const { total, slotCount } = sample;
    running[UPDATES_LEFT] = slotCount;
    running[LEFT_PEAK] = left[slotCount];
    running[RIGHT_PEAK] = total[slotCount] - left[slotCount];
    for (let slot = 0, leftTally = 0, rightTally = 0; slot < slotCount; slot++) {
      running[LEFT_TALLY] = leftTally = scorer.tally(leftTally, 0, left[slot]);
      running[RIGHT_TALLY] = rightTally = scorer.tally(rightTally, 0, total[slot] - left[slot]);
    }
  }
}
