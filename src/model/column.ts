export const COLUMN_TYPES = ["number", "category", "date"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** How the numbers of a number or date column are shown. */
export interface ValueFormat {
  /** A currency sign. */
  prefix?: string;
  /** A percent or currency sign. The value is the number as written: 42% is 42. */
  suffix?: string;
  /**
   * Set for date columns. Values are milliseconds since 1970-01-01 00:00 UTC, and a cell without a zone counts as UTC.
   * A `time` is milliseconds since midnight.
   */
  calendar?: "date" | "datetime" | "time";
}

export interface ColumnInfo {
  name: string;
  type: ColumnType;
  format?: ValueFormat;
}
