import { exceptionsFor, type Condition } from "./condition";
import type { TreeNode } from "./tree";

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
  /** Set if unseen categories pass too: the only categories that do not. */
  except?: string[];
  /** Set while `levels` are a run of an order that the user gave: whether categories lie below it, and above it. */
  run?: { hasLower: boolean; hasHigher: boolean };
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
  else if (groups && condition.ordered && (clause.run || !clause.levels)) {
    const run = {
      hasLower: child === 1 || Boolean(clause.run?.hasLower),
      hasHigher: child === 0 || Boolean(clause.run?.hasHigher),
    };
    return { ...narrowed, levels: narrowCategories(clause, groups[child]).levels, run };
  } else if (groups)
    return { ...narrowed, run: undefined, ...narrowCategories(clause, groups[child], exceptionsFor(condition, child)) };
  else if (child === missing) return { ...narrowed, levels: [], except: undefined };
  return narrowed;
}

/** A turn takes `taken` or, if it has `refused`, everything else. */
function narrowCategories({ levels, except }: Clause, taken: string[], refused?: string[]): Partial<Clause> {
  if (levels && !except) return { levels: refused ? without(levels, refused) : without(taken, without(taken, levels)) };
  return {
    levels: without(taken, except ?? []),
    except: refused && [...new Set([...(except ?? []), ...refused])].sort(),
  };
}

function without(levels: string[], unwanted: string[]): string[] {
  const set = new Set(unwanted);
  return levels.filter((level) => !set.has(level));
}
