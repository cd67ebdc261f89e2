import type { Drift, Pane } from "../../protocol/comparison";
import { paneLabels } from "../../wording/panes";
import type { Recipe } from "../../model/recipe";
import type { Tree } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import { alignTrees, type Alignment } from "./align";

export const LISTED_FORKS = 200;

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
