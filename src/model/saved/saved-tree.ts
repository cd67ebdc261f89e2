import * as v from "valibot";
import { recipeSchema, type Recipe } from "../recipe";
import type { Tree } from "../tree";
import type { PortableTree } from "./portable-tree";
import { readingSchema } from "./reading";
import { treeSchema } from "./tree-schema";

export const FORMAT = "splitlens-tree";
export const VERSION = 1;

/** The one definition of a tree file. It validates files, orders their keys and gives the JSON Schema. */
export const savedTreeSchema = v.strictObject({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  data: v.strictObject({
    path: v.pipe(v.string(), v.nonEmpty(), v.description("The data file, relative to this one, with forward slashes.")),
    sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/), v.description("The hash of the data file's bytes.")),
  }),
  recipe: v.pipe(recipeSchema, v.description("Everything, besides the data, that decides the tree.")),
  reading: v.pipe(readingSchema, v.description("How the columns that the tree asks about were read.")),
  tree: v.pipe(treeSchema, v.description("The fitted tree. Its nodes are listed breadth first, from the root.")),
});

export interface SavedTree extends PortableTree {
  data: v.InferOutput<typeof savedTreeSchema>["data"];
  recipe: Recipe;
  tree: Tree;
}
