import type { ColumnInfo } from "../model/column";
import type { Task } from "../model/criteria";
import type { Note } from "../model/note";
import type { RowUnit } from "./data-profile";

export interface ColumnSummary extends ColumnInfo {
  missing: number;
  /** A few distinct values, ready to show. */
  examples: string[];
  /** The task this column implies as a target; absent when it cannot be one. */
  task?: Task;
  /** Set if it only tells rows apart, and so is left out by default. */
  identifier?: true;
}

/** What a front end needs to choose a target. */
export interface TableSummary {
  rows: number;
  /** What a row's place in the file is counted in. Lines, unless set. */
  unit?: RowUnit;
  columns: ColumnSummary[];
  /** Every column's name, likeliest target first. */
  likelyTargets: string[];
  notes: Note[];
}

/** From this many cells on, a validated fit takes long enough to show a provisional tree first. */
export const QUICK_FIT_CELLS = 400_000;
