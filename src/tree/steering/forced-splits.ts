import { extent, group } from "d3-array";
import type { Condition, Value } from "../../model/condition";
import { sameSplit, type Steer } from "../../model/steering";
import { MISSING_CODE, type CategoryColumn, type Column } from "../../table/table";
import { inOrder, missingOrNot } from "../cut-condition";
import { childLookup, correspondingBranch } from "./corresponding-branch";

/** The decisions about one node or nodes below it, latest first, each with its index in the recipe. */
export type ForcedSplits = (Steer & { index: number })[];

/** Why decisions were not followed, by their index. */
export interface UnappliedSplits {
  /** The rows or columns do not allow these. */
  impossible: Map<number, string>;
  /** A later decision disagrees with these. */
  overruled: Set<number>;
}

/** What the decisions require of one node. */
export interface ForcedAction {
  action: Condition | "leaf";
  /** The decision that is about this node, if there is one. */
  steer?: number;
  /** By child: the decisions about it or nodes below it. */
  children: (ForcedSplits | undefined)[];
}

/** A node as steering sees it. */
export interface SteeredNode {
  depth: number;
  rows: Int32Array;
  columns: Column[];
  /** The criterion's own split, or why it has none. */
  best: Condition | string;
}

/** A condition as it applies to some rows. */
export interface Adapted {
  condition: Condition;
  /** For each of its children, the position that child had in the condition as written. */
  sources: number[];
}

/**
 * Works out what a node must do. Where two decisions disagree the later holds, and an earlier one about a node further
 * down moves to the corresponding branch, if there is one. Splits are compared as they apply to the node's rows, since
 * one split may be written in several ways.
 */
export function forcedActionAt(
  forcedSplits: ForcedSplits,
  node: SteeredNode,
  { impossible, overruled }: UnappliedSplits,
): ForcedAction | undefined {
  const adapt = adapterFor(node);
  let forced: ForcedAction | undefined;
  // The split that is made, as it was written. Earlier decisions are matched against its branches.
  let made: { written: Condition; sources: number[] } | undefined;
  for (const decision of forcedSplits) {
    const { path, action, index } = decision;
    const turn = path.at(node.depth);
    if (!turn && action === "leaf") {
      forced ??= { action, children: [] };
      if (forced.action === action) forced.steer ??= index;
      else overruled.add(index);
      continue;
    }
    // A node that was grown, and then steered beneath, keeps the split that the later decision saw.
    const wanted = turn?.split ?? (action === "grow" ? (made?.written ?? node.best) : action);
    const adapted = typeof wanted === "string" ? wanted : adapt(wanted);
    const isPossible = typeof adapted !== "string" && (!turn || adapted.sources.includes(turn.child));
    if (isPossible) forced ??= { action: adapted.condition, children: [] };

    let child = -1;
    if (isPossible && forced!.action !== "leaf" && sameSplit(forced!.action, adapted.condition)) {
      made = { written: wanted as Condition, sources: adapted.sources };
      if (!turn) {
        forced!.steer ??= index;
        continue;
      }
      child = adapted.sources.indexOf(turn.child);
    } else if (turn && turn.split.column === made?.written.column) {
      const column = node.columns.find(({ name }) => name === turn.split.column)!;
      const levels = column.type === "category" ? levelsAt(column, node.rows) : undefined;
      child = made.sources.indexOf(correspondingBranch(turn.split, turn.child, made.written, levels));
    }

    if (child >= 0) (forced!.children[child] ??= []).push(decision);
    else if (isPossible) overruled.add(index);
    else if (typeof adapted !== "string") impossible.set(index, "no rows reach that node");
    else impossible.set(index, turn ? `a split above it cannot be made, since ${adapted}` : adapted);
  }
  return forced;
}

/** Most decisions name the same splits near the root, and each costs a pass over the rows. */
function adapterFor({ columns, rows }: SteeredNode): (wanted: Condition) => Adapted | string {
  const known = new Map<string, Adapted | string>();
  return (wanted) => {
    const key = JSON.stringify(wanted);
    const column = columns.find(({ name }) => name === wanted.column);
    if (!known.has(key)) known.set(key, adaptCondition(wanted, column, rows));
    return known.get(key)!;
  };
}

/** A forced condition as it applies to a node's rows, or why it does not. A multiway split loses its empty branches. */
export function adaptCondition(wanted: Condition, column: Column | undefined, rows: Int32Array): Adapted | string {
  if (!column) return `${wanted.column} is not among the columns in use`;
  const isCategory = column.type === "category";
  if (isCategory ? wanted.threshold !== undefined : wanted.groups)
    return `${wanted.column} is now read as a ${column.type}`;
  const childCount = wanted.groups?.length ?? 2;
  if (childCount < 2 || Math.max(wanted.missing, wanted.unseen ?? 0) >= childCount)
    return "it names a branch that it does not have";

  const values: Value[] = isCategory ? levelsAt(column, rows) : extremesAt(column.values, rows);
  const reached = group(values, childLookup(wanted));
  const sources = [...reached.keys()].sort((a, b) => a - b);
  if (sources.length < 2) return "one of its branches would have no rows";
  const sawMissing = values.includes(null);
  if (!wanted.groups) return { condition: { ...wanted, sawMissing }, sources };

  const groups = sources.map((child) => reached.get(child)!.filter((value) => value !== null) as string[]);
  if (groups.length === 2 && groups.some((levels) => levels.length === 0))
    return { condition: missingOrNot(column), sources: groups[0].length === 0 ? sources : sources.reverse() };
  const missing = Math.max(0, sources.indexOf(wanted.missing));
  return { condition: inOrder({ column: column.name, groups, missing, sawMissing, unseen: 0 }, column), sources };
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
