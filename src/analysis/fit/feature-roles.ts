import { InputError, ONLY_IDENTIFIERS } from "../../protocol/errors";
import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { TreeColumn } from "../../model/tree";
import { listLevels } from "../../wording/tree";
import type { Column, Table } from "../../table/table";
import { findColumn } from "../column-names";
import { identifierReason } from "../traps/identifiers";
import { firstDistinct } from "./target";

export type Roles = Map<Column, TreeColumn["role"]>;

/** Decides, for every column but the target, whether the tree may use it. */
export function assignRoles(
  table: Table,
  recipe: Recipe,
  target: Column,
  weight: Column | undefined,
  notes: Note[],
): Roles {
  const named = (names: string[] = []): Set<Column> => new Set(names.map((name) => findColumn(table, name)));
  const only = recipe.features && named(recipe.features);
  const included = named(recipe.include);
  const excluded = named(recipe.exclude);
  if (only?.has(target))
    throw new InputError(`${target.name} is the target, so it cannot be a feature too. Take it out of the features.`);

  const roleOf = (column: Column): TreeColumn["role"] => {
    if (excluded.has(column) && column !== weight) return "excluded";
    if (only?.has(column)) return "feature";
    if (column === weight) return "weight";
    if (included.has(column)) return "feature";
    if (only) return "excluded";
    if (column.missing === table.rows) return "empty";
    const reason = identifierReason(column, table);
    if (!reason) return "feature";
    notes.push({
      kind: "identifier",
      column: column.name,
      message: `Left out ${column.name} as an identifier: ${reason}.`,
    });
    return "identifier";
  };
  const roles: Roles = new Map(
    table.columns.filter((column) => column !== target).map((column) => [column, roleOf(column)]),
  );
  if (!columnsWith(roles, "feature").some(varies))
    throw new InputError(`No column can predict ${target.name}: ${wordNoFeatures(roles)}`);
  return roles;
}

export function columnsWith(roles: Roles, role: TreeColumn["role"]): Column[] {
  return [...roles.keys()].filter((column) => roles.get(column) === role);
}

function varies(column: Column): boolean {
  const distinct = column.type === "category" ? column.levels.length : firstDistinct(column, 2).length;
  return distinct + Number(column.missing > 0) > 1;
}

function wordNoFeatures(roles: Roles): string {
  if (roles.size === 0) return "the table has no other column. If it should have, check its delimiter.";
  const identifiers = columnsWith(roles, "identifier").map(({ name }) => name);
  if (identifiers.length > 0) {
    return `${ONLY_IDENTIFIERS} To use ${listLevels(identifiers, 4)} anyway, include it by name.`;
  }
  if (columnsWith(roles, "excluded").some(varies)) return "every column that varies is left out. Include at least one.";
  return "every other column is empty or has a single value. Add a column that varies.";
}
