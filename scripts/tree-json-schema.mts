import { toJsonSchema, type JsonSchema } from "@valibot/to-json-schema";
import { savedTreeSchema } from "../src/model/saved/saved-tree";

export function treeJsonSchema(): JsonSchema {
  // JSON has no infinite numbers to rule out.
  return { title: "SplitLens tree", ...toJsonSchema(savedTreeSchema, { ignoreActions: ["finite"] }) };
}
