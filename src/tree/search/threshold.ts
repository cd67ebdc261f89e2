import type { ValueFormat } from "../../model/column";

const CALENDAR_STEPS = [86_400_000, 3_600_000, 60_000, 1000, 1];
const EXACT_POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** The shortest number near the midpoint that sends `low` left and `high` right under `x <= threshold`. */
export function thresholdBetween(low: number, high: number, format?: ValueFormat): number {
  // Halving first keeps the sum of two huge neighbours finite.
  const middle = low / 2 + high / 2;
  if (format?.calendar) return momentBetween(low, middle);
  for (let digits = 6; digits <= 17; digits++) {
    const rounded = toDigits(middle, digits);
    if (low < rounded && rounded < high) return rounded;
  }
  return low;
}

/** `toPrecision` is slow, so it only gets the numbers that scaling and rounding might get wrong. */
function toDigits(value: number, digits: number): number {
  const decimals = digits - 1 - Math.floor(Math.log10(Math.abs(value)));
  if (digits <= 12 && decimals >= 0 && decimals < EXACT_POWERS.length) {
    const scaled = value * EXACT_POWERS[decimals];
    const whole = Math.round(scaled);
    const hasDigits = Math.abs(scaled) >= EXACT_POWERS[digits - 1] && Math.abs(scaled) < EXACT_POWERS[digits];
    if (hasDigits && Math.abs(scaled - whole) < 0.499) return whole / EXACT_POWERS[decimals];
  }
  return Number(value.toPrecision(digits));
}

/** Dates have no digits to round, so take the last whole day before the midpoint, or hour, minute and so on. */
function momentBetween(low: number, middle: number): number {
  return CALENDAR_STEPS.map((step) => Math.floor(middle / step) * step).find((moment) => moment >= low) ?? low;
}
