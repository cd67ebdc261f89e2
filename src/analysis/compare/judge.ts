import { mean } from "d3-array";
import type { Mark } from "../../model/comparison";
import type { Condition } from "../../model/condition";
import { conditionOf } from "../../tree/cut-condition";
import { Splitter } from "../../tree/splitter";
import type { Steps } from "../../tree/steps";
import { findColumn } from "../column-names";
import type { Plan } from "../plan";
import { SplitTrials, type TrialSplit } from "../trial-split";

/** A split under one judge's criterion. */
export interface Entry extends TrialSplit {
  condition: Condition;
  gain: number;
  /** What gain is divided by to rank: the split information with gain ratio, and otherwise 1. */
  divisor: number;
}

/** Scores and ranks splits of one node's rows as one recipe would. */
export class Judge {
  /** By column: the best split that this recipe allows. */
  private readonly bests = new Map<string, Entry>();
  private readonly trials: SplitTrials;
  private averageGain = 0;

  private constructor(
    readonly plan: Plan,
    private readonly rows: Int32Array,
  ) {
    this.trials = new SplitTrials(plan.set, rows, plan.options);
  }

  static *of(plan: Plan, rows: Int32Array): Steps<Judge> {
    const judge = new Judge(plan, rows);
    const { sample, index, search } = new Splitter(plan.set, rows, plan.options, true);
    sample.load(0, rows.length);
    if (sample.pure) return judge;
    yield* index.prepare();
    const { numeric } = yield* index.open(undefined);
    yield* search.run(numeric, new Uint8Array(plan.set.features.length).fill(1));
    for (const cut of search.contest.entries) {
      const condition = conditionOf(cut, sample);
      judge.bests.set(condition.column, judge.score(condition));
      yield;
    }
    judge.averageGain = mean(judge.bests.values(), ({ gain }) => gain) ?? 0;
    return judge;
  }

  score(condition: Condition, trials: SplitTrials = this.trials): Entry {
    // The table's own column, since this recipe's may be binned and another's threshold may fall inside a bin.
    const trial = trials.score(condition, findColumn(this.plan.table, condition.column));
    return { ...trial, condition, gain: trial.node.gain!, divisor: trial.node.splitInformation || 1 };
  }

  /** @param choices The splits that the trees made, this one among them. */
  mark(entry: Entry, choices: Entry[]): Mark {
    const isChosen = (best: Entry): boolean =>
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
  order(a: Entry, b: Entry): number {
    return this.sign(a.gain * b.divisor - b.gain * a.divisor, Math.max(a.divisor, b.divisor));
  }

  orderByGain(a: Entry, b: Entry): number {
    return this.sign(a.gain - b.gain);
  }

  orderWithoutLambda(a: Entry, b: Entry): number {
    const trials = new SplitTrials(this.plan.set, this.rows, { ...this.plan.options, lambda: 0 });
    return this.orderByGain(this.score(a.condition, trials), this.score(b.condition, trials));
  }

  /** How a split's gain stands to the best that this recipe finds in its column. */
  orderInColumn(entry: Entry): number {
    const best = this.bests.get(entry.condition.column);
    return best ? this.orderByGain(entry, best) : 1;
  }

  isBelowAverage(entry: Entry): boolean {
    return this.sign(entry.gain - this.averageGain) < 0;
  }

  /** Gain ratio hears only each column's cut with the most gain, and only if that gain is at least average. */
  private competes(entry: Entry): boolean {
    return !this.byRatio || (!this.isBelowAverage(entry) && this.orderInColumn(entry) >= 0);
  }

  private sign(difference: number, scale: number = 1): number {
    return Math.abs(difference) <= this.trials.tolerance * scale ? 0 : Math.sign(difference);
  }
}
