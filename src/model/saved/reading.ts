import * as v from "valibot";
import { COLUMN_TYPES } from "../column";
import { DATE_ORDERS, DECIMAL_MARKS } from "../read-options";
import { finite, texts, valueFormatSchema } from "./parts";

const columnReadingSchema = v.strictObject({
  name: v.string(),
  type: v.picklist(COLUMN_TYPES),
  format: v.optional(valueFormatSchema),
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

export interface ReadingQueries {
  /** How these columns of the loaded table were read. The recipe's `read` must be what it was loaded with. */
  reading(request: { columns: string[] }): Reading;
}

/** What the spellings of a category share where letter case is folded. Each letter folds alone, so SQL can follow. */
export function foldCase(text: string): string {
  return text.toLowerCase().replaceAll("ς", "σ");
}
