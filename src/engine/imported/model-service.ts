import { attachTable, matchColumns, type AttachOptions } from "../../analysis/ensemble/attach-table";
import type { ScoringOptions } from "../../model/saved/reading";
import type { ColumnMatch, ModelPart, ModelView } from "../../protocol/ensemble";
import { InputError } from "../../protocol/errors";
import { NEEDS, type QueryName } from "../../protocol/queries";
import type { Job } from "../../runtime/job";
import { runInSlices, type Steps } from "../../runtime/steps";
import type { ModelSource } from "../files/model-origin";
import { readModel } from "../files/read-model";
import type { Origin, Storage } from "../files/storage";
import { ANSWERS } from "../queries";
import { packInSteps, type PackedModel } from "../rpc/packed-tree";
import { IMPORTED_ANSWERS, type ImportedContext } from "./answers";
import { LoadedModel } from "./loaded-model";

type Answerers = Partial<Record<QueryName, (context: ImportedContext, request: never) => Steps<unknown>>>;

/** A worker's side of an open model. If a task fails or is cancelled, it keeps what it had. */
export class ModelService {
  private loaded!: LoadedModel;

  constructor(private readonly storage: Storage) {}

  async load({ origin, name }: ModelSource): Promise<void> {
    this.loaded = new LoadedModel(await readModel(this.storage, origin, name));
  }

  async match({ origin, options }: { origin: Origin; options: ScoringOptions }): Promise<ColumnMatch> {
    const { source, overrides } = await this.storage.open(origin);
    return matchColumns(this.loaded.original, source, { ...options, ...overrides });
  }

  /** Without a table, it detaches the last. */
  async attach(table: { origin: Origin; options: AttachOptions } | undefined, job?: Job): Promise<void> {
    const { original } = this.loaded;
    const opened = table && (await this.storage.open(table.origin));
    const attachment =
      opened && (await attachTable(original, opened.source, { ...table.options, ...opened.overrides }, job));
    this.loaded = new LoadedModel(original, attachment);
  }

  /** The last tree stands in for one that the model does not have, as after it was saved again with fewer. */
  async show(wanted: ModelPart, job?: Job): Promise<PackedModel & { view: ModelView }> {
    const { loaded } = this;
    const part = "tree" in wanted ? { tree: Math.min(wanted.tree, loaded.model.members.length - 1) } : wanted;
    const stage = "tree" in part ? "Working" : "Summarising";
    const { tree, reading } = await runInSlices(loaded.treeOf(part), stage, job);
    return { packed: await runInSlices(packInSteps(tree), stage, job), reading, view: loaded.viewOf(part) };
  }

  async ask(
    { part, name, request }: { part: ModelPart; name: QueryName; request: unknown },
    job?: Job,
  ): Promise<unknown> {
    const imported = this.loaded;
    const answer =
      (IMPORTED_ANSWERS as Answerers)[name] ?? (NEEDS[name] === "model" && (ANSWERS as unknown as Answerers)[name]);
    if (!answer) throw new InputError("This needs a tree that was fitted here.", { code: "needs-recipe" });
    return runInSlices(
      answer({ imported, part, model: () => imported.treeOf(part) }, request as never),
      "Working",
      job,
    );
  }
}
