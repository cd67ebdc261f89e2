import { sum } from "d3-array";
import type { NodeSide, TestRemarks, TestScore } from "../../protocol/test-set";
import type { Tree } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import { measure } from "../score/measure";
import { momentsOf } from "../segments/estimate";
import { rowsAt, type RoutedRows } from "../segments/measure";
import type { TestSet } from "./route-test-set";

export function* scoreTestSet(tree: Tree, test: TestSet): Steps<TestScore> {
  const { nodes } = tree;
  const { routing, outcome, weights } = test;
  const groups = nodes.flatMap((leaf, id) => (leaf.split ? [] : { leaf, rows: rowsAt(routing, id) }));
  const reached = groups.filter(({ rows }) => rows.length > 0);
  return { report: yield* measure(tree, [{ root: nodes[0], groups: reached }], outcome, weights), ...remarksOn(test) };
}

export function remarksOn({ warning, notes }: TestSet): TestRemarks {
  return { warning, notes };
}

export function sideAt({ routing, outcome, weights }: RoutedRows, id: number): NodeSide {
  const rows = rowsAt(routing, id);
  if (rows.length === 0) return { rows: 0, values: [] };
  if (outcome.task === "regression")
    return { rows: rows.length, values: [momentsOf(rows, (row) => outcome.values[row], weights).mean] };
  const amounts = outcome.classes.map(() => 0);
  for (const row of rows) amounts[outcome.labels[row]] += weights?.[row] ?? 1;
  const total = sum(amounts);
  return { rows: rows.length, values: amounts.map((amount) => amount / total) };
}
