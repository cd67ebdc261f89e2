import * as v from "valibot";
import { columnInfoSchema } from "../column";
import { DATE_ORDERS, DECIMAL_MARKS, type ReadOptions } from "../read-options";
import { finite, texts } from "../schema";

/**
 * The one definition of how a column's cells become values. `cell-reader.ts` applies it for predictions, test sets and
 * typed rows, and `export/inputs.ts` says how SQL and generated code follow each field.
 */
const columnReadingSchema = v.strictObject({
  ...columnInfoSchema.entries,
  /** The trimmed cells that mean missing. In a number or date column, so do words such as null and none. */
  missing: texts,
  /** Numbers or dates that stand for a missing value, such as -999. */
  missingValues: v.optional(v.array(finite)),
  /** Absent if no cell depended on the decimal mark or date order. */
  spelling: v.optional(v.picklist([...DECIMAL_MARKS, ...DATE_ORDERS])),
  /** Whether 20240315 and 2024 are dates. */
  compactDates: v.optional(v.boolean()),
  datePattern: v.optional(v.string()),
  /** Set if numbers with something attached, and rare spellings of dates, are not read. */
  plain: v.optional(v.boolean()),
  /** Whether every number was whole. */
  whole: v.optional(v.boolean()),
  /** Whether every number was 0 or 1, so that words for false and true stand for them. */
  binary: v.optional(v.boolean()),
  /** Whether the numbers had several units, and were compared as written. */
  mixedUnits: v.optional(v.boolean()),
  /** For percentages and whole numbers: a power of ten that none of them passed. */
  upTo: v.optional(finite),
  /** Whether the fit merged spellings such as Yes and YES. */
  foldsCase: v.optional(v.boolean()),
  /** The fit's categories, whether or not a split names them. Of a long list, only lookalikes such as AA and Aa. */
  categories: v.optional(texts),
});

/** What was learned from a table's file, and is needed to read another file in the same way. */
export const readingSchema = v.strictObject({
  encoding: v.optional(v.string()),
  delimiter: v.optional(v.string()),
  sheet: v.optional(v.string()),
  /** Set if the file had no header: all its columns, since their places are then their names. */
  unnamedColumns: v.optional(texts),
  columns: v.array(columnReadingSchema),
});

export type Reading = v.InferOutput<typeof readingSchema>;
export type ColumnReading = v.InferOutput<typeof columnReadingSchema>;

export const PERCENTS = ["fraction", "points"] as const;
/** How 95% is written without its sign: as 0.95, or as 95. */
export type Percent = (typeof PERCENTS)[number];

/** The user's overrides for reading a second file. */
export interface ScoringOptions extends ReadOptions {
  /** For a column that has percent signs in only one of the two files. */
  percent?: Percent;
  /** Go on where a column is mostly unreadable or unseen, is in another unit, or has ambiguous dates. */
  force?: boolean;
  /** Write predictions with every cell as it is, even one that a spreadsheet would run as a formula. */
  verbatim?: boolean;
  /** For another library's model: the file's columns that it takes, in its order. */
  features?: string[];
  /** For a model that comes after other steps: the file has the columns that those give. */
  transformed?: boolean;
}
