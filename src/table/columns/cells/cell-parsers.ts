import { DATE_ORDERS, DECIMAL_MARKS, type ReadOptions } from "../../../model/read-options";
import { DateParser, TimeParser } from "./dates";
import type { MissingRules } from "./missing";
import { isCode, NumberParser } from "./numbers";
import type { Tally } from "../tally";

/** Reads numbers or dates written in one way, such as with decimal commas. `parse` gives NaN for any other cell. */
export type CellParser = NumberParser | DateParser | TimeParser;

/** A column with more different unparsed texts than this is text, which spares trying every parser on all of it. */
export const MOST_INVALID_TEXTS = 10_000;

/** The parsers to try on a column, given the type that the user asked for, if any. */
export function parsersFor({ decimal, dateOrder }: ReadOptions, type?: "number" | "date"): CellParser[] {
  const asked = { order: dateOrder !== undefined, type: type === "date" };
  return [
    ...(decimal ? [decimal] : DECIMAL_MARKS).map((mark) => new NumberParser(mark, type === "number")),
    ...(dateOrder ? [dateOrder] : DATE_ORDERS).map((order) => new DateParser(order, asked)),
    new TimeParser(),
  ].filter((parser) => !type || parser.type === type);
}

/** Whether the cells that are not values are few enough to be typing mistakes. */
export function areFewInvalid(invalid: number, filled: number): boolean {
  return invalid <= filled / 20 || (invalid <= 3 && invalid <= filled / 5);
}

export interface ParserMatch {
  /** The parsers that read the most cells. Empty if none reads even half. */
  best: CellParser[];
  /** Whether the column is one of numbers or dates. */
  isTyped: boolean;
  /** A cell that the best parsers cannot read. */
  invalidExample?: string;
}

/** Tries each parser on a column's texts. */
export function matchParsers({ texts, counts }: Tally, parsers: CellParser[], missing: MissingRules): ParserMatch {
  const filled: number[] = [];
  let [cells, wordy] = [0, 0];
  const total = counts.reduce((sum, count) => sum + count, 0);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index].trim();
    if (missing.isMissingValue(text)) continue;
    filled.push(index);
    cells += counts[index];
    if (!/\p{Nd}/u.test(text)) wordy += counts[index];
    if (wordy > total / 2) return { best: [], isTyped: false };
  }

  let fewest = { best: [] as CellParser[], count: cells / 2, invalid: [] as string[] };
  for (const parser of parsers) {
    const invalid: string[] = [];
    let count = 0;
    for (let at = 0; at < filled.length && count <= fewest.count && invalid.length <= MOST_INVALID_TEXTS; at++) {
      if (!Number.isNaN(parser.parse(texts[filled[at]]))) continue;
      count += counts[filled[at]];
      invalid.push(texts[filled[at]].trim());
    }
    if (count > fewest.count || invalid.length > MOST_INVALID_TEXTS) continue;
    if (count < fewest.count || fewest.best.length === 0) fewest = { best: [parser], count, invalid };
    else if (parser.type === fewest.best[0].type) fewest.best.push(parser);
  }
  const { best, count, invalid } = fewest;
  if (best.length === 0 || invalid.some(isCode)) return { best: [], isTyped: false };
  // A word such as "refused" among many different values marks a missing value, however often it comes.
  const areMarkers = invalid.length <= 3 && filled.length > 20 && !invalid.some((text) => /\p{Nd}/u.test(text));
  return { best, isTyped: areMarkers || areFewInvalid(count, cells), invalidExample: invalid[0] };
}
