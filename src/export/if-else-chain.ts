import { exceptionsFor, type Condition } from "../model/condition";
import type { Tree } from "../model/tree";

/** Which rows go to one child. */
export interface Test {
  column: string;
  /** Which values that are not missing pass. */
  values: "none" | "all" | { above: boolean; threshold: number } | { except: boolean; levels: string[] };
  takesMissing: boolean;
}

/** Tests to try in order, each with the node it leads to, and the leaf for rows that pass none. */
export interface IfElseChain {
  branches: { test: Test; to: number }[];
  last: number;
}

/**
 * A subtree as a list of tests. It goes on into each node's child with the most leaves, so every branch leads to at most
 * half of them. However deep a tree is, code written from these chains nests at most log₂(leaves) times.
 */
export function ifElseChainOf({ nodes }: Tree, top: number): IfElseChain {
  const branches: IfElseChain["branches"] = [];
  let id = top;
  while (nodes[id].split) {
    const { split, children } = nodes[id];
    const onward = children.reduce((most, child) => (nodes[child].leaves >= nodes[most].leaves ? child : most));
    children.forEach((to, position) => to !== onward && branches.push({ test: testFor(split!, position), to }));
    id = onward;
  }
  return { branches, last: id };
}

/** Passes exactly the values for which `childFor` gives this child. */
function testFor(condition: Condition, child: number): Test {
  return { column: condition.column, values: valuesFor(condition, child), takesMissing: condition.missing === child };
}

function valuesFor(condition: Condition, child: number): Test["values"] {
  const { threshold, groups } = condition;
  if (threshold !== undefined) return { above: child === 1, threshold };
  if (!groups) return child === 1 ? "all" : "none";
  const exceptions = exceptionsFor(condition, child);
  const [except, levels] = [exceptions !== undefined, exceptions ?? groups[child]];
  if (levels.length > 0) return { except, levels };
  return except ? "all" : "none";
}
