import * as v from "valibot";
import { count } from "./schema";

/** Something the user should know about how a file was read or a tree was fitted. */
export const noteSchema = v.object({
  kind: v.string(),
  message: v.string(),
  column: v.optional(v.string()),
  /** For a steering decision that no longer applies: its index in the recipe. */
  steer: v.optional(count),
});

export type Note = v.InferOutput<typeof noteSchema>;
