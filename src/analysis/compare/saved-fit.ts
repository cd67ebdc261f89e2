import type { Drift } from "../../protocol/comparison";
import type { Condition } from "../../model/condition";
import { InputError } from "../../protocol/errors";
import { SAVED_LABELS } from "../../wording/panes";
import { inputsOf, type PortableTree } from "../../model/saved/portable-tree";
import { foldCase } from "../../model/saved/reading";
import type { Tree, TreeNode } from "../../model/tree";
import type { Table } from "../../table/table";
import type { Steps } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import { alignTrees } from "./align";
import type { ComparedFits } from "./compared-fits";

/** Whether two trees ask the same questions and give the same answers, to within rounding. */
export function isSameTree(a: Tree, b: Tree): boolean {
  const question = ({ split, rows, children, classCounts }: TreeNode): string =>
    JSON.stringify([
      rows,
      children,
      classCounts,
      split && [split.column, split.threshold, split.groups, split.missing, split.unseen],
    ]);
  const noise = 1e-9 * Math.sqrt(a.nodes[0].impurity);
  const agree = (x: string | number, y: string | number): boolean =>
    x === y || (typeof x === "number" && typeof y === "number" && Math.abs(x - y) <= noise + 1e-14 * Math.abs(x));
  return (
    a.nodes.length === b.nodes.length &&
    a.nodes.every(
      (node, id) => question(node) === question(b.nodes[id]) && agree(node.prediction, b.nodes[id].prediction),
    )
  );
}

/** Sends the refit's rows down both trees. The saved tree's nodes keep the figures that they were saved with. */
export function* compareWithSaved(saved: PortableTree, drift: Drift, refit: Fit): Steps<ComparedFits> {
  const { plan } = refit;
  if (saved.tree.task !== refit.tree.task)
    throw new InputError(
      `The saved tree does ${saved.tree.task} and the refit ${refit.tree.task}, so they cannot be compared.`,
    );
  const classes = [...new Set([...(refit.tree.classes ?? []), ...(saved.tree.classes ?? [])])];
  const trees = [spelledAs(plan.table, saved), refit.tree].map((tree) => withClasses(tree, classes));
  return {
    panes: [{}, {}],
    fits: trees.map((tree) => ({ plan, tree, fitMs: refit.fitMs })),
    labels: SAVED_LABELS,
    drift,
    ...(yield* alignTrees(plan.table, plan.set.rows, trees)),
  };
}

/** Where letter case is folded, a category goes by its commonest spelling, which other rows may have changed. */
function spelledAs(table: Table, saved: PortableTree): Tree {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const respellings = new Map<string, (level: string) => string>();
  for (const { name, type, foldsCase, keepCase } of inputsOf(saved)) {
    const column = columns.get(name);
    if (column?.type !== type) {
      const fault = column ? `is now a ${column.type} column, not a ${type} one` : "the data no longer has";
      throw new InputError(`The saved tree asks about "${name}", which ${fault}, so it cannot be run on these rows.`);
    }
    if (column.type !== "category" || !foldsCase) continue;
    const levels = new Set(column.levels);
    const byFold = new Map(column.levels.map((level) => [foldCase(level), level]));
    respellings.set(name, (level) =>
      levels.has(level) || keepCase.has(level) ? level : (byFold.get(foldCase(level)) ?? level),
    );
  }
  const respell = (split?: Condition): Condition | undefined => {
    const spell = split && respellings.get(split.column);
    return spell ? { ...split, groups: split.groups?.map((group) => group.map(spell)) } : split;
  };
  return { ...saved.tree, nodes: saved.tree.nodes.map((node) => ({ ...node, split: respell(node.split) })) };
}

/** A class's colour follows its place in the list, so both trees need the same list. */
function withClasses(tree: Tree, classes: string[]): Tree {
  if (!tree.classes) return tree;
  const places = classes.map((name) => tree.classes!.indexOf(name));
  const spread = (amounts?: number[]): number[] | undefined => amounts && places.map((place) => amounts[place] ?? 0);
  const nodes = tree.nodes.map((node) => ({
    ...node,
    classCounts: spread(node.classCounts),
    classWeights: spread(node.classWeights),
  }));
  return { ...tree, classes, nodes };
}
