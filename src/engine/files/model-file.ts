import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Ensemble } from "../../model/ensemble";
import { TREE_FILE_NAME, type SavedTree } from "../../model/saved/saved-tree";
import { detailsOf } from "../../protocol/errors";
import { openFile } from "./file-source";
import { LOCAL_DISK } from "./local-disk";
import { modelFilesIn } from "./model-origin";
import { readModel } from "./read-model";
import { readTree } from "./read-tree";
import { Storage } from "./storage";
import { dataPathOf } from "./tree-file";

export { memberTree } from "../../analysis/ensemble/member-tree";

/** What a path holds: a tree of ours, or another library's model. `keep` has the files that no output may replace. */
export type OpenedModel = { model: SavedTree | Ensemble; keep: string[] };

export async function readModelFile(path: string): Promise<OpenedModel> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) {
    const inside = await modelFilesIn((folder) => readdir(join(path, folder)).catch(() => []), path);
    const keep = inside.map((name) => join(path, name));
    const files = inside.map((name, at): [string, { path: string }] => [name, { path: keep[at] }]);
    return { model: await readModel(new Storage(LOCAL_DISK), { files }, path), keep };
  }
  // It is opened once, since it may be a pipe.
  const source = await openFile(path);
  const saved = async (): Promise<OpenedModel> => {
    const model = await readTree(source, path);
    return { model, keep: [path, dataPathOf(model, path)] };
  };
  if (TREE_FILE_NAME.test(path)) return saved();
  try {
    return {
      model: await readModel(new Storage({ ...LOCAL_DISK, open: async () => source }), { path }, path),
      keep: [path],
    };
  } catch (refusal) {
    const isOther = (error: unknown): boolean => detailsOf(error).code === "not-a-tree-file";
    if (!isOther(refusal)) throw refusal;
    return saved().catch((error) => Promise.reject(isOther(error) ? refusal : error));
  }
}
