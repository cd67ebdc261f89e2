import { dequal } from "dequal/lite";
import { createNanoEvents } from "nanoevents";
import { isSameRecipe, recipeSchema, type Recipe } from "../../model/recipe";
import { detailsOf, InputError } from "../../protocol/errors";
import { parseOptions } from "../../protocol/options";
import { NEEDS, type AnswerOf, type QueryName, type RequestOf } from "../../protocol/queries";
import type { DataStatus, ViewState } from "../../protocol/webview";
import type { Job } from "../../runtime/job";
import { LazyEngine, type EngineClient } from "../rpc/client";
import type { PackedSubject } from "../rpc/worker-engine";
import type { DataSource, Rows } from "./data-source";
import { checkData, CHECKING, statusAfter } from "./data-status";
import { fitRecipe, retryAfter, type FitRequest, type FitResult } from "./fit-recipe";
import { HeldSources } from "./held-sources";
import { History, type Model, type Snapshot, type HistoryStep } from "./history";
import { explainFailure, type Host } from "./host";
import { withoutAbsentColumns } from "./renamed-columns";
import { ShownRows } from "./shown-rows";
import { TestSetChoice } from "./test-set";

export interface TreeState extends Pick<
  ViewState,
  "data" | "table" | "busy" | "problem" | "retry" | "tab" | "testSet"
> {
  /** The history's current snapshot, or a provisional tree. It is absent until the first fit gives one. */
  shown?: Snapshot;
  /** Changes with `shown`, and is unique among all open trees. */
  revision: number;
}

export interface Selection {
  id: number;
  from: "diagram" | "sidebar";
}

/** What asked for a fit: a change by the user, more of the same drag, a new tree, or keeping up with the data. */
type Cause = "user" | "drag" | "new" | "data";

interface Events {
  /** Carries the keys that were set. */
  change(change: Partial<TreeState>): void;
  select(selection: Selection): void;
  /** The user made a change that can be undone. */
  edit(step: HistoryStep): void;
  /** The current step's snapshot was replaced: a drag went on, or the tree followed its data. */
  amend(): void;
}

const LEFT_PROVISIONAL =
  "The fit was cancelled, so this is only the top of the tree, not pruned or validated. Change any option to refit.";

let lastRevision = 0;

/**
 * A tree that the user is working with: a model, optionally rows, and optionally a recipe. A fresh fit and a tree file
 * differ only in `followsData`. Front ends show its state and send it intents.
 */
export class OpenTree {
  readonly events = createNanoEvents<Events>();
  readonly history: History;
  readonly testSet = new TestSetChoice((testSet) => this.update({ testSet }));
  state: TreeState = { revision: 0, data: CHECKING };
  selection?: Selection;

  private running?: { recipe: Recipe; cause: Cause; controller: AbortController; done: Promise<void> };
  private readonly rows: ShownRows;
  /** A fit holds the data's lock, so queries about its provisional tree go straight to its engine. */
  private provisionalEngine?: EngineClient;
  /** For queries that need only the model, when there are no rows. */
  protected readonly ownEngine: LazyEngine;
  private readonly sources = new HeldSources((event, data) => {
    if (data !== this.data) return;
    if (event === "move") this.followMove();
    else void this.followData();
  });
  private isDisposed = false;

  /** @param followsData Whether a change to the data refits the tree, as it does until the tree is saved. */
  constructor(
    protected readonly host: Host,
    first: Snapshot,
    public followsData: boolean,
  ) {
    this.history = new History(first);
    this.rows = new ShownRows(host, (change) => this.update(change));
    this.ownEngine = new LazyEngine(host.startThread);
    this.hold(first.data);
  }

  get data(): DataSource | undefined {
    return this.history.current.snapshot.data;
  }

  /** What the next change builds on: the recipe being fitted, or else the one on screen. */
  get recipe(): Recipe | undefined {
    return this.running?.recipe ?? (this.state.shown ?? this.history.current.snapshot).recipe;
  }

  /** Whether a change by the user has yet to give its tree. */
  get isEditing(): boolean {
    return this.running?.cause === "user" || this.running?.cause === "drag";
  }

  /** Fits a new tree. If that fails with nothing to show, this rejects; if it is cancelled, `shown` stays absent. */
  fitFirst(): Promise<void> {
    return this.fit(this.recipe!, "new");
  }

  /** Replaces any fit in progress. A change that `continues` the last, as in a drag, is undone together with it. */
  refit(recipe: Recipe, continues: boolean = false): Promise<void> {
    // If a drag overtakes its own first step, that step has left no edit to continue.
    return this.fit(recipe, continues && this.running?.cause !== "user" ? "drag" : "user");
  }

  /** Shows a step of the history, for opening, undo and redo, and brings it into line with the data as that is now. */
  goTo(step: HistoryStep): void {
    this.history.goTo(step);
    const { snapshot } = step;
    const { model, recipe, data, fittedTo } = snapshot;
    this.hold(data);
    const needsFit =
      recipe && data && (!model || (this.followsData && (!fittedTo || fittedTo.version !== data.version)));
    if (!needsFit || (model && !this.state.shown)) this.show(snapshot, { problem: undefined });
    if (needsFit) void this.fit(recipe, "data");
  }

  cancel(): void {
    if (!this.running) return;
    const message = `${this.data!.file.name} has changed, and the refit was cancelled.`;
    if (this.running.cause === "data") this.showWithoutRows({ data: { kind: "stale", hasRows: false, message } });
    else this.settle(this.state.shown?.model?.summary.provisional ? { problem: LEFT_PROVISIONAL } : {});
  }

  /** Takes another file for the tree's data, as an edit. A file that the tree cannot be run on is refused. */
  async useData(data: DataSource): Promise<void> {
    const release = data.hold();
    try {
      const { snapshot } = this.history.current;
      await data.refresh();
      await checkData(snapshot, data, {});
      if (data !== snapshot.data) this.record({ ...snapshot, data, fittedTo: undefined });
      this.goTo(this.history.current);
    } catch (error) {
      this.update({ problem: `${data.file.name} cannot be this tree's data. ${explainFailure(error, this.host.log)}` });
    } finally {
      release();
    }
  }

  /** Resolves once no fit is running. */
  async idle(): Promise<void> {
    while (this.running) await this.running.done;
  }

  /** The model on screen, if it is still the one that a request was made about. */
  modelAt(revision: number): Model {
    const model = this.shownAt(revision).model;
    if (!model) throw new InputError("There is no tree yet. Choose a target, or undo the last change.");
    return model;
  }

  async query<Name extends QueryName>(
    revision: number,
    name: Name,
    request: RequestOf<Name>,
    job: Job = {},
  ): Promise<AnswerOf<Name>> {
    const { model, fittedTo } = this.shownAt(revision);
    if (NEEDS[name] === "model" && model && !(fittedTo && this.state.data.kind === "current"))
      return this.ownEngine.running.ask({ model: model.pack() }, name, request, job);
    const test = NEEDS[name] === "test-set" ? await this.testSet.origin() : undefined;
    return this.withRows(revision, job, (engine, subject) => engine.ask({ ...subject, test }, name, request, job));
  }

  /** Starts work in the worker that holds the tree's rows. */
  async withRows<Result>(
    revision: number,
    job: Job,
    work: (engine: EngineClient, subject: PackedSubject, rows: Rows) => Promise<Result>,
  ): Promise<Result> {
    const { model, recipe, data, fittedTo } = this.shownAt(revision);
    const rows = await this.rows.found;
    if (!rows) throw new InputError("This needs the rows that the tree was fitted to.", { code: "needs-rows" });
    const subject: PackedSubject = {
      recipe: recipe && withoutAbsentColumns(recipe, rows.table),
      provisional: model?.summary.provisional,
      // The worker remembers what it grew from these rows, with its folds.
      model: rows === fittedTo ? undefined : model?.pack(),
    };
    if (subject.provisional && this.provisionalEngine) return work(this.provisionalEngine, subject, rows);
    return data!.ask(rows, job, (engine) => work(engine, subject, rows));
  }

  select(revision: number, selection: Selection): void {
    if (revision !== this.state.revision) return;
    this.selection = selection;
    this.events.emit("select", selection);
  }

  update(change: Partial<TreeState>): void {
    this.state = { ...this.state, ...("problem" in change && { retry: undefined }), ...change };
    this.events.emit("change", change);
  }

  dispose(): void {
    this.isDisposed = true;
    this.events.events = {};
    this.settle({});
    this.rows.stopChecking();
    this.testSet.dispose();
    this.ownEngine.dispose();
    this.sources.dispose();
  }

  private shownAt(revision: number): Snapshot {
    if (revision !== this.state.revision) throw new InputError("That tree has been replaced.");
    return this.state.shown!;
  }

  private hold(data: DataSource | undefined): void {
    if (data && !this.isDisposed) this.sources.hold(data);
  }

  /** A change that the user asked for goes on, and the data is looked at when it has ended. */
  private async followData(): Promise<void> {
    if (this.running?.cause !== "data") await this.idle();
    if (!this.isDisposed) this.goTo(this.history.current);
  }

  /** A tree file names its data by its path, so after a move it has to be saved again. */
  private followMove(): void {
    if (this.followsData) this.events.emit("amend");
    else this.record({ ...this.history.current.snapshot });
    this.update({ data: this.state.data });
  }

  private async fit(recipe: Recipe, cause: Cause): Promise<void> {
    const { data } = this;
    if (this.isDisposed || !data) return;
    this.running?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const done = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
    this.running = { recipe, cause, controller, done };
    const onProgress: Job["onProgress"] = (stage, done) => signal.aborted || this.update({ busy: { stage, done } });
    onProgress("Fitting", 0);
    try {
      const request = this.requestFor(parseOptions(recipeSchema, recipe), data);
      const result = await Promise.race([fitRecipe(this.host, request, { signal, onProgress }), done]);
      if (result && !signal.aborted) this.conclude(result, cause);
    } catch (error) {
      this.settle({ problem: explainFailure(error, this.host.log) });
      if (cause === "new") throw error;
    }
  }

  private requestFor(recipe: Recipe, data: DataSource): FitRequest {
    const { snapshot } = this.history.current;
    const summary = this.state.shown?.model?.summary;
    // A finished tree of the same target says more than a provisional one, so it stays until the new one is ready.
    const wantsProvisional = this.followsData && (!summary || summary.provisional || summary.target !== recipe.target);
    const onProvisional: FitRequest["onProvisional"] = (provisional, engine) => {
      this.present(provisional, { problem: undefined });
      this.provisionalEngine = engine;
    };
    const isCutAlike = recipe.read?.delimiter === snapshot.recipe?.read?.delimiter;
    const table = snapshot.fittedTo?.table ?? this.state.table;
    return {
      data,
      recipe,
      namedFor: table && isCutAlike ? { table, gone: snapshot.goneColumns } : undefined,
      onProvisional: wantsProvisional ? onProvisional : undefined,
    };
  }

  /** Shows what a fit gave. After a failure the last tree stays, unless the file is now read in another way. */
  private conclude({ snapshot, error }: FitResult, cause: Cause): void {
    const last = this.history.current.snapshot;
    const retry = retryAfter(error, snapshot.recipe!);
    const problem = error ? ((retry && detailsOf(error).finding) ?? explainFailure(error, this.host.log)) : undefined;
    if (error && cause === "new" && !retry) throw error;
    if (error && cause === "data" && last.model) {
      const table = snapshot.fittedTo?.table ?? this.state.table;
      return this.showWithoutRows({ table, data: statusAfter(error, snapshot.data!, this.host) });
    }
    // A new reading is shown even if it gives no tree, since it may be a step towards the right one.
    const isNewReading = snapshot.fittedTo && !dequal(snapshot.recipe!.read ?? {}, last.recipe?.read ?? {});
    const keepsLast = last.model ? !(isNewReading && error instanceof InputError) : !snapshot.fittedTo;
    if (error && keepsLast && (cause === "user" || cause === "drag")) return this.settle({ problem, retry });

    // Setting an option to what it already was leaves nothing to undo.
    const isSame = last.fittedTo === snapshot.fittedTo && isSameRecipe(last.recipe!, snapshot.recipe!);
    const isEdit = cause === "user" || (cause === "drag" && !this.history.isOpen);
    if (isEdit && !isSame) this.record(snapshot);
    else {
      this.history.current.snapshot = snapshot;
      this.events.emit("amend");
    }
    if (snapshot.fittedTo) return this.show(snapshot, { problem, retry });
    const isAbsent = ["data-gone", "data-not-allowed"].includes(detailsOf(error).code!);
    const data: DataStatus = isAbsent
      ? statusAfter(error, snapshot.data!, this.host)
      : { kind: "stale", hasRows: false };
    this.showWithoutRows({ table: undefined, data, problem: isAbsent ? undefined : problem, retry });
  }

  /** Ends the running fit, and shows the current step with data that it cannot be run on. */
  private showWithoutRows(change: Partial<TreeState>): void {
    this.rows.clear();
    this.selection = undefined;
    this.settle({ ...change, shown: this.history.current.snapshot, revision: ++lastRevision });
  }

  private record(snapshot: Snapshot): void {
    this.events.emit("edit", this.history.push(snapshot));
  }

  /** Ends the running fit, and shows a snapshot. */
  private show(snapshot: Snapshot, change: Partial<TreeState>): void {
    this.stopFit();
    this.present(snapshot, { ...change, busy: undefined });
  }

  /** Shows a snapshot at once. Unless it was fitted to the data as that is now, its rows follow. */
  private present(shown: Snapshot, change: Partial<TreeState>): void {
    const { own, status } = this.rows.findFor(shown);
    this.selection = undefined;
    this.update({ ...change, shown, revision: ++lastRevision, table: own?.table ?? this.state.table, data: status });
  }

  private settle(change: Partial<TreeState>): void {
    this.stopFit();
    this.update({ ...change, busy: undefined });
  }

  private stopFit(): void {
    this.running?.controller.abort();
    this.running = this.provisionalEngine = undefined;
  }
}
