import type { Job } from "../model/job";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import type { TableSummary } from "../model/table-summary";
import { Engine } from "./engine";
import { openFile } from "./file-source";
import { packTree, type PackedTree } from "./packed-tree";
import { handOver } from "./worker-protocol";

/** A local file, which the worker reads itself, or content that only the editor can supply. */
export type Origin = { path: string } | { bytes: Uint8Array } | { text: string };

/** The engine, plus forms of the methods whose arguments or results do not cross threads well as they are. */
export class WorkerEngine extends Engine {
  async loadFrom(origin: Origin, options: ReadOptions, job?: Job): Promise<TableSummary> {
    // An editor has already decoded its text, so the encoding of the file behind it no longer applies.
    if ("text" in origin) return this.load(new Blob([origin.text]), { ...options, encoding: "utf-8" }, job);
    if ("bytes" in origin) return this.load(new Blob([origin.bytes as Uint8Array<ArrayBuffer>]), options, job);
    return this.load(await openFile(origin.path), options, job);
  }

  async fitPacked(recipe: Recipe, job?: Job): Promise<PackedTree> {
    const packed = packTree(await this.fit(recipe, job));
    return handOver(packed, [packed.bytes.buffer, packed.offsets.buffer, packed.ranked.buffer]);
  }
}
