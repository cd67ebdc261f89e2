import * as v from "valibot";
import { COLUMN_TYPES } from "./column";
import { texts, wholeNumber } from "./schema";

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** How a quote inside a quoted cell is written. With `none`, no cell is quoted. */
export const QUOTE_STYLES = ["doubled", "backslash", "none"] as const;
export type QuoteStyle = (typeof QUOTE_STYLES)[number];

/**
 * What can be taken as it stands.
 *
 * - `rows`: subtotals, rules, further headings and a second table are rows.
 * - `markers`: -999 and the like are numbers.
 * - `cells`: a number with a unit or bound is text, and TRUE and 1 are different categories.
 */
export const LITERAL_PARTS = ["rows", "markers", "cells"] as const;
export type LiteralPart = (typeof LITERAL_PARTS)[number];

export function isSpelling(name: string): name is DecimalMark | DateOrder {
  return [...DECIMAL_MARKS, ...DATE_ORDERS].some((spelling) => spelling === name);
}

const columnOverrideSchema = v.strictObject({
  column: v.string(),
  type: v.picklist(COLUMN_TYPES, `must be one of ${COLUMN_TYPES.join(", ")}`),
  /** For dates: a date-fns pattern. */
  pattern: v.optional(v.pipe(v.string(), v.nonEmpty("must not be empty"))),
  /** For categories: their order, from the lowest. Splits then keep to it. */
  order: v.optional(v.pipe(texts, v.minLength(2, "must list at least two categories"))),
});
export type ColumnOverride = v.InferOutput<typeof columnOverrideSchema>;

/** The user's overrides for reading a file. Whatever is absent is worked out from the file. */
export const readOptionsSchema = v.strictObject({
  delimiter: v.optional(
    v.pipe(v.string(), v.regex(/^[^"\r\n\ufeff]$/, "must be one character, and not a quote or a line break")),
  ),
  quotes: v.optional(v.picklist(QUOTE_STYLES, `must be one of ${QUOTE_STYLES.join(", ")}`)),
  sheet: v.optional(v.string()),
  literal: v.optional(v.array(v.picklist(LITERAL_PARTS, `must be among ${LITERAL_PARTS.join(", ")}`))),
  encoding: v.optional(v.string()),
  /** The header's line in the file, from 1. Zero says there is none. */
  headerRow: v.optional(wholeNumber(0)),
  /** Replaces the usual spellings of a missing value. A blank cell is always missing. */
  missing: v.optional(v.array(v.string())),
  dateOrder: v.optional(v.picklist(DATE_ORDERS, `must be one of ${DATE_ORDERS.join(", ")}`)),
  decimal: v.optional(v.picklist(DECIMAL_MARKS, `must be ${DECIMAL_MARKS.join(" or ")}`)),
  types: v.optional(v.array(columnOverrideSchema)),
  /** Keep only this many rows, drawn at random with `sampleSeed`. */
  sample: v.optional(wholeNumber(1)),
  sampleSeed: v.optional(wholeNumber(0)),
});

export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;
