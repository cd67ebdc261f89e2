import { withAutomaticChoices } from "../recipe-change";
import type { SavedTree } from "./saved-tree";

/** Brings a sound file of a released version up to the present one. */
export function migrate(saved: SavedTree, version: number): SavedTree {
  if (version !== 1) return saved;
  // To version 1, cells such as <0.5 and $- were missing.
  const columns = saved.reading.columns.map((column) =>
    column.type === "category" ? column : { ...column, plain: true },
  );
  // It left the automatic choices out of the recipe, but its tree shows what they were.
  const { automatic, ...recipe } = withAutomaticChoices(saved.recipe, saved.tree);
  return {
    ...saved,
    reading: { ...saved.reading, columns },
    // It knew one way to hold out rows, and one to choose a size.
    recipe: { ...recipe, automatic: { ...automatic, validate: "random", sizeBy: "loss" } },
  };
}
