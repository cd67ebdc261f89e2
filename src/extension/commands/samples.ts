import type { TabName } from "../../protocol/webview";
import type { Recipe } from "../../model/recipe";

export interface Sample {
  title: string;
  /** In media/samples. */
  file: string;
  lesson: string;
  /** These two show the lesson at once. The Compare tab sets the recipe's criterion beside its closest rival. */
  recipe: Recipe;
  tab: TabName;
}

export const SAMPLES: Sample[] = [
  {
    title: "Customer churn",
    file: "churn.csv",
    lesson: "A realistic table, with numbers, categories, missing values and an identifier to leave out.",
    recipe: { target: "churned" },
    tab: "tree",
  },
  {
    title: "Eight rows",
    file: "eight-rows.csv",
    lesson: "Entropy and gain, small enough to check by hand. Click the root to see every cut.",
    recipe: { target: "label", criterion: "entropy", prune: "none" },
    tab: "tree",
  },
  {
    title: "The tie that error cannot break",
    file: "error-tie.csv",
    lesson: "Two splits make as many mistakes, but Gini and entropy prefer the one with a pure branch.",
    recipe: { target: "colour", criterion: "error", prune: "none", maxDepth: 1 },
    tab: "compare",
  },
  {
    title: "Regression",
    file: "regression.csv",
    lesson: "Predicting a number: the best cut takes the variance from 25.25 down to 5.",
    recipe: { target: "y", prune: "none", maxDepth: 1 },
    tab: "tree",
  },
  {
    title: "XOR",
    file: "xor.csv",
    lesson: "No first split gains anything. Error gives up, while Gini looks further and solves it.",
    recipe: { target: "light", criterion: "error", prune: "none" },
    tab: "compare",
  },
  {
    title: "Looking ahead",
    file: "look-ahead.csv",
    lesson: "The split that gains most is a dead end. One that gains almost nothing leads to a far better tree.",
    recipe: { target: "plant", search: "lookahead", maxDepth: 2 },
    tab: "compare",
  },
  {
    title: "A noise column with many values",
    file: "noise-column.csv",
    lesson: "With a branch per category, plain gain falls for a random column and gain ratio does not.",
    recipe: { target: "result", criterion: "gain-ratio", multiway: true, prune: "none", maxDepth: 1 },
    tab: "compare",
  },
];
