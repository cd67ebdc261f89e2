import type { Recipe } from "../model/recipe";
import type { OpenTree } from "./open-tree";

/** Undo and redo for an unsaved tree. It keeps recipes, not trees, since such a tree follows its file. */
export class RecipeHistory {
  private recipes: Recipe[];
  private at = 0;

  constructor(private readonly open: OpenTree) {
    this.recipes = [open.recipe];
    open.onDidEdit(({ shown: { recipe }, continues }) => {
      if (!continues || this.at === 0) this.at++;
      this.recipes = [...this.recipes.slice(0, this.at), recipe];
    });
  }

  /** A change that is still being fitted is the one to take back. */
  undo(): void {
    if (this.open.isEditing) this.goTo(this.at);
    else if (this.at > 0) this.goTo(this.at - 1);
  }

  redo(): void {
    if (!this.open.isEditing && this.at < this.recipes.length - 1) this.goTo(this.at + 1);
  }

  private goTo(index: number): void {
    this.at = index;
    void this.open.refit(this.recipes[index], "recall");
  }
}
