import * as v from "valibot";
import { recipeSchema } from "../recipe";
import { treeSchema } from "../tree";
import { readingSchema } from "./reading";

export const FORMAT = "splitlens-tree";
export const VERSION = 2;
export const TREE_FILE_NAME = /\.tree\.json$/i;

/** The one definition of a tree file. It validates files, orders their keys and gives the JSON Schema. */
export const savedTreeSchema = v.strictObject({
  format: v.literal(FORMAT),
  /** Version 2 only adds fields, so one schema checks both. */
  version: v.picklist([1, VERSION]),
  data: v.strictObject({
    path: v.pipe(v.string(), v.nonEmpty(), v.description("The data file, relative to this one, with forward slashes.")),
    sha256: v.optional(
      v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/), v.description("The hash of the bytes that were fitted.")),
    ),
  }),
  recipe: v.pipe(recipeSchema, v.description("Everything, besides the data, that decides the tree.")),
  reading: v.pipe(readingSchema, v.description("How the columns that the tree asks about were read.")),
  tree: v.pipe(treeSchema, v.description("The fitted tree. Its nodes are listed breadth first, from the root.")),
});

export type SavedTree = Omit<v.InferOutput<typeof savedTreeSchema>, "format" | "version">;
