import { fieldsOf, traceValues } from "../analysis/inspect/what-if";
import { predictFile } from "../analysis/predict/predict-file";
import { EXPORT_FORMATS, type ExportOptions, type FormatName } from "../export/formats";
import type { Job } from "../model/job";
import type { ReadOptions } from "../model/read-options";
import type { ReadNote } from "../model/remedy";
import type { SavedTree } from "../model/saved/saved-tree";
import { writeSavedTree } from "../model/saved/write";
import type { Field, Trace, TypedValue } from "../model/what-if";
import { openOrigin, type Origin } from "./origin";
import { packTree, unpackModel, type PackedModel } from "./packed-tree";
import { checkSoundTree, hashOf, readTree } from "./tree-file";
import { writeFileSafely } from "./write-file";

export type PackedSavedTree = PackedModel & Pick<SavedTree, "data" | "recipe">;

/** A local file to write, and the files that it must not replace. Without one, the content is handed back. */
export type Destination = { path: string; keep: string[] } | undefined;

export interface Delivery {
  bytes?: Uint8Array;
}

async function deliver(content: string | Uint8Array | AsyncIterable<string>, to: Destination): Promise<Delivery> {
  if (to) return writeFileSafely(to.path, content, to.keep).then(() => ({}));
  const parts: (string | Uint8Array)[] = [];
  if (typeof content === "string" || content instanceof Uint8Array) parts.push(content);
  else for await (const part of content) parts.push(part);
  return { bytes: new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer()) };
}

/** Reading, writing, exporting and applying finished trees, each of which can take long for a large one. */
export const SHIPPING = {
  async hash(origin: Origin, _job?: Job): Promise<string> {
    return hashOf((await openOrigin(origin)).source);
  },

  async readTree({ origin, name }: { origin: Origin; name: string }): Promise<PackedSavedTree> {
    const { tree, ...rest } = await readTree((await openOrigin(origin)).source, name);
    return { ...rest, packed: packTree(tree) };
  },

  async checkSoundTree({ origin, name }: { origin: Origin; name: string }): Promise<void> {
    await checkSoundTree((await openOrigin(origin)).source, name);
  },

  writeTree({ saved, to }: { saved: PackedSavedTree; to: Destination }): Promise<Delivery> {
    return deliver(writeSavedTree({ data: saved.data, recipe: saved.recipe, ...unpackModel(saved) }), to);
  },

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
  },

  write({ content, to }: { content: string | Uint8Array; to: Destination }): Promise<Delivery> {
    return deliver(content, to);
  },

  async whatIfFields({ model }: { model: PackedModel }): Promise<Field[]> {
    return fieldsOf(unpackModel(model));
  },

  async trace({ model, values }: { model: PackedModel; values: TypedValue[] }): Promise<Trace> {
    return traceValues(unpackModel(model), values);
  },

  async predict(
    { model, origin, read, to }: { model: PackedModel; origin: Origin; read: ReadOptions; to: Destination },
    job?: Job,
  ): Promise<Delivery & { rows: number; notes: ReadNote[] }> {
    const { source, overrides } = await openOrigin(origin);
    const { csv, summary } = await predictFile(unpackModel(model), source, { ...read, ...overrides }, job);
    return { ...(await deliver(csv, to)), ...summary() };
  },
};

export type Shipping = typeof SHIPPING;
