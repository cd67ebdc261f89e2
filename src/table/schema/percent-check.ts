import type { ColumnReading } from "../../model/saved/reading";
import { largestFraction, unitOf } from "../../model/saved/units";
import { ReadError } from "../../protocol/remedy";
import { quoted } from "../columns/category-column";

/** Watches a column that was fitted on percentages for fractions, such as 0.95 for 95%. */
export class PercentCheck {
  private unsigned = 0;
  private small = 0;
  private example = "";
  private readonly largest: number;

  private constructor(private readonly column: ColumnReading) {
    this.largest = largestFraction(column);
  }

  static of(column: ColumnReading): PercentCheck | undefined {
    return unitOf(column) === "%" ? new PercentCheck(column) : undefined;
  }

  add(cell: string, value: number): void {
    if (value === 0 || /[%％]/.test(cell)) return;
    this.unsigned++;
    if (Math.abs(value) <= this.largest && this.small++ === 0) this.example = cell.trim();
  }

  /** Set if most numbers without a percent sign are small enough to be fractions. */
  get fault(): ReadError | undefined {
    if (this.small <= this.unsigned / 2) return undefined;
    return new ReadError(
      `"${this.column.name}" had percent signs when the tree was fitted, but here it has numbers such as ` +
        `${quoted(this.example)}. Say whether they are fractions, as in 0.95 for 95%, or points.`,
      { percent: null },
    );
  }
}
