import { predictFile } from "../../analysis/predict/predict-file";
import { EXPORT_FORMATS, type ExportOptions, type FormatName } from "../../export/formats";
import type { Job } from "../../runtime/job";
import type { ThreadPool } from "../../runtime/thread-pool";
import type { ReadOptions } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import type { SavedTree } from "../../model/saved/saved-tree";
import { savedTreePieces } from "./write-tree-file";
import { packTree, unpackModel, type PackedModel } from "../rpc/packed-tree";
import { checkSoundTree, readTree } from "./read-tree";
import type { Delivery, Destination, Origin, Storage } from "./storage";
import type { ModelSource } from "./model-origin";
import { readModel } from "./read-model";

export type PackedSavedTree = PackedModel & Pick<SavedTree, "data" | "recipe">;

/** Reading, writing, exporting and applying finished trees, each of which can take long for a large one. */
export class TreeFileService {
  constructor(
    private readonly storage: Storage,
    private readonly pool?: ThreadPool,
  ) {}

  async readTree({ origin, name }: { origin: Origin; name: string }): Promise<PackedSavedTree> {
    const { tree, ...rest } = await readTree((await this.storage.open(origin)).source, name);
    return { ...rest, packed: packTree(tree) };
  }

  async checkSoundTree({ origin, name }: { origin: Origin; name: string }): Promise<void> {
    await checkSoundTree((await this.storage.open(origin)).source, name);
  }

  writeTree({ saved, to }: { saved: PackedSavedTree; to: Destination }): Promise<Delivery> {
    return this.storage.deliver(savedTreePieces({ data: saved.data, recipe: saved.recipe, ...unpackModel(saved) }), to);
  }

  export({
    model,
    format,
    options,
  }: {
    model: PackedModel;
    format: FormatName;
    options: ExportOptions;
  }): Promise<string> {
    return EXPORT_FORMATS[format](unpackModel(model), options);
  }

  write({ content, to }: { content: string | Uint8Array; to: Destination }): Promise<Delivery> {
    return this.storage.deliver(content, to);
  }

  async predict(
    {
      model,
      origin,
      read,
      to,
    }: { model: PackedModel | ModelSource; origin: Origin; read: ReadOptions; to: Destination },
    job?: Job,
  ): Promise<Delivery & { rows: number; notes: ReadNote[] }> {
    const { source, overrides } = await this.storage.open(origin);
    const scorer = "packed" in model ? unpackModel(model) : await readModel(this.storage, model.origin, model.name);
    const { csv, summary } = await predictFile(scorer, source, { ...read, ...overrides }, job, {
      pool: this.pool,
    });
    return { ...(await this.storage.deliver(csv, to)), ...summary() };
  }
}
