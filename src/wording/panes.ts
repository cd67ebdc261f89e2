import type { Pane } from "../protocol/comparison";
import { countOf, formatCount, formatValue } from "./format";
import type { Recipe } from "../model/recipe";
import type { TreeSummary } from "../model/tree";
import { wordLeaves } from "./tree";

/** The open tree beside its closest rival: the greedy tree, one with the same impurity, or the most usual other criterion. */
export function defaultPanes({ criterion, criteria, lookahead }: TreeSummary): Pane[] {
  if (lookahead) return [{}, { search: "greedy" }];
  const own = criteria.find(({ name }) => name === criterion)!;
  const others = criteria.filter((other) => other !== own);
  const isEarlierKin = (other: typeof own): boolean =>
    other.impurityName === own.impurityName && criteria.indexOf(other) < criteria.indexOf(own);
  return [{}, { criterion: (others.find(isEarlierKin) ?? others[0]).name }];
}

export function isOpenTree(pane: Pane): boolean {
  return Object.values(pane).every((value) => value === undefined);
}

/** Splits forced by hand and a size picked by hand belong to the open tree, whichever search finds it. */
export function recipeOfPane(recipe: Recipe, pane: Pane): Recipe {
  const { steering: _steering, ccpAlpha: _ccpAlpha, ...shared } = recipe;
  const isOwn = isOpenTree({ ...pane, search: undefined });
  return isOwn ? { ...recipe, search: pane.search ?? recipe.search } : { ...shared, ...pane };
}

function wordHandiwork({ steering, ccpAlpha }: Recipe): string[] {
  return [...(steering?.length ? ["your splits"] : []), ...(ccpAlpha === undefined ? [] : ["your size"])];
}

/** What a pane changes besides the criterion, such as "depth 2" and "multiway". */
export function wordChanges(pane: Pane): string[] {
  const word = <Key extends keyof Pane>(key: Key, text: (value: NonNullable<Pane[Key]>) => string): string[] =>
    pane[key] === undefined ? [] : [text(pane[key])];
  return [
    ...word("search", (search) => (search === "greedy" ? search : "look-ahead")),
    ...word("lambda", (lambda) => `λ = ${formatValue(lambda)}`),
    ...word("multiway", (isOn) => (isOn ? "multiway" : "two-way")),
    ...word("maxBins", (bins) => countOf(bins, "bin")),
    ...word("maxFeatures", (count) => `${countOf(count, "column")} a split`),
    ...word("prune", (prune) => (prune === "none" ? "unpruned" : "pruned")),
    ...word("maxDepth", (depth) => `depth ${formatCount(depth)}`),
    ...word("maxLeaves", wordLeaves),
    ...word("minSamplesLeaf", (rows) => `${formatCount(rows)}+ rows a leaf`),
  ];
}

/** A different name for each pane, given its tree. With `startsWithSaved`, the first is not what its recipe gives. */
export function paneLabels(recipe: Recipe, panes: Pane[], trees: TreeSummary[], startsWithSaved: boolean): string[] {
  const labels = trees.map(({ criterion, criteria, lookahead }, index) => {
    if (startsWithSaved && isOpenTree(panes[index])) return SAVED_LABELS[Math.min(index, 1)];
    const { label } = criteria.find(({ name }) => name === criterion)!;
    const pane: Pane = lookahead ? { ...panes[index], search: "lookahead" } : panes[index];
    const changes = [
      ...wordChanges(pane),
      ...(isOpenTree({ ...pane, search: undefined }) ? wordHandiwork(recipe) : []),
    ];
    return changes.length > 0 ? `${label} (${changes.join(", ")})` : label;
  });
  return labels.map((label, index) => (labels.indexOf(label) < index ? `${label} #${index + 1}` : label));
}

/** The panes of a saved tree that its recipe no longer gives. */
export const SAVED_LABELS = ["Saved tree", "Refit"];
