import type { Condition } from "../../model/condition";
import type { Recipe } from "../../model/recipe";
import { inputsOf, type PortableTree } from "../../model/saved/portable-tree";
import { foldCase } from "../../model/saved/categories";
import type { Tree, TreeNode } from "../../model/tree";
import { InputError } from "../../protocol/errors";
import type { Steps } from "../../runtime/steps";
import type { Table } from "../../table/table";
import { describeNode } from "../../tree/grow/describe-node";
import { routeRows } from "../../tree/route";
import { NodeSample } from "../../tree/search/node-sample";
import type { TargetValues } from "../../tree/training-set";
import { haveSameOutcome } from "../compare/same-tree";
import type { Fit } from "./fit";
import { planFit, type Plan } from "./plan";

/**
 * Sets a tree, as it stands, on a table's rows. Nothing is grown, so it does not matter how the tree came about.
 * The recipe, if there is one, supplies what the tree does not record, such as the weights.
 */
export function* attachRows(table: Table, model: PortableTree, recipe?: Recipe): Steps<Fit> {
  const tree = spelledAs(table, model);
  const { target, task, criterion, limits } = tree;
  const names = new Set(table.columns.map(({ name }) => name));
  if (!names.has(target)) throw mismatch(target, `The tree predicts "${target}", which is not there.`);
  const features = tree.columns.flatMap(({ name, role }) => (role === "feature" && names.has(name) ? name : []));
  const planned = yield* planFit(table, { ...recipe, ...limits, target, task, criterion, features, prune: "none" });
  const event = tree.event === undefined ? undefined : tree.classes!.indexOf(tree.event);
  const plan = {
    ...planned,
    event,
    set: { ...planned.set, outcome: withClassOrder(planned.set.outcome, tree.classes) },
  };
  return { plan, tree, isOnOtherRows: !(yield* reachLeavesAlike(plan, tree.nodes)) };
}

function mismatch(column: string, message: string): InputError {
  return new InputError(message, { code: "data-mismatch", columns: [column] });
}

/** Where letter case is folded, a category goes by its commonest spelling, which other rows may have changed. */
function spelledAs(table: Table, saved: PortableTree): Tree {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const respellings = new Map<string, (level: string) => string>();
  for (const { name, type, foldsCase, matching } of inputsOf(saved)) {
    const column = columns.get(name);
    if (column?.type !== type) {
      const fault = column ? `is a ${column.type} column there, not a ${type} one` : "is not there";
      throw mismatch(name, `The tree asks about "${name}", which ${fault}.`);
    }
    if (column.type !== "category" || !foldsCase) continue;
    const levels = new Set(column.levels);
    const byFold = new Map(column.levels.map((level) => [foldCase(level), level]));
    respellings.set(name, (level) =>
      levels.has(level) || matching.exact.has(level) ? level : (byFold.get(foldCase(level)) ?? level),
    );
  }
  if (respellings.size === 0) return saved.tree;
  const respell = (split?: Condition): Condition | undefined => {
    const spell = split && respellings.get(split.column);
    return spell ? { ...split, groups: split.groups?.map((group) => group.map(spell)) } : split;
  };
  return { ...saved.tree, nodes: saved.tree.nodes.map((node) => ({ ...node, split: respell(node.split) })) };
}

/** The tree's classes keep their positions, which its nodes' counts go by. Any new class comes after them. */
function withClassOrder(outcome: TargetValues, known: string[] = []): TargetValues {
  if (outcome.task === "regression") return outcome;
  const classes = [...known];
  const unmatched = known.map((name) => (outcome.classes.includes(name) ? undefined : foldCase(name)));
  const positions = outcome.classes.map((name) => {
    const position = known.includes(name) ? known.indexOf(name) : unmatched.indexOf(foldCase(name));
    return position >= 0 ? position : classes.push(name) - 1;
  });
  const reorder = (values: number[]): number[] => classes.map((_, label) => values[positions.indexOf(label)] ?? 1);
  const costs = outcome.costs && reorder(outcome.costs);
  const balance = outcome.balance && { ...outcome.balance, factors: reorder(outcome.balance.factors) };
  return { ...outcome, classes, costs, balance, labels: outcome.labels.map((label) => positions[label] ?? label) };
}

/** Whether every leaf gets as many rows as it was fitted to, with the same classes or, within rounding, the same mean. */
function* reachLeavesAlike({ table, set, options }: Plan, nodes: TreeNode[]): Steps<boolean> {
  if (set.rows.length !== nodes[0].rows) return false;
  const { rows, starts, ends } = yield* routeRows(nodes, table.columns, set.rows);
  const sample = new NodeSample(set, rows, options.criterion, options.lambda);
  for (const [id, node] of nodes.entries()) {
    if (node.split) continue;
    if (ends[id] - starts[id] !== node.rows) return false;
    sample.load(starts[id], ends[id]);
    if (!haveSameOutcome(node, describeNode(sample), nodes[0])) return false;
    yield;
  }
  return true;
}
