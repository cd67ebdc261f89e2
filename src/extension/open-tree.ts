import { dequal } from "dequal/lite";
import * as vscode from "vscode";
import type { EngineClient } from "../engine/rpc/client";
import { PagedTree } from "../engine/rpc/packed-tree";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import { NO_TARGET, type TabName, type ViewState } from "../protocol/webview";
import type { AnswerOf, QueryName, RequestOf } from "../protocol/queries";
import { isSameRecipe, recipeSchema, type Recipe } from "../model/recipe";
import { parseOptions } from "../protocol/options";
import type { Reading } from "../model/saved/reading";
import { TEST_SET_QUERIES } from "../protocol/segments";
import type { TableSummary } from "../protocol/table-summary";
import { wordLeaves } from "../wording/tree";
import { withoutLostColumns, withRenamedColumns } from "./column-choices";
import type { DataFile } from "./data-file";
import { identifierRetry } from "./identifier-retry";
import { logged } from "./log";
import { explain, offerSample, suggestsSample } from "./messages";
import { TestSetChoice } from "./test-set";

/** A recipe and, unless the file could not be read, its table. */
export interface Draft {
  /** Unique among all fits of all open trees. */
  revision: number;
  recipe: Recipe;
  table?: TableSummary;
  /** The version of the file that was read. */
  version?: string;
}

export interface Fit extends Draft {
  tree: PagedTree;
  /** How the columns that it asks about were read. A provisional tree has none. */
  reading?: Reading;
}

/** The user changed the recipe, and this is what it gave. */
export interface Edit {
  shown: Draft | Fit;
  /** It belongs to the same drag as the edit before. */
  continues: boolean;
}

export interface TreeState extends Pick<ViewState, "busy" | "problem" | "retry" | "tab" | "testSet" | "saved"> {
  /** The last fit that succeeded, or the provisional tree of one that has not ended. */
  fit?: Fit;
  /** Set instead while the file, as it is read, gives no tree. The two always change together. */
  draft?: Draft;
}

export interface Selection {
  id: number;
  from: "diagram" | "sidebar";
}

/** What asked for a fit: a change by the user, more of the same drag, a change to the file, or opening, undo or redo. */
export type Cause = "user" | "drag" | "file" | "recall";

const LEFT_PROVISIONAL =
  "The fit was cancelled, so this is only the top of the tree, not pruned or validated. Change any option to refit.";

let lastRevision = 0;
export const nextRevision = (): number => ++lastRevision;

/** A file cut off in mid-row still reads, but with a kind of ragged row that it did not have before. */
function checkWhole(before: TableSummary, after: TableSummary): void {
  const [old, ragged] = [before, after].map(({ notes }) => notes.filter(({ kind }) => kind === "ragged"));
  if (ragged.length <= old.length) return;
  const [finding] = ragged.at(-1)!.message.split(". ");
  throw new InputError(`${finding}. Finish the file, or choose Fit Decision Tree to use it as it is.`);
}

/** Owns one tree's recipe, fit and selection. The panel and the sidebar show it and send it intents. */
export class OpenTree implements vscode.Disposable {
  state: TreeState = {};
  selection?: Selection;
  readonly testSet: TestSetChoice;

  private readonly changed = new vscode.EventEmitter<Partial<TreeState>>();
  private readonly selected = new vscode.EventEmitter<Selection>();
  private readonly abandoned = new vscode.EventEmitter<unknown>();
  private readonly edited = new vscode.EventEmitter<Edit>();
  readonly onDidEdit = this.edited.event;
  /** Carries the keys that were set. */
  readonly onDidChange = this.changed.event;
  readonly onDidSelect = this.selected.event;
  /** The first fit failed with this error, or was cancelled, so there is nothing to show. */
  readonly onDidAbandon = this.abandoned.event;

  private readonly fileListener: vscode.Disposable;
  private running?: { recipe: Recipe; cause: Cause; controller: AbortController };
  private readonly waiting: (() => void)[] = [];
  /** While a fit holds the file's turn, questions about its provisional tree go straight to its engine. */
  private sketched?: { revision: number; engine: EngineClient };
  protected disposed = false;

  constructor(
    readonly file: DataFile,
    private readonly firstRecipe: Recipe,
    /** False for a tree from before a reload, whose recipe is the user's work even while it gives no tree. */
    private readonly isDisposable: boolean = true,
  ) {
    this.testSet = new TestSetChoice(file.uri, (testSet) => this.update({ testSet }));
    this.fileListener = file.onDidChange(() => this.followFile());
    if (firstRecipe.target === NO_TARGET) this.state = { draft: { revision: nextRevision(), recipe: firstRecipe } };
  }

  /** What the next change builds on: the recipe being fitted, or else the one on screen. */
  get recipe(): Recipe {
    return this.running?.recipe ?? this.shown?.recipe ?? this.firstRecipe;
  }

  protected get shown(): Draft | undefined {
    return this.state.fit ?? this.state.draft;
  }

  /** Replaces any fit in progress. On failure the last tree stays, and `problem` says why. */
  async refit(recipe: Recipe, cause: Cause = "user"): Promise<void> {
    if (this.disposed) return;
    this.running?.controller.abort();
    // If a drag overtakes its own first step, that step has left no edit to continue.
    if (cause === "drag" && this.running?.cause === "user") cause = "user";
    const controller = new AbortController();
    const { signal } = controller;
    this.running = { recipe, cause, controller };
    const onProgress: Job["onProgress"] = (stage, done) => {
      if (!signal.aborted) this.update({ busy: { stage, done } });
    };
    onProgress("Fitting", 0);
    try {
      const outcome = await this.fit(parseOptions(recipeSchema, recipe), cause, { signal, onProgress });
      if (signal.aborted) return;
      this.selection = undefined;
      const isEdit = this.isEditing && this.isChangedBy(outcome);
      this.settle({ problem: this.goneWarning(), ...outcome });
      if (isEdit) this.edited.fire({ shown: this.shown!, continues: cause === "drag" });
    } catch (error) {
      if (!signal.aborted) await this.fail(error, recipe, cause);
    }
  }

  cancel(): void {
    if (!this.running) return;
    this.running.controller.abort();
    const stale = `${this.file.name} has changed since this tree was fitted. Change any option to refit.`;
    if (this.running.cause === "file") this.settle({ problem: stale });
    else this.settle(this.state.fit?.tree.summary.provisional ? { problem: LEFT_PROVISIONAL } : {});
    if (!this.shown && this.isDisposable) this.abandoned.fire(undefined);
  }

  /** Whether a change by the user has yet to give its tree. */
  get isEditing(): boolean {
    return this.running?.cause === "user" || this.running?.cause === "drag";
  }

  /** Resolves once no fit is running. */
  async idle(): Promise<void> {
    while (this.running && !this.disposed) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  dismissProblem(): void {
    this.update({ problem: undefined });
  }

  showTab(tab: TabName): void {
    this.update({ tab });
  }

  /** The fit on screen, if it is still the one that a request was made about. */
  fitAt(revision: number): Fit {
    const { fit } = this.state;
    if (fit?.revision !== revision) throw new InputError("That tree has been replaced.");
    return fit;
  }

  async query<Name extends QueryName>(
    revision: number,
    name: Name,
    request: RequestOf<Name>,
    job: Job,
  ): Promise<AnswerOf<Name>> {
    const { draft, fit } = this.state;
    const { recipe, version } = draft?.revision === revision ? draft : this.fitAt(revision);
    const provisional = fit?.tree.summary.provisional;
    const test = TEST_SET_QUERIES.has(name) ? await this.testSet.origin() : undefined;
    const ask = (engine: EngineClient): Promise<unknown> =>
      engine.call("askWith", [{ recipe, provisional, test }, name, request], job);
    if (this.sketched?.revision === revision) return (await ask(this.sketched.engine)) as AnswerOf<Name>;
    return (await this.ask({ recipe, version }, job, ask)) as AnswerOf<Name>;
  }

  /** The answer is awaited outside the file's turn, so that a slow question holds up neither fits nor other questions. */
  protected async ask<Answer>(
    { recipe, version }: Pick<Draft, "recipe" | "version">,
    job: Job,
    question: (engine: EngineClient) => Promise<Answer>,
  ): Promise<Answer> {
    const { answer } = await this.file.withTable(
      recipe.read ?? {},
      job,
      (_table, engine) => ({ answer: question(engine) }),
      version,
    );
    return answer;
  }

  select(revision: number, selection: Selection): void {
    if (revision !== this.state.fit?.revision) return;
    this.selection = selection;
    this.selected.fire(selection);
  }

  /** Setting an option to what it already was leaves nothing to undo. */
  private isChangedBy({ fit, draft, saved }: Partial<TreeState>): boolean {
    const { shown, state } = this;
    if (!fit && !draft) return false;
    return (
      !shown ||
      saved?.standing !== state.saved?.standing ||
      !isSameRecipe((fit ?? draft)!.recipe, shown.recipe) ||
      Boolean(state.fit?.tree.summary.provisional)
    );
  }

  protected fit(wanted: Recipe, cause: Cause, job: Job): Promise<Partial<TreeState>> {
    const read = wanted.read ?? {};
    return this.file.withTable(read, job, async (table, engine, version) => {
      if (cause === "file" && this.state.fit?.table) checkWhole(this.state.fit.table, table);
      const readBefore = this.shown?.recipe.read ?? {};
      const before = dequal(read, readBefore) ? undefined : this.shown?.table;
      const isCutAlike = before && read.delimiter === readBefore.delimiter;
      const recipe = withoutLostColumns(isCutAlike ? withRenamedColumns(wanted, before, table) : wanted, table);
      const draft = { revision: nextRevision(), recipe, table, version };
      if (recipe.target === NO_TARGET) return { fit: undefined, draft };
      try {
        await this.showSketch(draft, engine, job);
        const packed = await logged(
          engine.call("fitPacked", [recipe], job),
          ({ summary }) => `Fitted ${wordLeaves(summary.leaves)} by ${summary.criterion} to ${this.file.name}`,
        );
        const tree = new PagedTree(packed);
        const columns = packed.usedColumns;
        const reading = (await engine.call("askWith", [{ recipe }, "reading", { columns }], job)) as Reading;
        return { fit: { ...draft, revision: nextRevision(), tree, reading }, draft: undefined };
      } catch (error) {
        const retry = cause === "file" ? undefined : identifierRetry(error, recipe, table);
        if (retry) return this.state.fit && !before ? retry : { fit: undefined, draft, ...retry };
        // A new reading is shown even if it gives no tree, since it may be a step towards the right one.
        if (!(error instanceof InputError) || !(before || this.state.draft)) throw error;
        return { fit: undefined, draft, problem: error.message };
      } finally {
        this.sketched = undefined;
      }
    });
  }

  /** A finished tree of the same target says more than a sketch would, so it stays until the new one is ready. */
  protected async showSketch(draft: Draft, engine: EngineClient, { signal }: Job): Promise<void> {
    const shown = this.state.fit?.tree.summary;
    if (shown && !shown.provisional && shown.target === draft.recipe.target) return;
    const sketch = await engine.call("sketchPacked", [draft.recipe], { signal });
    if (!sketch || signal?.aborted) return;
    this.sketched = { revision: draft.revision, engine };
    this.selection = undefined;
    this.update({ fit: { ...draft, tree: new PagedTree(sketch) }, draft: undefined, problem: undefined });
  }

  private async fail(error: unknown, recipe: Recipe, cause: Cause): Promise<void> {
    const lead =
      cause === "file" && this.state.fit
        ? `${this.file.name} changed and may be half written, so the last tree is kept. `
        : "";
    if (!this.shown && this.isDisposable) return this.abandoned.fire(error);
    this.settle({ problem: lead + explain(error) });
    if (suggestsSample(error) && (await offerSample(this.file.name, error))) {
      await this.refit({ ...recipe, read: { ...recipe.read, sample: error.suggestedSample } });
    }
  }

  protected followFile(): void {
    if (this.file.gone) this.update({ problem: this.goneWarning() });
    else void this.refit(this.recipe, "file");
  }

  private goneWarning(): string | undefined {
    if (!this.file.gone) return undefined;
    return `${this.file.name} was deleted or moved, so this tree shows the rows last read. Restore the file to refit.`;
  }

  /** Ends the running fit, if there is one. */
  protected settle(change: Partial<TreeState>): void {
    this.running?.controller.abort();
    this.running = undefined;
    this.update({ ...change, busy: undefined });
    for (const resume of this.waiting.splice(0)) resume();
  }

  protected update(change: Partial<TreeState>): void {
    this.state = { ...this.state, ...("problem" in change && { retry: undefined }), ...change };
    this.changed.fire(change);
  }

  dispose(): void {
    this.disposed = true;
    vscode.Disposable.from(
      this.fileListener,
      this.testSet,
      this.changed,
      this.selected,
      this.abandoned,
      this.edited,
    ).dispose();
    this.settle({});
  }
}
