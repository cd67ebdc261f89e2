import { DATE_ORDERS, DECIMAL_MARKS, type ReadOptions } from "../../model/read-options";
import { DateSpelling, TimeSpelling } from "./dates";
import type { MissingRules } from "./missing";
import { isCode, NumberSpelling } from "./numbers";
import type { Tally } from "./tally";

/** One way of writing numbers or dates. Its `parse` gives NaN for a cell that is not written that way. */
export type Spelling = NumberSpelling | DateSpelling | TimeSpelling;

/** A column with more different non-values than this is text, which spares trying every spelling on all of it. */
export const MOST_STRAY_TEXTS = 10_000;

/** The spellings that a column may have, given the type that the user asked for, if any. */
export function spellingsFor({ decimal, dateOrder }: ReadOptions, type?: "number" | "date"): Spelling[] {
  const asked = { order: dateOrder !== undefined, type: type === "date" };
  return [
    ...(decimal ? [decimal] : DECIMAL_MARKS).map((mark) => new NumberSpelling(mark, type === "number")),
    ...(dateOrder ? [dateOrder] : DATE_ORDERS).map((order) => new DateSpelling(order, asked)),
    new TimeSpelling(),
  ].filter((spelling) => !type || spelling.type === type);
}

/** Whether the cells that are not values are few enough to be slips. */
export function areFewStrays(strays: number, filled: number): boolean {
  return strays <= filled / 20 || (strays <= 3 && strays <= filled / 5);
}

export interface Fit {
  /** The spellings that read the most cells. Empty if none reads even half. */
  best: Spelling[];
  /** Whether the column is one of numbers or dates. */
  convincing: boolean;
  /** A cell that stands in the way of that. */
  obstacle?: string;
}

/** Tries each spelling on a column's texts. */
export function fitSpellings({ texts, counts }: Tally, spellings: Spelling[], missing: MissingRules): Fit {
  const filled: number[] = [];
  let [cells, wordy] = [0, 0];
  const total = counts.reduce((sum, count) => sum + count, 0);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index].trim();
    if (missing.isMissingValue(text)) continue;
    filled.push(index);
    cells += counts[index];
    if (!/\p{Nd}/u.test(text)) wordy += counts[index];
    if (wordy > total / 2) return { best: [], convincing: false };
  }

  let fewest = { best: [] as Spelling[], count: cells / 2, strays: [] as string[] };
  for (const spelling of spellings) {
    const strays: string[] = [];
    let count = 0;
    for (let at = 0; at < filled.length && count <= fewest.count && strays.length <= MOST_STRAY_TEXTS; at++) {
      if (!Number.isNaN(spelling.parse(texts[filled[at]]))) continue;
      count += counts[filled[at]];
      strays.push(texts[filled[at]].trim());
    }
    if (count > fewest.count || strays.length > MOST_STRAY_TEXTS) continue;
    if (count < fewest.count || fewest.best.length === 0) fewest = { best: [spelling], count, strays };
    else if (spelling.type === fewest.best[0].type) fewest.best.push(spelling);
  }
  const { best, count, strays } = fewest;
  if (best.length === 0 || strays.some(isCode)) return { best: [], convincing: false };
  // A word such as "refused" among many different values marks a gap, however often it comes.
  const areMarkers = strays.length <= 3 && filled.length > 20 && !strays.some((text) => /\p{Nd}/u.test(text));
  return { best, convincing: areMarkers || areFewStrays(count, cells), obstacle: strays[0] };
}
