import { extent, group } from "d3-array";
import { childFor, type Condition, type Value } from "../../model/condition";
import { sameSplit, type Steer } from "../../model/steering";
import { MISSING_CODE, type CategoryColumn, type Column } from "../../table/table";
import { missingOrNot } from "../cut-condition";

/** The decisions about one node or nodes below it, latest first, each with its index in the recipe. */
export type ForcedSplits = (Steer & { index: number })[];

/** Why decisions were not followed, by their index. */
export interface UnappliedSplits {
  /** The rows or columns do not allow these. */
  impossible: Map<number, string>;
  /** A later decision disagrees with these. */
  overruled: Set<number>;
}

/** What a guide asks of one node. */
export interface ForcedAction {
  action: Condition | "leaf";
  /** The decision that is about this node, if there is one. */
  steer?: number;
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
 * Settles what a node must do. Where two decisions disagree the later holds. They are compared as they apply to the
 * node's rows, since one split may be written in several ways.
 */
export function forcedActionAt(
  forcedSplits: ForcedSplits,
  node: SteeredNode,
  { impossible, overruled }: UnappliedSplits,
): ForcedAction | undefined {
  const adapt = adapterFor(node);
  let forcedAction: ForcedAction | undefined;
  for (const decision of forcedSplits) {
    const { path, action, index } = decision;
    const turn = path.at(node.depth);
    // A node that was grown, and then steered beneath, keeps the split that the later decision saw.
    const grown = forcedAction && forcedAction.action !== "leaf" ? forcedAction.action : node.best;
    const wanted = turn?.split ?? (action === "grow" ? grown : action);
    if (!turn && action === "leaf") {
      forcedAction ??= { action, children: [] };
      if (forcedAction.action === action) forcedAction.steer ??= index;
      else overruled.add(index);
      continue;
    }
    const adapted = typeof wanted === "string" ? wanted : adapt(wanted);
    if (typeof adapted === "string") {
      impossible.set(index, turn ? `a split above it cannot be made, since ${adapted}` : adapted);
      continue;
    }
    const child = turn && adapted.sources.indexOf(turn.child);
    if (child === -1) {
      impossible.set(index, "no rows reach that node");
      continue;
    }
    forcedAction ??= { action: adapted.condition, children: [] };
    if (forcedAction.action === "leaf" || !sameSplit(forcedAction.action, adapted.condition)) overruled.add(index);
    else if (child === undefined) forcedAction.steer ??= index;
    else (forcedAction.children[child] ??= []).push(decision);
  }
  return forcedAction;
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
  const listed = new Map(wanted.groups?.flatMap((levels, child) => levels.map((level) => [level as Value, child])));
  const ungrouped = { ...wanted, groups: wanted.groups && [] };
  const reached = group(values, (value) => listed.get(value) ?? childFor(ungrouped, value));
  const sources = [...reached.keys()].sort((a, b) => a - b);
  if (sources.length < 2) return "one of its branches would have no rows";
  const sawMissing = values.includes(null);
  if (!wanted.groups) return { condition: { ...wanted, sawMissing }, sources };

  const groups = sources.map((child) => reached.get(child)!.filter((value) => value !== null) as string[]);
  if (groups.length === 2 && groups.some((levels) => levels.length === 0))
    return { condition: missingOrNot(column), sources: groups[0].length === 0 ? sources : sources.reverse() };
  const missing = Math.max(0, sources.indexOf(wanted.missing));
  return { condition: { column: column.name, groups, missing, sawMissing, unseen: 0 }, sources };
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
