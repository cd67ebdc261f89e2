import type { ColumnInfo } from "../model/column";
import type { Note } from "../model/note";
import type { Turn } from "../model/rule";
import type { TreeNode } from "../model/tree";

/** A value as someone typed it. A blank is missing. */
export interface TypedValue {
  column: string;
  text: string;
}

/** A column that the tree asks about. */
export interface Field extends ColumnInfo {
  /** Categories to suggest. */
  levels: string[];
}

/** One row's way down a tree. */
export interface Trace {
  turns: Turn[];
  leaf: TreeNode;
  /** Each is about one column: a value that is unreadable, ambiguous or unseen. */
  notes: Note[];
}

/** A row of the file, as text that reads back as the same values. */
export interface PickedRow {
  line: number;
  values: TypedValue[];
  /** Its target; null if that is missing. */
  actual: string | null;
}

export interface WhatIfQueries {
  whatIfFields(request: Record<string, never>): Field[];
  /** A column that is not given is missing. */
  trace(request: { values: TypedValue[] }): Trace;
  /** Without a line, the first row. */
  rowOnLine(request: { line?: number }): PickedRow;
}
