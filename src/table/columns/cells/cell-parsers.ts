import { DATE_ORDERS, DECIMAL_MARKS, type ReadOptions } from "../../../model/read-options";
import { PatternParser } from "./date-pattern";
import { DateParser, TimeParser } from "./dates";
import { DurationParser } from "./durations";
import type { MissingRules } from "./missing";
import { isCode, NumberParser } from "./numbers";
import type { TextCounts } from "../tally";

/** Reads numbers or dates written in one way, such as with decimal commas. `parse` gives NaN for any other cell. */
export type CellParser = NumberParser | DateParser | TimeParser | DurationParser | PatternParser;

/** A column with more different unparsed texts than this is text, which spares trying every parser on all of it. */
export const MOST_INVALID_TEXTS = 10_000;

/** What is known of how a column is written, beyond the file's options. It is plain data, so that it crosses threads. */
export interface Notation {
  /** The type that the user asked for. */
  type?: "number" | "date";
  datePattern?: string;
  /** Also reads numbers with something attached, durations and rare spellings of dates. */
  isRich?: boolean;
  /** The unit that others of its kind are converted to. */
  unit?: string;
  /** Set if a cell in a unit that does not convert is invalid. */
  refusesOtherUnits?: boolean;
}

/** The parsers to try on a column. */
export function parsersFor({ decimal, dateOrder, missing = [] }: ReadOptions, notation: Notation = {}): CellParser[] {
  const { type, datePattern, isRich, unit, refusesOtherUnits } = notation;
  if (datePattern !== undefined) return [new PatternParser(datePattern)];
  const asked = { order: dateOrder !== undefined, type: type === "date" };
  const attachments = isRich ? { unit, refusesOtherUnits, except: missing } : undefined;
  return [
    ...(decimal ? [decimal] : DECIMAL_MARKS).map((mark) => new NumberParser(mark, type === "number", attachments)),
    ...(dateOrder ? [dateOrder] : DATE_ORDERS).map((order) => new DateParser(order, asked, isRich)),
    new TimeParser(),
    ...(isRich ? [new DurationParser()] : []),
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
  /** How many cells the best parsers cannot read, and one of them. */
  invalid?: number;
  invalidExample?: string;
}

/** So few different words among many different values are codes for a missing one, such as "refused" or **. */
const MOST_MARKERS = 5;
const MANY_VALUES = 20;

/** Tries each parser on a column's texts. */
export function matchParsers({ texts, counts }: TextCounts, parsers: CellParser[], missing: MissingRules): ParserMatch {
  const filled: number[] = [];
  let [cells, wordy, words] = [0, 0, 0];
  const total = counts.reduce((sum, count) => sum + count, 0);
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index].trim();
    if (missing.isMissingValue(text)) continue;
    filled.push(index);
    cells += counts[index];
    if (/\p{Nd}/u.test(text)) continue;
    wordy += counts[index];
    if (++words > MOST_MARKERS && wordy > total / 2) return { best: [], isTyped: false };
  }

  const mayBeMarked = words <= MOST_MARKERS && filled.length > MANY_VALUES;
  let fewest = {
    best: [] as CellParser[],
    count: Math.max(cells / 2, mayBeMarked ? wordy : 0),
    invalid: [] as string[],
  };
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
    else if (parser.type === fewest.best[0].type && parser.name !== "duration") fewest.best.push(parser);
  }
  const { best, count, invalid } = fewest;
  if (best.length === 0 || invalid.some(isCode)) return { best: [], isTyped: false };
  const areMarkers = mayBeMarked && count === wordy;
  return { best, isTyped: areMarkers || areFewInvalid(count, cells), invalid: count, invalidExample: invalid[0] };
}
