import pLimit from "p-limit";
import type { ScoringOptions } from "../../model/saved/reading";
import type { ColumnMatch, ModelPart, ModelView } from "../../protocol/ensemble";
import { InputError } from "../../protocol/errors";
import { NEEDS, type AnswerOf, type QueryName, type RequestOf } from "../../protocol/queries";
import type { Job } from "../../runtime/job";
import type { ModelOrigin } from "../files/model-origin";
import type { ModelService } from "../imported/model-service";
import type { EngineClient } from "../rpc/client";
import { Model } from "./history";
import { explainFailure, logged, type Host, type WatchedFile } from "./host";
import { OpenTree } from "./open-tree";

/** Another library's model, which may be a folder. */
export interface WatchedModel extends Pick<WatchedFile, "name" | "version" | "watch"> {
  origin(): Promise<ModelOrigin>;
}

export interface TableChoice {
  file: WatchedFile;
  options: ScoringOptions & { target?: string };
}

/** What the user has chosen to see of a model. */
export interface ModelChoices {
  part: ModelPart;
  table?: TableChoice;
}

const FIRST_TREE: ModelPart = { tree: 0 };

/**
 * Another library's model, as an open tree that has no recipe and is never edited. The whole model stays in a worker,
 * and the tree that is shown is one of its trees, or a summary of them. It follows its file and any attached table.
 */
export class OpenModel extends OpenTree {
  /** What the worker holds: a version of the model, and a version of a table. */
  private held?: { engine: EngineClient; version?: string; table?: TableChoice; tableVersion?: string };
  /** Held while the worker's model or table may change. */
  private readonly lock = pLimit(1);
  private latest?: AbortController;
  private readonly stopWatching: () => void;
  private stopWatchingTable?: () => void;
  private isClosed = false;

  constructor(
    host: Host,
    readonly file: WatchedModel,
    public choices: ModelChoices = { part: FIRST_TREE },
  ) {
    super(host, {}, false);
    this.stopWatching = file.watch(() => void this.refresh());
  }

  get view(): ModelView | undefined {
    return this.state.shown?.imported;
  }

  /** Shows the files as they now are. A table that no longer suits the model is let go. */
  async refresh(): Promise<void> {
    await this.reporting(async () => {
      try {
        await this.change({});
      } catch (error) {
        const { table, part } = this.choices;
        if (!table) throw error;
        await this.change({ table: undefined, part: "tree" in part ? part : FIRST_TREE });
        this.update({ problem: `${table.file.name} is no longer attached. ${explainFailure(error, this.host.log)}` });
      }
    });
  }

  showPart(part: ModelPart): Promise<void> {
    return this.reporting(() => this.change({ part }));
  }

  /** Rejects, and keeps the last table, if this one does not suit the model. */
  attach(table: TableChoice): Promise<void> {
    return this.change({ table });
  }

  detach(): Promise<void> {
    const { part } = this.choices;
    return this.reporting(() => this.change({ table: undefined, part: "tree" in part ? part : FIRST_TREE }));
  }

  /** How a table's columns meet the model's. */
  match(file: WatchedFile, options: ScoringOptions): Promise<ColumnMatch> {
    return this.lock(async () => {
      await this.load(this.choices.table, {});
      return this.run("match", { origin: await file.origin(), options });
    });
  }

  override async query<Name extends QueryName>(
    revision: number,
    name: Name,
    request: RequestOf<Name>,
    job: Job = {},
  ): Promise<AnswerOf<Name>> {
    // An answer about the whole model holds whichever tree is shown.
    if (NEEDS[name] !== "ensemble") this.modelAt(revision);
    const { part } = this.view!;
    // The worker may have stopped, or have taken a table that was then never shown.
    const isInStep = this.held?.engine === this.ownEngine.running && this.held.table === this.choices.table;
    if (!isInStep) await this.lock(() => this.load(this.choices.table, job));
    return (await this.run("ask", { part, name, request }, job)) as AnswerOf<Name>;
  }

  override idle(): Promise<void> {
    return this.lock(() => undefined);
  }

  override cancel(): void {
    this.latest?.abort();
    this.update({ busy: undefined, problem: this.view ? undefined : `Opening ${this.file.name} was cancelled.` });
  }

  override dispose(): void {
    this.isClosed = true;
    this.latest?.abort();
    this.stopWatching();
    this.stopWatchingTable?.();
    super.dispose();
  }

  /** A later change replaces one that is still under way, but a mere look at the files replaces none. */
  private async change(change: Partial<ModelChoices>): Promise<void> {
    const isLook = Object.keys(change).length === 0;
    const controller = new AbortController();
    const { signal } = controller;
    if (!isLook) this.latest?.abort();
    if (!isLook || !this.view) this.latest = controller;
    const job: Job = { signal, onProgress: (stage, done) => signal.aborted || this.update({ busy: { stage, done } }) };
    await this.lock(async () => {
      if (signal.aborted || this.isClosed) return;
      const { part, table } = { ...this.choices, ...change };
      try {
        if (!this.view) job.onProgress!("Opening", 0);
        const isNew = await this.load(table, job);
        if (isLook && !isNew && this.view) return;
        const { view, ...shown } = await this.run("show", part, job);
        signal.throwIfAborted();
        this.choose({ part: view.part, table });
        this.history.current.snapshot = { model: new Model(shown), imported: view };
        this.goTo(this.history.current);
      } catch (error) {
        if (signal.aborted || this.isClosed) return;
        this.update({ busy: undefined });
        throw error;
      }
    });
  }

  /** Has the worker hold the model and a table as they now are. False if it did already. */
  private async load(table: TableChoice | undefined, job: Job): Promise<boolean> {
    const engine = this.ownEngine.running;
    const { file } = this;
    const [version, tableVersion] = await Promise.all([file.version(), table?.file.version()]);
    const before = this.held;
    // A file that has gone is kept as it was last read.
    if (before?.engine !== engine || (version !== undefined && version !== before.version)) {
      const source = { origin: await file.origin(), name: file.name };
      await logged(this.host, this.run("load", source, job), () => `Read the model in ${file.name}`);
      this.held = { engine, version };
    }
    const held = this.held!;
    if (table !== held.table || (tableVersion !== undefined && tableVersion !== held.tableVersion)) {
      if (table && tableVersion === undefined) throw new InputError(`${table.file.name} was not found.`);
      const request = table && {
        origin: await table.file.origin(),
        options: { ...table.options, name: table.file.name },
      };
      await this.run("attach", request, job);
      this.held = { ...held, table, tableVersion };
    }
    return this.held !== before;
  }

  private choose(choices: ModelChoices): void {
    if (choices.table !== this.choices.table || !this.stopWatchingTable) {
      this.stopWatchingTable?.();
      this.stopWatchingTable = choices.table?.file.watch(() => void this.refresh());
    }
    this.choices = choices;
  }

  private async reporting(work: () => Promise<void>): Promise<void> {
    await work().catch((error) => this.update({ problem: explainFailure(error, this.host.log) }));
  }

  private run<Task extends keyof ModelService>(
    task: Task,
    request: Parameters<ModelService[Task]>[0],
    job?: Job,
  ): ReturnType<ModelService[Task]> {
    if (this.isClosed) throw new InputError("The model was closed. Open it and try again.");
    return this.ownEngine.running.call("modelTask", [task, request], job) as ReturnType<ModelService[Task]>;
  }
}
