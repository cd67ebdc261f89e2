import * as v from "valibot";
import { columnInfoSchema } from "../column";
import { DATE_ORDERS, DECIMAL_MARKS } from "../read-options";
import { finite, texts } from "../schema";

const columnReadingSchema = v.strictObject({
  ...columnInfoSchema.entries,
  /** The trimmed cells that mean missing. In a number or date column, so does every cell that is no value. */
  missing: texts,
  /** Numbers or dates that stand for a missing value, such as -999. */
  missingValues: v.optional(v.array(finite)),
  /** Absent if no cell depended on the decimal mark or date order. */
  spelling: v.optional(v.picklist([...DECIMAL_MARKS, ...DATE_ORDERS])),
  /** Whether 20240315 and 2024 are dates. */
  compactDates: v.optional(v.boolean()),
  foldsCase: v.optional(v.boolean()),
});

/** What was learned from a table's file, and is needed to read another file in the same way. */
export const readingSchema = v.strictObject({
  encoding: v.optional(v.string()),
  delimiter: v.optional(v.string()),
  /** Set if the file had no header: all its columns, since their places are then their names. */
  unnamedColumns: v.optional(texts),
  columns: v.array(columnReadingSchema),
});

export type Reading = v.InferOutput<typeof readingSchema>;
export type ColumnReading = v.InferOutput<typeof columnReadingSchema>;

/** What the spellings of a category share where letter case is folded. Each letter folds alone, so SQL can follow. */
export function foldCase(text: string): string {
  return text.toLowerCase().replaceAll("ς", "σ");
}
