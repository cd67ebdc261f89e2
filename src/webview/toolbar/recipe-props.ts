import type { Recipe } from "../../model/recipe";
import type { TreeSummary } from "../../model/tree";
import type { TableSummary } from "../../protocol/table-summary";

export interface RecipeProps {
  table: TableSummary;
  tree: TreeSummary;
  recipe: Recipe;
  onChange: (change: Partial<Recipe>) => void;
}
