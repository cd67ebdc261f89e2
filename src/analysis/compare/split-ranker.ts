import type { Mark } from "../../protocol/comparison";
import type { Condition } from "../../model/condition";
import type { Steps } from "../../runtime/steps";
import { findColumn } from "../column-names";
import { rankRivals } from "../inspect/rivals";
import type { Plan } from "../fit/plan";
import { SplitTrials, type TrialSplit } from "../trial-split";

const FIRST_RIVALS = 4;

/** A split under one recipe's criterion. */
interface RankedSplit {
  condition: Condition;
  gain: number;
  /** What gain is divided by to rank: the split information with gain ratio, and otherwise 1. */
  divisor: number;
}

export type ScoredSplit = RankedSplit & TrialSplit;

/** Scores and ranks splits of one node's rows as one recipe would. */
export class SplitRanker {
  /** By column: the best split that this recipe allows. Columns that trail every choice may be absent. */
  private readonly bests = new Map<string, RankedSplit>();
  private readonly trials: SplitTrials;
  private averageGain = 0;

  constructor(
    readonly plan: Plan,
    private readonly rows: Int32Array,
  ) {
    this.trials = new SplitTrials(plan.set, rows, plan.options);
  }

  /** Finds the best split of every column that could rank with some choices. Call it before ranking them. */
  *findColumnBests(choices: ScoredSplit[]): Steps<void> {
    if (choices.length === 0) return;
    const { plan, rows } = this;
    const every = plan.set.features.length;
    let ranking = yield* rankRivals(plan, rows, undefined, this.byRatio ? every : FIRST_RIVALS);
    // Choices nearly always rank high, and the search skips most cuts when it needs only the best few columns.
    const last = ranking.rivals.at(-1)!;
    if (ranking.hasMore && choices.some(({ gain }) => this.sign(gain - last.gain) <= 0))
      ranking = yield* rankRivals(plan, rows, undefined, every);
    for (const { condition, gain, ratio } of ranking.rivals)
      this.bests.set(condition.column, { condition, gain, divisor: ratio ? gain / ratio : 1 });
    this.averageGain = ranking.averageGain ?? 0;
  }

  score(condition: Condition, trials: SplitTrials = this.trials): ScoredSplit {
    // The table's own column, since this recipe's may be binned and another's threshold may fall inside a bin.
    const trial = trials.score(condition, findColumn(this.plan.table, condition.column));
    return { ...trial, condition, gain: trial.node.gain!, divisor: trial.node.splitInformation || 1 };
  }

  /** @param choices The splits that the trees made, this one among them. */
  mark(entry: ScoredSplit, choices: ScoredSplit[]): Mark {
    const isChosen = (best: RankedSplit): boolean =>
      choices.some((choice) => choice.condition.column === best.condition.column && this.order(choice, best) === 0);
    const field = [...choices, ...[...this.bests.values()].filter((best) => !isChosen(best))];
    const orders = field
      .filter((other) => other !== entry)
      .map((other) => Number(this.competes(other)) - Number(this.competes(entry)) || this.order(other, entry));
    return {
      gain: entry.gain,
      ratio: this.byRatio ? entry.gain / entry.divisor : undefined,
      rank: 1 + orders.filter((order) => order > 0).length,
      tied: orders.includes(0),
    };
  }

  get byRatio(): boolean {
    return this.plan.options.criterion.ranksByRatio === true;
  }

  /** Positive if `a` scores higher, and 0 if the difference could be rounding. */
  order(a: RankedSplit, b: RankedSplit): number {
    return this.sign(a.gain * b.divisor - b.gain * a.divisor, Math.max(a.divisor, b.divisor));
  }

  orderByGain(a: RankedSplit, b: RankedSplit): number {
    return this.sign(a.gain - b.gain);
  }

  orderWithoutLambda(a: ScoredSplit, b: ScoredSplit): number {
    const trials = new SplitTrials(this.plan.set, this.rows, { ...this.plan.options, lambda: 0 });
    return this.orderByGain(this.score(a.condition, trials), this.score(b.condition, trials));
  }

  /** How a split's gain stands to the best that this recipe finds in its column. */
  orderInColumn(entry: RankedSplit): number {
    const best = this.bests.get(entry.condition.column);
    return best ? this.orderByGain(entry, best) : 1;
  }

  isBelowAverage(entry: RankedSplit): boolean {
    return this.sign(entry.gain - this.averageGain) < 0;
  }

  /** Gain ratio considers one cut of each column, picked by gain. Another with as much gain may have a higher ratio. */
  isBeatenInColumn(entry: RankedSplit): boolean {
    const order = this.orderInColumn(entry);
    return order < 0 || (order === 0 && this.order(entry, this.bests.get(entry.condition.column)!) !== 0);
  }

  private competes(entry: RankedSplit): boolean {
    return !this.byRatio || (!this.isBelowAverage(entry) && !this.isBeatenInColumn(entry));
  }

  private sign(difference: number, scale: number = 1): number {
    return Math.abs(difference) <= this.trials.tolerance * scale ? 0 : Math.sign(difference);
  }
}
