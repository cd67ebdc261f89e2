import { countOf } from "../../wording/format";
import type { ReadNote } from "../../protocol/remedy";
import type { Column } from "../table";

const LOW_SENTINEL = /^-(9{2,}(\.9+)?|[1-9]0{2,})$/;
const HIGH_SENTINEL = /^9{3,}(\.9+)?$/;

/** Points out numbers such as -999 that may stand for "not measured". Only the file's owner knows, so they stay. */
export function sentinelNotes(found: Map<number, string[]>): ReadNote[] {
  return [...found].map(([value, names]) => ({
    kind: "sentinel",
    ...(names.length === 1 && { column: names[0] }),
    message:
      `${value} comes repeatedly in ${names.length === 1 ? `"${names[0]}"` : `${countOf(names.length, "column")}, such as "${names[0]}"`}, ` +
      `far from every other value. It is read as a number; if it means missing, list it as a missing value.`,
    remedy: { missing: [String(value)] },
  }));
}

/** A column's lowest or highest value, if it is a typical marker, repeats, and lies far from the varied rest. */
export function findSentinel(column: Column): number | undefined {
  if (column.type !== "number") return undefined;
  const { values } = column;
  let [low, high] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < low) low = values[row];
    if (values[row] > high) high = values[row];
  }
  if (LOW_SENTINEL.test(String(low)) && standsApart(values, low)) return low;
  return HIGH_SENTINEL.test(String(high)) && standsApart(values, high) ? high : undefined;
}

function standsApart(values: Float64Array, extreme: number): boolean {
  let repeats = 0;
  const others = new Set<number>();
  for (const value of values) {
    if (value === extreme) repeats++;
    else if (value / extreme > 0.4) return false;
    else if (others.size < 3 && !Number.isNaN(value)) others.add(value);
  }
  return repeats >= 3 && others.size === 3;
}
