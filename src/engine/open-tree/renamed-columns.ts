import { group } from "d3-array";
import type { Recipe } from "../../model/recipe";
import { withColumnNames } from "../../model/recipe-change";
import type { ColumnSummary, TableSummary } from "../../protocol/table-summary";

/** The recipe for a table whose columns may have been renamed, by an edit or by another header row or encoding. */
export function withRenamedColumns(recipe: Recipe, before: TableSummary | undefined, after: TableSummary): Recipe {
  if (!before || before === after) return recipe;
  const renamed = renamings(before.columns, after.columns);
  return renamed.size > 0 ? withColumnNames(recipe, (name) => renamed.get(name) ?? name) : recipe;
}

/** Pairs names that went with names that came: first those with the same cells, and then those in the same position. */
function renamings(before: ColumnSummary[], after: ColumnSummary[]): Map<string, string> {
  const [lost, gained] = [onlyIn(before, after), onlyIn(after, before)];
  const renamed = new Map<string, string>();
  const pairBy = (keyOf: (column: ColumnSummary, position: number) => unknown): void => {
    const [went, came] = [lost, gained].map((columns) => group(columns, (entry) => keyOf(...entry)));
    for (const [key, [[column], ...alike]] of went) {
      const successors = came.get(key) ?? [];
      if (alike.length > 0 || successors.length !== 1) continue;
      renamed.set(column.name, successors[0][0].name);
      lost.delete(column);
      gained.delete(successors[0][0]);
    }
  };
  pairBy(({ type, missing, examples }) => JSON.stringify([type, missing, examples]));
  if (before.length === after.length) pairBy((_column, position) => position);
  return renamed;
}

/** Each with its position. */
function onlyIn(columns: ColumnSummary[], others: ColumnSummary[]): Map<ColumnSummary, number> {
  const names = new Set(others.map(({ name }) => name));
  return new Map(columns.flatMap((column, position) => (names.has(column.name) ? [] : [[column, position]])));
}

/**
 * The recipe as the engine gets it, without choices about columns that the table lacks. The tree's own recipe keeps
 * them, so that they hold again when such a column comes back.
 */
export function withoutAbsentColumns(recipe: Recipe, table: TableSummary): Recipe {
  const names = new Set(table.columns.map(({ name }) => name));
  const present = (list?: string[]): string[] | undefined => list?.filter((name) => names.has(name));
  const { read, include, exclude } = recipe;
  return {
    ...recipe,
    read: read?.types ? { ...read, types: read.types.filter(({ column }) => names.has(column)) } : read,
    include: present(include),
    exclude: present(exclude),
  };
}
