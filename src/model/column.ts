import * as v from "valibot";

export const COLUMN_TYPES = ["number", "category", "date"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** How the numbers of a number or date column are shown. */
export const valueFormatSchema = v.strictObject({
  /** A currency sign. */
  prefix: v.optional(v.string()),
  /** A percent or currency sign, or a unit. The value is the number as written: 42% is 42. */
  suffix: v.optional(v.string()),
  /**
   * Set for date columns. Values are milliseconds since 1970-01-01 00:00 UTC, and a cell without a zone counts as UTC.
   * A `time` is milliseconds since midnight.
   */
  calendar: v.optional(v.picklist(["date", "datetime", "time"])),
  /**
   * For a column of another library's tree: how that compared values. Its thresholds are exact equals, with more digits
   * than anyone would read, and this says how to word them.
   */
  cuts: v.optional(v.picklist(["float32-at-most", "float32-below", "float64"])),
  /** Set for lengths of time. Values are seconds, or in `m:ss` the smaller of the cells' two units. */
  duration: v.optional(v.picklist(["h:mm:ss", "m:ss"])),
});

export const columnInfoSchema = v.strictObject({
  name: v.string(),
  type: v.picklist(COLUMN_TYPES),
  format: v.optional(valueFormatSchema),
});

export type ValueFormat = v.InferOutput<typeof valueFormatSchema>;
export type ColumnInfo = v.InferOutput<typeof columnInfoSchema>;
