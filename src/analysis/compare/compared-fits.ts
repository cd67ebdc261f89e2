import { range } from "d3-array";
import type { ComparedNode, Comparison, Drift, Pane } from "../../protocol/comparison";
import { paneLabels } from "../../wording/panes";
import type { Recipe } from "../../model/recipe";
import type { Tree } from "../../model/tree";
import { pathTo } from "../../model/rule";
import type { Steps } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import { alignTrees, type Alignment } from "./align";
import { wordFindings } from "./findings";

export const LISTED_FORKS = 200;
const TOP_NODES = 256;

export interface ComparedFits extends Alignment {
  panes: Pane[];
  fits: Fit[];
  labels: string[];
  /** Set when the first tree was not fitted here, but read from a file. */
  drift?: Drift;
}

/** @param fits One for each pane. They share their rows. */
export function* compareFits(recipe: Recipe, panes: Pane[], fits: Fit[], drift?: Drift): Steps<ComparedFits> {
  const { table, set } = fits[0].plan;
  if (drift) fits = withSameClasses(fits);
  const trees = fits.map(({ tree }) => tree);
  const labels = paneLabels(recipe, panes, trees, drift !== undefined);
  return { panes, fits, labels, drift, ...(yield* alignTrees(table, set.rows, trees)) };
}

/** A class's colour follows its place in the list, and a saved tree may know other classes than a refit. */
function withSameClasses(fits: Fit[]): Fit[] {
  const classes = [...new Set(fits.toReversed().flatMap(({ tree }) => tree.classes ?? []))];
  return fits.map((fit) => ({ ...fit, tree: withClasses(fit.tree, classes) }));
}

function withClasses(tree: Tree, classes: string[]): Tree {
  if (!tree.classes) return tree;
  const places = classes.map((name) => tree.classes!.indexOf(name));
  const spread = (amounts?: number[]): number[] | undefined => amounts && places.map((place) => amounts[place] ?? 0);
  const nodes = tree.nodes.map((node) => ({
    ...node,
    classCounts: spread(node.classCounts),
    classWeights: spread(node.classWeights),
    shares: spread(node.shares),
  }));
  return { ...tree, classes, nodes };
}

export function comparedNode({ fits, alignedNodes }: ComparedFits, pane: number, id: number): ComparedNode {
  const node = fits[pane].tree.nodes[id];
  const { splitGroups = [], leadsToFork } = alignedNodes[pane][id] ?? {};
  if (splitGroups.length > 1) return { ...node, alignment: "fork" };
  return splitGroups[0]?.length === fits.length ? { ...node, alignment: leadsToFork ? "above-fork" : "shared" } : node;
}

export function summarizeComparison(compared: ComparedFits): Comparison {
  const { panes, fits, labels, forks, changedRows } = compared;
  return {
    panes,
    trees: fits.map(({ tree: { nodes, ...summary }, fitMs }, pane) => ({
      label: labels[pane],
      summary,
      fitMs,
      topNodes: range(Math.min(TOP_NODES, nodes.length)).map((id) => comparedNode(compared, pane, id)),
    })),
    forks: forks.slice(0, LISTED_FORKS).map(({ splitGroups: [[{ pane, id }]] }) => {
      const path = pathTo(id, (step) => fits[pane].tree.nodes[step]).map(({ child }) => child);
      return { pane, id, path };
    }),
    forkCount: forks.length,
    rowsChanged: changedRows.length,
    findings: wordFindings(compared),
  };
}
