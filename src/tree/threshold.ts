import type { ValueFormat } from "../model/column";

const CALENDAR_STEPS = [86_400_000, 3_600_000, 60_000, 1000, 1];

/** The shortest number near the midpoint that sends `low` left and `high` right under `x <= threshold`. */
export function thresholdBetween(low: number, high: number, format?: ValueFormat): number {
  // Halving first keeps the sum of two huge neighbours finite.
  const middle = low / 2 + high / 2;
  if (format?.calendar) return momentBetween(low, middle);
  for (let digits = 6; digits <= 17; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (low < rounded && rounded < high) return rounded;
  }
  return low;
}

/** Dates have no digits to round, so take the last whole day before the midpoint, or hour, minute and so on. */
function momentBetween(low: number, middle: number): number {
  return CALENDAR_STEPS.map((step) => Math.floor(middle / step) * step).find((moment) => moment >= low) ?? low;
}
