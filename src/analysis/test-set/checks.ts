import { countOf } from "../../wording/format";
import type { Note } from "../../model/note";
import { listLevels } from "../../wording/tree";
import type { CategoryColumn, Column, Table } from "../../table/table";
import type { Steps } from "../../runtime/steps";
import { findColumn } from "../column-names";

export function* unseenCategoryNotes(columns: Column[], training: Table): Steps<Note[]> {
  const notes: Note[] = [];
  for (const column of columns) {
    if (column.type !== "category") continue;
    yield;
    const known = new Set((findColumn(training, column.name) as CategoryColumn).levels);
    const isUnseen = column.levels.map((level) => !known.has(level));
    const unseen = column.levels.filter((_level, code) => isUnseen[code]);
    if (unseen.length === 0) continue;
    const rows = column.codes.reduce((count, code) => count + (isUnseen[code] ? 1 : 0), 0);
    const message = `In "${column.name}", ${countOf(rows, "test row has", "test rows have")} a category that the tree never met (${listLevels(unseen, 3)}). A split sends such rows down its largest branch.`;
    notes.push({ kind: "unseen", column: column.name, message });
  }
  return notes;
}

export function emptyColumnNotes(columns: Column[], rows: number): Note[] {
  return columns
    .filter(({ missing }) => missing === rows)
    .map(({ name }) => ({
      kind: "empty-input",
      column: name,
      message: `No test row has a value of "${name}", so at its splits all go the way of missing values.`,
    }));
}
