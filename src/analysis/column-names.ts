import { distance } from "fastest-levenshtein";
import { InputError } from "../protocol/errors";
import { listLevels } from "../wording/tree";
import type { Column, Table } from "../table/table";

const fold = (name: string): string => name.trim().normalize("NFC").toLowerCase();

/** Finds a column by name, forgiving letter case when only one fits. */
export function findColumn(table: Table, name: string): Column {
  const exact = table.columns.find((column) => column.name === name);
  if (exact) return exact;
  const alike = table.columns.filter((column) => fold(column.name) === fold(name));
  if (alike.length === 1) return alike[0];

  const names = table.columns.map((column) => column.name);
  const near = names
    .map((each) => ({ each, edits: distance(fold(each), fold(name)) }))
    .filter(
      ({ each, edits }) => edits <= Math.ceil(name.length / 3) || (name.length > 2 && fold(each).includes(fold(name))),
    )
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ each }) => each);
  const quoted = (list: string[]): string =>
    listLevels(
      list.map((each) => `"${each}"`),
      12,
    );
  const advice = near.length > 0 ? `Did you mean ${quoted(near)}?` : `Choose ${quoted(names)}.`;
  throw new InputError(`There is no column "${name}". ${advice}`);
}

/** "customerID" gives customer and id. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{N}#]+/u)
    .filter(Boolean);
}
