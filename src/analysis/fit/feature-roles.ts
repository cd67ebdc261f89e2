import { InputError } from "../../protocol/errors";
import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { TreeColumn } from "../../model/tree";
import { listLevels } from "../../wording/tree";
import type { Column, Table } from "../../table/table";
import { findColumn } from "../column-names";
import { identifierReason, unreadReason } from "../traps/identifiers";
import { firstDistinct } from "./target";

export type Roles = Map<Column, TreeColumn["role"]>;

/** Decides, for every column but the target, whether the tree may use it. */
export function assignRoles(
  table: Table,
  recipe: Recipe,
  target: Column,
  { weight, exposure }: { weight?: Column; exposure?: Column },
  notes: Note[],
): Roles {
  const named = (names: string[] = []): Set<Column> => new Set(names.map((name) => findColumn(table, name)));
  const only = recipe.features && named(recipe.features);
  const included = named(recipe.include);
  const offeredBefore = recipe.automatic?.features && new Set(recipe.automatic.features);
  const excluded = named(recipe.exclude);
  if (only?.has(target))
    throw new InputError(`${target.name} is the target, so it cannot be a feature too. Take it out of the features.`);

  const roleOf = (column: Column): TreeColumn["role"] => {
    if (excluded.has(column) && column !== weight && column !== exposure) return "excluded";
    if (only?.has(column)) return "feature";
    if (column === weight) return "weight";
    if (column === exposure) return "exposure";
    if (included.has(column) || offeredBefore?.has(column.name)) return "feature";
    if (only) return "excluded";
    if (column.missing === table.rows) return "empty";
    const unread = unreadReason(column, table);
    if (unread) {
      notes.push({ kind: "left-out", column: column.name, message: `Left out ${column.name}: ${unread}.` });
      return "excluded";
    }
    const reason = identifierReason(column, table);
    if (!reason && !offeredBefore) return "feature";
    const why = reason ? ` as an identifier: ${reason}` : ", which the saved tree was not fitted with";
    notes.push({
      kind: reason ? "identifier" : "left-out",
      column: column.name,
      message: `Left out ${column.name}${why}.`,
    });
    return reason ? "identifier" : "excluded";
  };
  const roles: Roles = new Map(
    table.columns.filter((column) => column !== target).map((column) => [column, roleOf(column)]),
  );
  if (!columnsWith(roles, "feature").some(varies)) throw noFeatures(target, roles, table);
  return roles;
}

export function columnsWith(roles: Roles, role: TreeColumn["role"]): Column[] {
  return [...roles.keys()].filter((column) => roles.get(column) === role);
}

export function varies(column: Column): boolean {
  const distinct = column.type === "category" ? column.levels.length : firstDistinct(column, 2).length;
  return distinct + Number(column.missing > 0) > 1;
}

function noFeatures(target: Column, roles: Roles, table: Table): InputError {
  const lead = `No column can predict ${target.name}:`;
  const unread = table.notes.find(({ kind, column }) => kind === "unread" && column !== target.name);
  if (unread) return new InputError(`${lead} ${unread.message}`);
  const columns = columnsWith(roles, "identifier").map(({ name }) => name);
  if (columns.length > 0) {
    const finding = `${lead} the only ones that vary look like identifiers.`;
    const message = `${finding} To use ${listLevels(columns, 4)} anyway, include it by name.`;
    return new InputError(message, { code: "only-identifiers", finding, columns });
  }
  if (roles.size === 0)
    return new InputError(`${lead} the table has no other column. If it should have, check its delimiter.`);
  if (columnsWith(roles, "excluded").some(varies))
    return new InputError(`${lead} every column that varies is left out. Include at least one.`);
  return new InputError(`${lead} every other column is empty or has a single value. Add a column that varies.`);
}
