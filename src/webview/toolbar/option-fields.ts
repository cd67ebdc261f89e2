import type { Recipe } from "../../model/recipe";

/** What each number may be, in the toolbar and in a comparison's panes. */
export const NUMBERS = {
  maxDepth: { hint: "The most questions on the way to a leaf", min: 0, placeholder: "any" },
  maxLeaves: { hint: "The splits that gain most are made first", min: 1, placeholder: "any" },
  minSamplesSplit: { hint: "Smaller nodes become leaves", min: 2, placeholder: 2 },
  minSamplesLeaf: { hint: "No split may leave fewer", min: 1, placeholder: 1 },
  minImpurityDecrease: {
    hint: "A split's gain times its node's share of all rows must reach this",
    min: 0,
    placeholder: 0,
    fractional: true,
  },
  lambda: {
    hint: "Holds back splits that set few rows apart",
    min: 0,
    placeholder: 1,
    fractional: true,
  },
  maxFeatures: {
    hint: "Each node draws this many at random",
    min: 1,
    placeholder: "all",
  },
  maxBins: { hint: "Cut numbers only at the edges of this many bins", min: 2, placeholder: "exact" },
  seed: { hint: "The same seed gives the same tree", min: 0, placeholder: 0 },
} satisfies { [Key in keyof Recipe]?: object };

export const TREE_SIZES = [
  { value: "auto" as const, label: "Choose for me" },
  { value: "none" as const, label: "Grow in full" },
];

export const SEARCHES = [
  { value: "greedy" as const, label: "Greedy" },
  { value: "lookahead" as const, label: "Look ahead" },
];

export const SIZE_MEASURES = [
  { value: undefined, label: "Choose for me" },
  { value: "loss" as const, label: "Brier score" },
  { value: "auc" as const, label: "AUC" },
];
