import { range } from "d3-array";
import type { Tree } from "../../model/tree";
import { ifElseChainOf } from "../if-else-chain";
import type { SqlColumn } from "./columns";

/** SQL Server allows ten levels of CASE, and cleaning a column takes some. Older SQLite allows few more. */
const MOST_NESTING = 7;
/** A CASE tries its arms in turn, so a longer look-up is divided into ranges. */
const MOST_LOOKED_THROUGH = 64;

/** SQL for a leaf's value. A line break always follows it. */
type Answer = (leaf: number) => string;

/** The tree as one CASE. */
export function writeRules(tree: Tree, columns: Map<string, SqlColumn>, answer: Answer): string {
  const expression = (top: number, nesting: number): string => {
    if (!tree.nodes[top].split) return answer(top);
    const lines: string[] = [];
    const last = addArms(top, [], nesting, lines);
    return ["CASE", ...lines, `${"  ".repeat(nesting + 1)}ELSE ${answer(last)}`, `${"  ".repeat(nesting)}END`].join(
      "\n",
    );
  };
  /** Past the nesting limit, a subtree's arms join this CASE and repeat the `guards` that lead to them. */
  const addArms = (top: number, guards: string[][], nesting: number, lines: string[]): number => {
    const { branches, last } = ifElseChainOf(tree, top);
    for (const { test, to } of branches) {
      const tests = [...guards, columns.get(test.column)!.alternatives(test)];
      const result = nesting < MOST_NESTING ? expression(to, nesting + 1) : answer(addArms(to, tests, nesting, lines));
      const worded = tests.map((any) =>
        any.length > 1 && tests.length > 1 ? `(${any.join(" OR ")})` : any.join(" OR "),
      );
      lines.push(`${"  ".repeat(nesting + 1)}WHEN ${worded.join(" AND ")} THEN ${result}`);
    }
    return last;
  };
  return expression(0, 1);
}

/** A CASE that gives the answer for the leaf whose number is in `x`. */
export function lookUp({ nodes }: Tree, x: string, answer: Answer): string {
  const among = (leaves: number[], indent: string): string => {
    const arms = (head: string, lines: string[]): string => [head, ...lines].join(`\n${indent}  `) + `\n${indent}END`;
    if (leaves.length <= MOST_LOOKED_THROUGH)
      return arms(
        `CASE ${x}`,
        leaves.map((leaf) => `WHEN ${leaf} THEN ${answer(leaf)}`),
      );
    const size = Math.max(MOST_LOOKED_THROUGH, Math.ceil(leaves.length / MOST_LOOKED_THROUGH));
    const ranges = range(0, leaves.length, size).map((start) => leaves.slice(start, start + size));
    return arms(
      "CASE",
      ranges.map((part) => `WHEN ${x} <= ${part.at(-1)} THEN ${among(part, `${indent}  `)}`),
    );
  };
  return among(
    [...nodes.keys()].filter((id) => !nodes[id].split),
    "  ",
  );
}
