import type { ColumnReading } from "../../model/saved/reading";
import { largestFraction, unitOf } from "../../model/saved/units";
import { ReadError } from "../../protocol/remedy";
import { quoted } from "../columns/category-column";

/** The numbers without a percent sign, and those of them that could be fractions. */
export interface PercentCounts {
  unsigned: number;
  small: number;
  example: string;
}

/** Watches a column that was fitted on percentages for fractions, such as 0.95 for 95%. */
export class PercentCheck {
  readonly counts: PercentCounts = { unsigned: 0, small: 0, example: "" };
  private readonly largest: number;

  private constructor(private readonly column: ColumnReading) {
    this.largest = largestFraction(column);
  }

  static of(column: ColumnReading): PercentCheck | undefined {
    return unitOf(column) === "%" ? new PercentCheck(column) : undefined;
  }

  add(cell: string, value: number): void {
    if (value === 0 || /[%％]/.test(cell)) return;
    this.counts.unsigned++;
    if (Math.abs(value) <= this.largest && this.counts.small++ === 0) this.counts.example = cell.trim();
  }

  addCounts({ unsigned, small, example }: PercentCounts): void {
    this.counts.unsigned += unsigned;
    this.counts.small += small;
    this.counts.example ||= example;
  }

  /** Set if most numbers without a percent sign are small enough to be fractions. */
  get fault(): ReadError | undefined {
    if (this.counts.small <= this.counts.unsigned / 2) return undefined;
    return new ReadError(
      `"${this.column.name}" had percent signs when the tree was fitted, but here it has numbers such as ` +
        `${quoted(this.counts.example)}. Say whether they are fractions, as in 0.95 for 95%, or points.`,
      { percent: null },
    );
  }
}
