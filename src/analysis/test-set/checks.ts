import { countOf } from "../../model/format";
import type { Note } from "../../model/note";
import { listLevels } from "../../model/wording";
import type { CategoryColumn, Column, Table } from "../../table/table";
import type { Steps } from "../../tree/steps";
import { findColumn } from "../column-names";

const ROWS_COMPARED = 2000;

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

/** Judged by content, so that a copy under another name is caught, as is the file that a sample was drawn from. */
export function* repeatsTraining(test: Table, training: Table): Steps<boolean> {
  if (test.rows !== (training.sampledFrom ?? training.rows)) return false;
  const pairs = test.columns.map((column) => [column, findColumn(training, column.name)]);
  const stride = Math.ceil(training.rows / ROWS_COMPARED);
  for (let row = 0, twin = 0; row < training.rows; row += stride) {
    if (!training.sampledFrom) twin = row;
    else while (twin < test.rows - 1 && test.lineOf(twin) < training.lineOf(row)) twin++;
    if (!pairs.every(([ours, theirs]) => Object.is(cellOf(ours, twin), cellOf(theirs, row)))) return false;
    yield;
  }
  return true;
}

function cellOf(column: Column, row: number): string | number | undefined {
  return column.type === "category" ? column.levels[column.codes[row]] : column.values[row];
}
