import type { Column } from "./table";

/** How many different values a column has, not counting missing. It sorts a copy of a number or date column. */
export function distinctCount(column: Column): number {
  if (column.type === "category") return column.levels.length;
  // NaN sorts last.
  const sorted = column.values.toSorted().subarray(0, column.values.length - column.missing);
  return sorted.reduce((count, value, index) => count + Number(value !== sorted[index - 1]), 0);
}
