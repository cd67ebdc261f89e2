import { withAutomaticChoices } from "../recipe-change";
import type { SavedTree } from "./saved-tree";

/** Brings a sound file of a released version up to the present one. */
export function migrate(saved: SavedTree, version: number): SavedTree {
  // Version 1 left the automatic choices out of the recipe, but its tree shows what they were.
  if (version !== 1) return saved;
  // It knew one way to hold out rows, and one to choose a size.
  const { automatic, ...recipe } = withAutomaticChoices(saved.recipe, saved.tree);
  return { ...saved, recipe: { ...recipe, automatic: { ...automatic, validate: "random", sizeBy: "loss" } } };
}
