import type { CategoryColumn } from "../../../table/table";
import type { BestSplitTracker } from "../best-split-tracker";
import type { CutScorer } from "../cut-scorer";
import { Grouping } from "./grouping";
import { LevelTable } from "./level-table";
import type { Sorter } from "../sorter";

/** Up to this many levels, not counting missing values, every grouping can be tried. */
export const EXHAUSTIVE_LEVELS = 12;
/** Past that, levels are ordered by the rate of each of this many classes, the largest first. */
const ORDERING_CLASSES = 8;
const IMPROVEMENT_PASSES = 8;

/** Finds a category column's best division into two groups, or scores one child per level. */
export class CategorySearch {
  readonly levels: LevelTable;
  /** Called with every allowed grouping that is tried. */
  onGrouping?: (groups: number[][], score: number) => void;

  /** The one being tried. */
  private readonly grouping: Grouping;
  /** By line: 1 for a level on the left of the best grouping so far. */
  private bestOnLeft = new Uint8Array(0);
  private bestScore = -Infinity;
  private bestWeight = NaN;
  private tied = false;
  /** The best score that only the minimum leaf size ruled out. */
  private forbiddenScore = -Infinity;

  constructor(
    private readonly cuts: CutScorer,
    private readonly tracker: BestSplitTracker,
    sorter: Sorter,
  ) {
    this.levels = new LevelTable(cuts.sample, sorter);
    this.grouping = new Grouping(cuts, this.levels);
  }

  search(feature: number, multiway: boolean): void {
    const { levels, cuts } = this;
    levels.load(feature);
    if (!this.onGrouping && !levels.hasSpread(cuts.spreadFor(this.tracker.bar(feature)), cuts)) return;
    levels.order();
    if (levels.size < 2) return;
    const isOrdered = (cuts.sample.set.features[feature] as CategoryColumn).order !== undefined;
    if (multiway && !isOrdered) return this.offerEachLevel(feature);
    if (this.bestOnLeft.length < levels.size) this.bestOnLeft = new Uint8Array(2 * levels.size);
    if (isOrdered) this.findCut();
    else this.findGrouping();
    const cut = this.bestScore > -Infinity && this.tracker.admit(feature, this.bestScore, false);
    if (!cut) return;
    cut.groups = this.groupsOf(this.bestOnLeft);
    cut.leftWeight = this.bestWeight;
    cut.tied = this.tied;
  }

  private offerEachLevel(feature: number): void {
    const { levels, cuts } = this;
    const lines = Array.from(levels.byCode.subarray(0, levels.size));
    if (lines.some((line) => levels.rowsOf(line) < this.tracker.minLeaf)) return;
    const score = lines.reduce((sum, line) => sum + levels.scoreOf(line, cuts), 0);
    const groups = lines.map((line) => [levels.codes[line]]);
    this.onGrouping?.(groups, score);
    const cut = this.tracker.admit(feature, score, false);
    if (!cut) return;
    cut.groups = groups;
    cut.groupWeights = lines.map((line) => levels.weightOf(line));
  }

  private findGrouping(): void {
    const { levels, cuts } = this;
    const few = levels.size - Number(levels.hasMissing) <= EXHAUSTIVE_LEVELS;
    const orderable = cuts.sample.slotCount === 2 && cuts.convex;
    this.bestScore = this.forbiddenScore = -Infinity;
    if (few && (!orderable || this.onGrouping)) return this.tryAll();
    if (!orderable) {
      for (const slot of this.largestSlots()) this.tryPrefixes(levels.orderBy(slot));
      return this.improve();
    }
    // The best grouping is a cut of the levels in order of rate or mean, unless the minimum leaf size forbids that cut.
    this.tryPrefixes(levels.orderBy(1));
    if (this.forbiddenScore <= this.bestScore + cuts.tolerance) return;
    if (!few) return this.improve();
    this.bestScore = -Infinity;
    this.tryAll();
  }

  /** Cuts the levels in the order of their codes, with missing values on either side. */
  private findCut(): void {
    const { size, byCode, hasMissing } = this.levels;
    this.bestScore = -Infinity;
    this.tryPrefixes(byCode);
    // The last of these cuts would again set the missing values against all the rest.
    if (hasMissing) this.tryPrefixes(Int32Array.of(...byCode.subarray(1, size), byCode[0]), size - 2);
  }

  private largestSlots(): number[] {
    const { slotCount, total } = this.cuts.sample;
    const most = slotCount === 2 ? 1 : ORDERING_CLASSES;
    const largest: number[] = [];
    for (let slot = 0; slot < slotCount; slot++) {
      let place = largest.length;
      // Balanced classes weigh the same but for rounding.
      while (place > 0 && total[slot] > total[largest[place - 1]] * (1 + 1e-11)) place--;
      if (place === most) continue;
      largest.splice(place, 0, slot);
      if (largest.length > most) largest.pop();
    }
    return largest;
  }

  /** A Gray code visits every grouping by moving one level at a time. The last level stays on the right. */
  private tryAll(): void {
    const { size, byCode } = this.levels;
    this.grouping.clear();
    for (let step = 1; step < 1 << (size - 1); step++) {
      this.grouping.move(byCode[31 - Math.clz32(step & -step)]);
      if (this.consider()) this.keep();
    }
  }

  private tryPrefixes(order: Int32Array, count: number = this.levels.size - 1): void {
    const { size } = this.levels;
    this.grouping.clear();
    let best = -1;
    for (let i = 0; i < count; i++) {
      this.grouping.move(order[i]);
      if (this.consider()) best = i;
    }
    if (best >= 0) for (let i = 0; i < size; i++) this.bestOnLeft[order[i]] = +(i <= best);
  }

  /** Moves single levels across the best grouping for as long as that gains. */
  private improve(): void {
    const { size, byCode } = this.levels;
    if (this.bestScore === -Infinity) return;
    this.grouping.clear();
    for (let line = 0; line < size; line++) if (this.bestOnLeft[line]) this.grouping.move(line);
    for (let pass = 0, gained = true; gained && pass < IMPROVEMENT_PASSES; pass++) {
      gained = false;
      for (let i = 0; i < size; i++) {
        this.grouping.move(byCode[i]);
        if (this.consider()) gained = true;
        else this.grouping.undo(byCode[i]);
      }
    }
    this.keep();
    // This search can score one grouping twice, so an equal score does not mean a tie.
    this.tied = false;
  }

  private keep(): void {
    for (let line = 0; line < this.levels.size; line++) this.bestOnLeft[line] = this.grouping.onLeft[line];
  }

  /** Scores the grouping being tried, and returns whether it is the best so far. */
  private consider(): boolean {
    const { grouping, cuts } = this;
    const { left } = grouping;
    const { slotCount } = cuts.sample;
    const score = grouping.score();
    if (!this.tracker.allows(left[slotCount + 1])) {
      if (score > this.forbiddenScore) this.forbiddenScore = score;
      return false;
    }
    this.onGrouping?.(this.groupsOf(grouping.onLeft), score);
    if (score < this.bestScore - cuts.tolerance) return false;
    this.tied = score <= this.bestScore + cuts.tolerance;
    if (this.tied) return false;
    this.bestScore = score;
    this.bestWeight = left[slotCount];
    return true;
  }

  private groupsOf(onLeft: Uint8Array): number[][] {
    const { size, byCode, codes } = this.levels;
    const groups: number[][] = [[], []];
    for (let i = 0; i < size; i++) groups[1 - onLeft[byCode[i]]].push(codes[byCode[i]]);
    return groups;
  }
}
