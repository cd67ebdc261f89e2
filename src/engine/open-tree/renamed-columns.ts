import { group } from "d3-array";
import type { Recipe } from "../../model/recipe";
import { withColumnNames } from "../../model/recipe-change";
import type { ColumnSummary, TableSummary } from "../../protocol/table-summary";

/** The columns that a recipe's names stand for. */
export interface KnownColumns {
  table: TableSummary;
  /** Columns of earlier tables that went without a successor. One may yet come back under another name. */
  gone?: ColumnSummary[];
}

/** The recipe for a table whose columns may have been renamed, by an edit or by another header row or encoding. */
export function withRenamedColumns(
  recipe: Recipe,
  known: KnownColumns | undefined,
  after: TableSummary,
): { recipe: Recipe; gone?: ColumnSummary[] } {
  if (!known || known.table === after) return { recipe, gone: known?.gone };
  const { renamed, gone } = renamings(known, after.columns);
  return { recipe: renamed.size > 0 ? withColumnNames(recipe, (name) => renamed.get(name) ?? name) : recipe, gone };
}

/** Pairs names that went with names that came: first those with the same cells, and then those in the same position. */
function renamings(
  { table: { columns: before }, gone = [] }: KnownColumns,
  after: ColumnSummary[],
): { renamed: Map<string, string>; gone: ColumnSummary[] } {
  const [lost, lostEarlier, gained] = [onlyIn(before, after), onlyIn(gone, after), onlyIn(after, before)];
  const renamed = new Map<string, string>();
  const pairBy = (absent: typeof lost, keyOf: (column: ColumnSummary, position: number) => unknown): void => {
    const [went, came] = [absent, gained].map((columns) => group(columns, (entry) => keyOf(...entry)));
    for (const [key, [[column], ...alike]] of went) {
      const successors = came.get(key) ?? [];
      if (alike.length > 0 || successors.length !== 1) continue;
      renamed.set(column.name, successors[0][0].name);
      absent.delete(column);
      gained.delete(successors[0][0]);
    }
  };
  const cellsOf = ({ type, missing, examples }: ColumnSummary): string => JSON.stringify([type, missing, examples]);
  pairBy(lost, cellsOf);
  pairBy(lostEarlier, cellsOf);
  if (before.length === after.length) pairBy(lost, (_column, position) => position);
  return { renamed, gone: [...lostEarlier.keys(), ...lost.keys()] };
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
