import type { ReadOptions } from "../../model/read-options";
import { lookalikesAmong } from "../../model/saved/categories";
import type { ColumnReading, Reading } from "../../model/saved/reading";
import { ALWAYS, missingRules, type MissingRules } from "../columns/cells/missing";
import { typedNumber } from "../columns/cells/numbers";
import type { CategoryColumn, Column, NumericColumn, Table } from "../table";
import { parsersOf } from "../columns/cells/cell-reader";

/** A longer list would swell the tree's file, and may be one of people. */
const MOST_LEVELS_KEPT = 50;

/** Learning looks at every value, and Try a row asks again at each key. */
const learned = new WeakMap<Column, ColumnReading>();

/** How some columns of a table were read, given the options that it was read with. */
export function learnReading({ dialect, columns }: Table, options: ReadOptions, names: string[]): Reading {
  const wanted = new Set(names);
  return {
    encoding: dialect?.encoding,
    delimiter: dialect?.delimiter,
    sheet: dialect?.sheet,
    unnamedColumns: dialect?.headerRow === 0 ? columns.map(({ name }) => name) : undefined,
    columns: columns.filter(({ name }) => wanted.has(name)).map((column) => learnColumn(column, options)),
  };
}

function learnColumn(column: Column, options: ReadOptions): ColumnReading {
  const rules = missingRules(options.missing);
  if (!learned.has(column))
    learned.set(
      column,
      column.type === "category" ? learnCategories(column, rules) : learnValues(column, rules, options),
    );
  return learned.get(column)!;
}

function learnCategories(column: CategoryColumn, rules: MissingRules): ColumnReading {
  const { name, type, levels, foldsCase, unlisted = [] } = column;
  const tokens = [...new Set([...ALWAYS, "NA", ...rules.given])];
  const missing = tokens.filter((token) => rules.isMissingLevel(token, levels) && !levels.includes(token));
  const kept = levels.length <= MOST_LEVELS_KEPT ? levels : lookalikesAmong(levels);
  return { name, type, missing: [...missing, ...unlisted], foldsCase, categories: kept.length > 0 ? kept : undefined };
}

function learnValues(column: NumericColumn, { given }: MissingRules, options: ReadOptions): ColumnReading {
  const { name, type, format, spelling, plain, repeatedStrays = [], markers = [] } = column;
  const asked = options.types?.findLast((override) => override.column === name);
  const dates = { compactDates: asked?.type === "date" || undefined, datePattern: asked?.pattern };
  const missing = ["", ...given, ...repeatedStrays];
  const reading = {
    name,
    type,
    format,
    spelling,
    ...dates,
    plain,
    missing,
    ...(type === "number" && learnScale(column)),
  };
  const [likeliest] = parsersOf(reading);
  const missingValues = given
    .map((token) => [likeliest.parse(token), type === "number" ? typedNumber(token) : NaN].find(Number.isFinite))
    .filter((value) => value !== undefined)
    .concat(markers);
  return missingValues.length > 0 ? { ...reading, missingValues } : reading;
}

/** What tells a number that another program has respelt from one that it has misread. */
function learnScale({ values, format, mixedUnits, repeatedStrays }: NumericColumn): Partial<ColumnReading> {
  let [low, high, isWhole] = [0, 0, true];
  // Only whole numbers and percentages need their size, so a column of measurements is left at its first value.
  for (let row = 0; row < values.length && (isWhole || format?.suffix === "%"); row++) {
    const value = values[row];
    if (value < low) low = value;
    if (value > high) high = value;
    if (value === value && !Number.isInteger(value)) isWhole = false;
  }
  const size = Math.max(-low, high);
  return {
    mixedUnits,
    whole: isWhole || undefined,
    binary: (isWhole && low === 0 && high === 1 && !format && !repeatedStrays) || undefined,
    upTo:
      (isWhole || format?.suffix === "%") && size > 0
        ? Number(`1e${Math.min(308, Math.ceil(Math.log10(size)))}`)
        : undefined,
  };
}
