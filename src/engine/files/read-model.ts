import { withCleanNames } from "../../analysis/ensemble/features";
import type { ModelFile } from "../../import/import-model";
import type { Ensemble } from "../../model/ensemble";
import { readBytes } from "../../table/source";
import type { ModelOrigin } from "./model-origin";
import type { Origin, Storage } from "./storage";

export async function readModel(storage: Storage, origin: ModelOrigin, name: string): Promise<Ensemble> {
  const open = async (one: Origin): Promise<ModelFile> => {
    const { source } = await storage.open(one);
    return { size: source.size, read: () => readBytes(source) };
  };
  const { importModel } = await import("../../import/import-model");
  if (!("files" in origin)) return withCleanNames(await importModel(await open(origin), name));
  const files = new Map<string, ModelFile>();
  for (const [path, one] of origin.files) files.set(path, await open(one));
  return withCleanNames(await importModel(files, name));
}
