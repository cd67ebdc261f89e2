import type { ReadOptions } from "../../model/read-options";
import type { Recipe } from "../../model/recipe";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { QueryName, RequestOf } from "../../protocol/queries";
import type { TableSummary } from "../../protocol/table-summary";
import type { Job } from "../../runtime/job";
import { runInSlices } from "../../runtime/steps";
import type { ThreadPool } from "../../runtime/thread-pool";
import { Engine, type Subject } from "../engine";
import { saveRows, saveTable, type RowsToSave, type Saved, type TableToSave } from "../files/save-segments";
import { Storage, type Disk, type Origin, type TestOrigin } from "../files/storage";
import { TreeFileService } from "../files/tree-file-service";
import { packInSteps, unpackModel, type PackedModel } from "./packed-tree";
import { handOver } from "./worker-protocol";
import { ModelService } from "../imported/model-service";

/** A `Subject` as it crosses threads. A model's `key` lets the worker unpack it, and route rows down it, only once. */
export interface PackedSubject extends Pick<Subject, "recipe" | "provisional"> {
  model?: PackedModel & { key: string };
  test?: TestOrigin;
}

async function pack({ tree, reading }: PortableTree, job?: Job): Promise<PackedModel> {
  const packed = await runInSlices(packInSteps(tree), "Fitting", { signal: job?.signal });
  return handOver({ packed, reading }, [packed.bytes.buffer, packed.offsets.buffer, packed.ranked.buffer]);
}

/** The engine, plus forms of the methods whose arguments or results do not cross threads well as they are. */
export class WorkerEngine extends Engine {
  private readonly storage: Storage;
  private readonly treeFiles: TreeFileService;
  private readonly models: ModelService;
  private lastModel?: Subject["model"];

  constructor(disk?: Disk, pool?: ThreadPool) {
    super(pool);
    this.storage = new Storage(disk);
    this.treeFiles = new TreeFileService(this.storage, pool);
    this.models = new ModelService(this.storage);
  }

  async loadFrom(origin: Origin, options: ReadOptions, job?: Job): Promise<TableSummary> {
    const { source, overrides } = await this.storage.open(origin);
    return this.load(source, { ...options, ...overrides }, job);
  }

  /** SHA-256, in hexadecimal. */
  hash(origin: Origin, _job?: Job): Promise<string> {
    return this.storage.hash(origin);
  }

  async fitPacked(recipe: Recipe, job?: Job): Promise<PackedModel> {
    return pack(await this.fitModel(recipe, job), job);
  }

  async fitProvisionalPacked(recipe: Recipe, job?: Job): Promise<PackedModel | undefined> {
    const model = await this.fitProvisional(recipe, job);
    return model && pack(model, job);
  }

  askPacked(subject: PackedSubject, name: QueryName, request: RequestOf<QueryName>, job?: Job): Promise<unknown> {
    return this.ask(this.unpack(subject), name, request, job);
  }

  async saveRows(subject: PackedSubject, rows: RowsToSave, job?: Job): Promise<Saved> {
    const context = this.contextOf(this.unpack(subject));
    return saveRows(this.storage, await this.onRows(context, job), context.recipe.read ?? {}, rows, job);
  }

  async saveSegmentTable(subject: PackedSubject, table: TableToSave, job?: Job): Promise<Saved> {
    const context = this.contextOf(this.unpack(subject));
    return saveTable(this.storage, await this.onRows(context, job), context.recipe, table, job);
  }

  treeFileTask(task: keyof TreeFileService, request: unknown, job?: Job): Promise<unknown> {
    return this.treeFiles[task](request as never, job);
  }

  modelTask(task: keyof ModelService, request: unknown, job?: Job): Promise<unknown> {
    return this.models[task](request as never, job);
  }

  private unpack({ model, test, ...subject }: PackedSubject): Subject {
    if (model && model.key !== this.lastModel?.key) this.lastModel = { ...unpackModel(model), key: model.key };
    return { ...subject, model: model && this.lastModel, testFile: test && this.storage.testFile(test) };
  }
}
