import type { ColumnReading, Percent } from "./reading";

/** Other ways to write a currency's sign. */
const CURRENCY_SIGNS: Record<string, string> = {
  ...Object.fromEntries(
    ["USD", "US$", "CAD", "CA$", "C$", "AUD", "AU$", "A$", "NZ$", "HK$"].map((code) => [code, "$"]),
  ),
  EUR: "€",
  GBP: "£",
  JPY: "¥",
  CNY: "¥",
  INR: "₹",
  Rs: "₹",
};

/** The unit that a number column's cells had at the fit, if they all had the same. */
export function unitOf({ format }: ColumnReading): string | undefined {
  return (format?.prefix ?? format?.suffix)?.trim();
}

export function isSameUnit(unit: string, other: string): boolean {
  const [one, two] = [unit, other].map((text) => text.replace(/\.$/, ""));
  return one === two || CURRENCY_SIGNS[one] === two || CURRENCY_SIGNS[two] === one;
}

/** In a column of percentages, a number with no sign that is no larger than this may be a fraction: 0.95 for 95%. */
export function largestFraction({ upTo = 100 }: ColumnReading): number {
  // New rows may pass the fit's largest value.
  return upTo / 50;
}

/** In a column of whole numbers, one with decimals below this size may be thousands: most loaders take 1.200 for 1.2. */
export function thousandsBelow({ whole, upTo = 0 }: ColumnReading): number | undefined {
  return whole && upTo > 1000 ? Math.min(1000, upTo / 1000) : undefined;
}

/** How many places the decimal point moves right between a number as written and its value in the tree. */
export function percentShift(column: ColumnReading, hasSign: boolean, percent?: Percent): number {
  return percent === "fraction" ? 2 * (Number(unitOf(column) === "%") - Number(hasSign)) : 0;
}

/** Exact where multiplying is not: 0.57 × 100 is 56.99999999999999. */
export function shiftPoint(value: number, places: number): number {
  if (places === 0) return value;
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}
