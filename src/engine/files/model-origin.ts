import { isPartOfModel } from "../../import/spark-paths";
import { LIMITS } from "../../import/refusals";
import { InputError } from "../../protocol/errors";
import type { Origin } from "./storage";

/** Another library's model: one file, or the files of a folder by their paths within it. */
export type ModelOrigin = Origin | { files: [path: string, origin: Origin][] };

export interface ModelSource {
  origin: ModelOrigin;
  /** What messages call it. */
  name: string;
}

/**
 * The paths in a folder that a model may need. It goes only where a model keeps files, so any folder is quick.
 * @param list Gives the names in a folder, by its path within the first: "" or, say, "data/".
 */
export async function modelFilesIn(list: (path: string) => Promise<string[]>, name: string): Promise<string[]> {
  const paths = [""];
  const files: string[] = [];
  for (const folder of paths) {
    for (const path of (await list(folder)).sort().map((entry) => folder + entry)) {
      if (!isPartOfModel(path)) continue;
      if (path.startsWith(`${folder}part-`)) files.push(path);
      else paths.push(`${path}/`);
    }
    if (paths.length + files.length > LIMITS.files)
      throw new InputError(`${name} is too large: the limit is ${LIMITS.files} files.`);
  }
  return files;
}
