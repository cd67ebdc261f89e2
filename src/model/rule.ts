import type { ColumnInfo } from "./column";
import type { Condition } from "./condition";
import { formatValue } from "./format";
import type { TreeNode } from "./tree";
import { listLevels } from "./wording";

/** One step down a tree: a split, and the position of the child taken. */
export interface Turn {
  condition: Condition;
  child: number;
}

/** All that a path asks of one column. */
export interface Clause {
  column: string;
  above?: number;
  atMost?: number;
  /** The categories that pass, of those the tree met. Empty when only missing values pass, whatever the column's type. */
  levels?: string[];
  takesMissing: boolean;
  /** Whether a split on the path met missing values. If none did, where they go is only a default and is not worded. */
  sawMissing: boolean;
}

/** Clauses that all hold, in the order their columns are first asked about. It is empty at the root. */
export type Rule = Clause[];

/** The turns from the root to a node. */
export function pathTo(id: number, nodeAt: (id: number) => TreeNode): Turn[] {
  const turns: Turn[] = [];
  for (let child = id; child !== 0; child = nodeAt(child).parent) {
    const { split, children } = nodeAt(nodeAt(child).parent);
    turns.push({ condition: split!, child: children.indexOf(child) });
  }
  return turns.reverse();
}

export function ruleOf(path: Turn[]): Rule {
  const clauses = new Map<string, Clause>();
  for (const turn of path) {
    const { column } = turn.condition;
    clauses.set(column, narrow(clauses.get(column) ?? { column, takesMissing: true, sawMissing: false }, turn));
  }
  return [...clauses.values()];
}

function narrow(clause: Clause, { condition, child }: Turn): Clause {
  const { threshold, groups, missing, sawMissing } = condition;
  const narrowed = {
    ...clause,
    takesMissing: clause.takesMissing && missing === child,
    sawMissing: clause.sawMissing || sawMissing,
  };
  if (threshold !== undefined && child === 0) narrowed.atMost = Math.min(clause.atMost ?? Infinity, threshold);
  else if (threshold !== undefined) narrowed.above = Math.max(clause.above ?? -Infinity, threshold);
  else if (groups) {
    const passing = new Set(clause.levels ?? groups[child]);
    narrowed.levels = groups[child].filter((level) => passing.has(level));
  } else if (child === missing) narrowed.levels = [];
  return narrowed;
}

/** Such as "30 < age ≤ 45", "plan is basic or plus" or "price > $5 or missing". */
export function wordClause(clause: Clause, info?: ColumnInfo, levelLimit?: number): string {
  if (clause.levels?.length === 0) return `${clause.column} is missing`;
  const statement = wordPresentValues(clause, info, levelLimit);
  return wordsMissing(clause) ? `${statement} or missing` : statement;
}

function wordsMissing({ takesMissing, sawMissing, levels }: Clause): boolean {
  return takesMissing && sawMissing && levels?.length !== 0;
}

function wordPresentValues({ column, above, atMost, levels }: Clause, info?: ColumnInfo, levelLimit?: number): string {
  if (levels) return `${column} is ${listLevels(levels, levelLimit)}`;
  const [low, high] = [above, atMost].map((bound) => (bound === undefined ? "" : formatValue(bound, info?.format)));
  if (low && high) return `${low} < ${column} ≤ ${high}`;
  if (low) return `${column} > ${low}`;
  return high ? `${column} ≤ ${high}` : `${column} is not missing`;
}

/** A rule on one line. A clause with an "or" in it is bracketed, so that "and" cannot be misread. */
export function wordRule(rule: Rule, columns: ColumnInfo[], levelLimit?: number): string {
  const worded = rule.map((clause) => {
    const info = columns.find(({ name }) => name === clause.column);
    const text = wordClause(clause, info, levelLimit);
    const hasAlternatives = wordsMissing(clause) || (clause.levels?.length ?? 0) > 1;
    return hasAlternatives && rule.length > 1 ? `(${text})` : text;
  });
  return worded.join(" and ") || "All rows";
}
