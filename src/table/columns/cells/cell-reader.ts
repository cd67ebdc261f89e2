import type { Value } from "../../../model/condition";
import { DATE_ORDERS, DECIMAL_MARKS } from "../../../model/read-options";
import { BOOLEAN_PAIRS, foldCase, matchCategory } from "../../../model/saved/categories";
import type { Input } from "../../../model/saved/portable-tree";
import type { ColumnReading, ScoringOptions } from "../../../model/saved/reading";
import { isSameUnit, percentShift, shiftPoint, unitOf } from "../../../model/saved/units";
import { ReadError } from "../../../protocol/remedy";
import { clean, quoted } from "../category-column";
import { detach, Tally } from "../tally";
import { PatternParser } from "./date-pattern";
import { DateParser, TimeParser } from "./dates";
import { DurationParser } from "./durations";
import { missingRules } from "./missing";
import { isWordUnit, NumberParser } from "./numbers";
import type { CellParser } from "./cell-parsers";

/** Turns a cell into a value of a known column. Gives undefined for one that is neither of its type nor missing. */
export type CellReader = (cell: string) => Value | undefined;

const { isMissingValue } = missingRules();
/** A column's cells repeat, so each is matched once, up to this many. */
const REMEMBERED_CELLS = 10_000;

/** The parsers for a number or date column, starting with the one that read the training file. */
export function parsersOf(column: ColumnReading): CellParser[] {
  const { type, format, spelling, compactDates = false, datePattern, plain, missing } = column;
  if (datePattern !== undefined) return [new PatternParser(datePattern)];
  if (format?.duration) return [new DurationParser()];
  if (format?.calendar === "time") return [new TimeParser()];
  const attachments = plain ? undefined : { unit: format?.suffix, except: missing };
  const all =
    type === "number"
      ? DECIMAL_MARKS.map((mark) => new NumberParser(mark, true, attachments))
      : DATE_ORDERS.map((order) => new DateParser(order, { order: order === spelling, type: compactDates }, !plain));
  return all.toSorted((a, b) => Number(b.name === spelling) - Number(a.name === spelling));
}

export function categoryReader({ missing, matching, levels }: Input): CellReader {
  // Another library may tell categories apart by what cleaning removes.
  const unclean = new Set(levels.filter((level) => clean(level) !== level));
  const tokens = new Set(missing);
  const seen = new Tally();
  const values: Value[] = [];
  return (cell) => {
    const number = seen.find(cell);
    if (number >= 0) return values[number];
    const text = clean(cell);
    const value = unclean.has(cell) ? cell : tokens.has(text) ? null : matchCategory(text, matching);
    if (values.length < REMEMBERED_CELLS) values[seen.add(cell)] = value && detach(value);
    return value;
  };
}

/** The reader throws `ReadError` at a number in another unit than the fit's, unless `options` say how to take it. */
export function valueReader(column: ColumnReading, parser: CellParser, options: ScoringOptions = {}): CellReader {
  const { missing, missingValues = [], binary } = column;
  const { units } = parser.hints;
  return (cell) => {
    if (units.size > 0) units.clear();
    const written = parser.parse(cell);
    if (written === written) {
      if (missingValues.includes(written)) return null;
      if (units.size === 0 && options.percent === undefined) return written;
      if (hasStrangeUnit(column, parser)) return undefined;
      const [unit] = units.keys();
      if (unit !== undefined && !options.force) checkUnit(column, unit, cell, options);
      return parser.type === "number"
        ? shiftPoint(written, percentShift(column, unit === "%", options.percent))
        : written;
    }
    const text = cell.trim();
    if (missing.includes(text) || isMissingValue(text)) return null;
    const word = foldCase(text);
    return binary ? BOOLEAN_PAIRS.find((pair) => pair.includes(word))?.indexOf(word) : undefined;
  };
}

/** Whether a parser has met a word that does not convert to the fit's unit. It may be a slip or a code, as in 3B. */
export function hasStrangeUnit(column: ColumnReading, { hints }: CellParser): boolean {
  const [unit] = hints.units.keys();
  return unit !== undefined && isWordUnit(unit) && unit !== unitOf(column) && !column.mixedUnits;
}

function checkUnit(column: ColumnReading, unit: string, cell: string, { percent }: ScoringOptions): void {
  const fitted = unitOf(column);
  if (fitted === unit || column.mixedUnits) return;
  const found = `when the tree was fitted, but here it has ${quoted(cell.trim())}`;
  if (fitted !== undefined && !isSameUnit(fitted, unit)) {
    const message = `"${column.name}" was in ${fitted} ${found}. Convert it, or compare its numbers as they are written.`;
    throw new ReadError(message, { force: true });
  }
  if (fitted === undefined && unit === "%" && percent === undefined) {
    const message = `"${column.name}" had no percent signs ${found}. Say whether 95% was written as a fraction, 0.95, or in points, 95.`;
    throw new ReadError(message, { percent: null });
  }
}
