import { countOf } from "../../wording/format";
import type { ReadNote } from "../../protocol/remedy";
import type { NumericColumn } from "../table";

/** Numbers that hardly anyone measures: -99, -999.9, -666666666, 9999, and the least 16-bit integer. */
const NINES = /^(-9{2,}(\.9+)?|9{3,}(\.9+)?|-([1-9])\4{2,}|-3276[78])$/;
/** These are also prices and losses, so they must lie further out. In percent, -100 is a total loss. */
const ROUND = /^-(?!100$)[1-9]0{2,}$/;
/** How far towards a marker any other value may reach. */
const REACH = { nines: 0.4, round: 0.15 };
const FEWEST_REPEATS = 3;
const OTHERS_JUDGED = 8;

/** @param found The columns in which each marker was blanked. */
export function sentinelNotes(found: Map<number, string[]>): ReadNote[] {
  return [...found].map(([value, names]) => ({
    kind: "sentinel",
    ...(names.length === 1 && { column: names[0] }),
    message:
      `${value} comes repeatedly in ${names.length === 1 ? `"${names[0]}"` : `${countOf(names.length, "column")}, such as "${names[0]}"`}, ` +
      `far from every other value, so it counts as missing. If it is a real value, read markers literally.`,
    remedy: { literal: ["markers"] },
  }));
}

/** Makes missing the typical markers that repeat far from a column's varied rest, and lists them in the column. */
export function blankSentinels(column: NumericColumn): void {
  const { values } = column;
  for (let markers = findSentinels(column); markers.length > 0; markers = findSentinels(column)) {
    column.markers = [...(column.markers ?? []), ...markers].sort((a, b) => a - b);
    for (let row = 0; row < values.length; row++) {
      if (!markers.includes(values[row])) continue;
      values[row] = NaN;
      column.missing++;
    }
  }
}

function findSentinels({ type, values, format }: NumericColumn): number[] {
  if (type !== "number" || format?.duration) return [];
  const ends = Float64Array.of(Infinity, -Infinity);
  widen(ends, values);
  const [low, high] = ends;
  // $999 is a price.
  const isAmount = /[%\p{Sc}]/u.test(`${format?.prefix}${format?.suffix}`);
  const reach = NINES.test(String(low)) ? REACH.nines : ROUND.test(String(low)) && !isAmount ? REACH.round : 0;
  const below = reach > 0 ? markersNear(values, low, reach) : [];
  return below.length === 0 && high > 0 && NINES.test(String(high)) && !isAmount
    ? markersNear(values, high, REACH.nines)
    : below;
}

/** Stretches `ends` to the lowest and highest value. The loop is quicker at the end of a function of its own. */
function widen(ends: Float64Array, values: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < ends[0]) ends[0] = value;
    if (value > ends[1]) ends[1] = value;
  }
}

/** An extreme value and the other markers beside it, or nothing if an ordinary value is within reach. */
function markersNear(values: Float64Array, extreme: number, reach: number): number[] {
  let repeats = 0;
  const isNines = NINES.test(String(extreme));
  const isLong = isNines && Math.abs(extreme) >= 999;
  // Surveys number their reasons for no answer: 997, 998 and 999.
  const isMarker = (value: number): boolean =>
    NINES.test(String(value)) || (isLong && Number.isInteger(value) && Math.abs(value - extreme) <= 4);
  const [markers, others] = [new Set([extreme]), new Set<number>()];
  for (const value of values) {
    if (value / extreme > reach) {
      if (!markers.has(value) && !isMarker(value)) return [];
      markers.add(value);
      repeats++;
    } else if (others.size < OTHERS_JUDGED && !Number.isNaN(value)) others.add(value);
  }
  // Among 49, 199 and 299, 999 is one more price.
  if (extreme > 0 && [...others].filter((value) => /\d9$/.test(String(value))).length > others.size / 2) return [];
  const fewest = isLong && extreme < 0 ? 2 : FEWEST_REPEATS;
  // Beside 0 and 1 alone, 999 may be a third code, but a negative marker is still one.
  return repeats >= fewest && others.size >= (extreme < 0 && isNines ? 2 : 3) ? [...markers] : [];
}
