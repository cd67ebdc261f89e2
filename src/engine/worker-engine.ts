import { isSameTree } from "../analysis/compare/saved-fit";
import type { ThreadPool } from "../runtime/thread-pool";
import type { Job } from "../runtime/job";
import type { QueryName, RequestOf } from "../protocol/queries";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import type { TableSummary } from "../protocol/table-summary";
import type { Tree } from "../model/tree";
import { runInSlices } from "../runtime/steps";
import { Engine, type Subject } from "./engine";
import { packInSteps, unpackTree, type PackedTree } from "./rpc/packed-tree";
import { answerBesideSaved, type SavedSubject } from "./queries/comparison";
import { saveRows, saveTable, type RowsToSave, type Saved, type TableToSave } from "./save-rows";
import { Shipping } from "./shipping";
import { Storage, type Disk, type Origin, type TestOrigin } from "./files/storage";
import { handOver } from "./rpc/worker-protocol";

async function packed(tree: Tree, job?: Job): Promise<PackedTree> {
  const result = await runInSlices(packInSteps(tree), "Fitting", { signal: job?.signal });
  return handOver(result, [result.bytes.buffer, result.offsets.buffer, result.ranked.buffer]);
}

/** The engine, plus forms of the methods whose arguments or results do not cross threads well as they are. */
export class WorkerEngine extends Engine {
  private readonly storage: Storage;

  constructor(disk?: Disk, pool?: ThreadPool) {
    super(pool);
    this.storage = new Storage(disk);
  }

  async loadFrom(origin: Origin, options: ReadOptions, job?: Job): Promise<TableSummary> {
    const { source, overrides } = await this.storage.open(origin);
    return this.load(source, { ...options, ...overrides }, job);
  }

  async fitPacked(recipe: Recipe, job?: Job): Promise<PackedTree> {
    return packed(await this.fit(recipe, job), job);
  }

  async sketchPacked(recipe: Recipe, job?: Job): Promise<PackedTree | undefined> {
    const tree = await this.sketch(recipe, job);
    return tree && packed(tree, job);
  }

  askWith(
    { test, ...subject }: Subject & { test?: TestOrigin },
    name: QueryName,
    request: RequestOf<QueryName>,
    job?: Job,
  ): Promise<unknown> {
    return this.ask({ ...subject, testFile: test && this.storage.testFile(test) }, name, request, job);
  }

  /** Whether a recipe, on the loaded table, gives a tree that was saved. */
  async reproduces(recipe: Recipe, saved: PackedTree, job?: Job): Promise<boolean> {
    return isSameTree(await this.fit(recipe, job), unpackTree(saved));
  }

  /** Answers a comparison's query about a saved tree and its recipe's refit. */
  async askBesideSaved(saved: SavedSubject, name: QueryName, request: unknown, job?: Job): Promise<unknown> {
    const refit = await this.fitOf({ recipe: saved.recipe }, job);
    return runInSlices(answerBesideSaved(saved, refit, name, request), "Working", job);
  }

  /** Work on a finished tree or a file, which needs no loaded table. */
  ship(task: keyof Shipping, request: unknown, job?: Job): Promise<unknown> {
    return new Shipping(this.storage)[task](request as never, job);
  }

  async saveRows(subject: Subject, rows: RowsToSave, job?: Job): Promise<Saved> {
    return saveRows(this.storage, await this.fitOf(subject, job), subject.recipe.read ?? {}, rows, job);
  }

  async saveSegmentTable(subject: Subject, table: TableToSave, job?: Job): Promise<Saved> {
    return saveTable(this.storage, await this.fitOf(subject, job), subject.recipe, table, job);
  }
}
