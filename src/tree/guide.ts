import { extent } from "d3-array";
import { childFor, type Condition } from "../model/condition";
import { sameSplit, type Steer } from "../model/steering";
import { MISSING_CODE, type CategoryColumn, type Column } from "../table/table";

/** What steering asks of one node and of the nodes below it. */
export interface Guide {
  action: Steer["action"];
  /** The decision that is about this node, if there is one. */
  steer?: number;
  /** Every decision that depends on this node being as asked. */
  dependents: number[];
  children: (Guide | undefined)[];
}

/** Why each decision that could not be followed was not, by its index. */
export type Setbacks = Map<number, string>;

/** Merges decisions into one guide. Where two disagree, the later one holds. */
export function guideFrom(steering: Steer[], setbacks: Setbacks): Guide | undefined {
  const top: (Guide | undefined)[] = [];
  for (let index = steering.length - 1; index >= 0; index--) {
    const { path, action } = steering[index];
    const actions = [...path.map(({ split }) => split), action];
    const visited: Guide[] = [];
    let siblings = top;
    for (const [depth, wanted] of actions.entries()) {
      const guide = (siblings[depth === 0 ? 0 : path[depth - 1].child] ??= {
        action: wanted,
        dependents: [],
        children: [],
      });
      if (!agree(guide.action, wanted, depth === path.length)) break;
      visited.push(guide);
      siblings = guide.children;
    }
    if (visited.length < actions.length) setbacks.set(index, "a later decision changed this node or one above it");
    else {
      for (const guide of visited) guide.dependents.push(index);
      visited.at(-1)!.steer ??= index;
    }
  }
  return top[0];
}

function agree(held: Guide["action"], wanted: Guide["action"], isLast: boolean): boolean {
  if (typeof held !== "string" && typeof wanted !== "string") return sameSplit(held, wanted);
  // A node that was grown, and then steered beneath, is held by the later path's split.
  return held === wanted || (isLast && wanted === "grow" && held !== "leaf");
}

/** A forced condition as it applies to a node's rows, or why it does not. */
export function adaptCondition(wanted: Condition, column: Column | undefined, rows: Int32Array): Condition | string {
  if (!column) return `${wanted.column} is not among the columns in use`;
  const isCategory = column.type === "category";
  if (isCategory ? wanted.threshold !== undefined : wanted.groups)
    return `${wanted.column} is now read as a ${column.type}`;
  const childCount = wanted.groups?.length ?? 2;
  if (childCount < 2 || Math.max(wanted.missing, wanted.unseen ?? 0) >= childCount)
    return "it names a branch that it does not have";

  const values = isCategory ? levelsAt(column, rows) : extremesAt(column.values, rows);
  const children = values.map((value) => childFor(wanted, value));
  if (new Set(children).size < childCount) return "one of its branches would have no rows";
  const groups = wanted.groups?.map(
    (_, child) => values.filter((value, index) => value !== null && children[index] === child) as string[],
  );
  const sawMissing = values.includes(null);
  if (groups?.length === 2 && groups.some((group) => group.length === 0))
    return { column: column.name, missing: 0, sawMissing };
  return { ...wanted, groups, sawMissing };
}

function levelsAt({ codes, levels }: CategoryColumn, rows: Int32Array): (string | null)[] {
  const seen = new Set<number>();
  for (const row of rows) seen.add(codes[row]);
  return [...seen].sort((a, b) => a - b).map((code) => (code === MISSING_CODE ? null : levels[code]));
}

/** The lowest and highest value, and null if any is missing: between them they reach every child that any row does. */
function extremesAt(values: Float64Array, rows: Int32Array): (number | null)[] {
  const range = extent(rows, (row) => values[row]).filter((value) => value !== undefined);
  return rows.some((row) => Number.isNaN(values[row])) ? [...range, null] : range;
}
