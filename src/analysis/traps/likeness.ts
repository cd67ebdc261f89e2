import { bisectLeft, bisectRight } from "d3-array";
import { cellsAt, type TargetValues } from "../../tree/training-set";

const MOST_RANKS = 512;
/** Standard errors by which a likeness must pass zero, given that every column is tried. */
const SURE = 4;

/** Some rows' targets, in a form in which no outlier can decide how far apart two are. */
export class Targets {
  /** By position: the class, or the number's rank among some of the others. */
  readonly values: Float64Array;
  private readonly areClasses: boolean;
  /** The mean and standard deviation of the distance between unrelated rows. */
  readonly usual: number;
  private readonly spread: number;

  constructor(outcome: TargetValues, rows: Int32Array) {
    this.areClasses = outcome.task === "classification";
    this.values =
      outcome.task === "classification"
        ? Float64Array.from(cellsAt(outcome.labels, rows))
        : ranksOf(cellsAt(outcome.values, rows));
    let [sum, squares] = [0, 0];
    for (let i = 0; i < rows.length; i++) {
      const distance = this.distance(i, (Math.imul(i + 1, 0x9e3779b1) >>> 4) % rows.length);
      sum += distance;
      squares += distance * distance;
    }
    this.usual = sum / rows.length;
    this.spread = Math.sqrt(Math.max(0, squares / rows.length - this.usual ** 2));
  }

  distance(a: number, b: number): number {
    const gap = this.values[a] - this.values[b];
    return this.areClasses ? +(gap !== 0) : gap * gap;
  }

  /**
   * How much nearer the targets of some pairs are than those of others or, without them, of unrelated rows. Like a
   * correlation it is at most 1. It is 0 if chance could explain it.
   */
  likeness(pairs: Pairs, others?: Pairs): number {
    const gap = (others ? others.distance / others.count : this.usual) - pairs.distance / pairs.count;
    const error = this.spread * Math.sqrt(1 / pairs.count + (others ? 1 / others.count : 0));
    return gap > SURE * error ? Math.min(1, gap / this.usual) : 0;
  }
}

/** A count of pairs of rows, and the sum of the distances between their targets. */
export interface Pairs {
  count: number;
  distance: number;
}

function ranksOf(values: Float64Array): Float64Array {
  const step = Math.ceil(values.length / MOST_RANKS);
  const marks = values.filter((_, position) => position % step === 0).sort();
  return values.map((value) => bisectLeft(marks, value) + bisectRight(marks, value));
}
