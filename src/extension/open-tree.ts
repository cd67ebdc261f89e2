import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { EngineClient } from "../engine/client";
import { PagedTree } from "../engine/packed-tree";
import { InputError } from "../model/input-error";
import type { Job } from "../model/job";
import { NO_TARGET, type TabName, type ViewState } from "../model/protocol";
import type { AnswerOf, QueryName, RequestOf } from "../model/queries";
import { recipeSchema, type Recipe } from "../model/recipe";
import { parseOptions } from "../model/schema";
import { TEST_SET_QUERIES } from "../model/segments";
import type { TableSummary } from "../model/table-summary";
import { withoutLostColumns, withRenamedColumns } from "./column-choices";
import type { DataFile } from "./data-file";
import { identifierRetry } from "./identifier-retry";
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
  table: TableSummary;
  tree: PagedTree;
}

export interface TreeState extends Pick<ViewState, "busy" | "problem" | "retry" | "tab" | "testSet"> {
  /** The last fit that succeeded, or the provisional tree of one that has not ended. */
  fit?: Fit;
  /** Set instead while the file, as it is read, gives no tree. The two always change together. */
  draft?: Draft;
}

export interface Selection {
  id: number;
  from: "diagram" | "sidebar";
}

/** What asked for a fit: the user, or a change to the file. */
type Cause = "user" | "file";

const LEFT_PROVISIONAL =
  "The fit was cancelled, so this is only the top of the tree, not pruned or validated. Change any option to refit.";

let lastRevision = 0;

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
  /** Carries the keys that were set. */
  readonly onDidChange = this.changed.event;
  readonly onDidSelect = this.selected.event;
  /** The first fit failed with this error, or was cancelled, so there is nothing to show. */
  readonly onDidAbandon = this.abandoned.event;

  private readonly fileListener: vscode.Disposable;
  private running?: { recipe: Recipe; cause: Cause; controller: AbortController };
  /** While a fit holds the file's turn, questions about its provisional tree go straight to its engine. */
  private sketched?: { revision: number; engine: EngineClient };
  private disposed = false;

  constructor(
    readonly file: DataFile,
    private readonly firstRecipe: Recipe,
  ) {
    this.testSet = new TestSetChoice(file.uri, (testSet) => this.update({ testSet }));
    this.fileListener = file.onDidChange(() => this.followFile());
    if (firstRecipe.target === NO_TARGET) this.state = { draft: { revision: ++lastRevision, recipe: firstRecipe } };
  }

  /** What the next change builds on: the recipe being fitted, or else the one on screen. */
  get recipe(): Recipe {
    return this.running?.recipe ?? this.shown?.recipe ?? this.firstRecipe;
  }

  private get shown(): Draft | undefined {
    return this.state.fit ?? this.state.draft;
  }

  /** Replaces any fit in progress. On failure the last tree stays, and `problem` says why. */
  async refit(recipe: Recipe, cause: Cause = "user"): Promise<void> {
    if (this.disposed) return;
    this.running?.controller.abort();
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
      this.settle({ problem: this.goneWarning(), ...outcome });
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
    if (!this.shown) this.abandoned.fire(undefined);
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
    // The answer is awaited outside the file's turn, so that a slow query holds up neither fits nor other queries.
    const { answer } = await this.file.withTable(
      recipe.read ?? {},
      job,
      (_table, engine) => ({ answer: ask(engine) }),
      version,
    );
    return (await answer) as AnswerOf<Name>;
  }

  select(revision: number, selection: Selection): void {
    if (revision !== this.state.fit?.revision) return;
    this.selection = selection;
    this.selected.fire(selection);
  }

  private fit(wanted: Recipe, cause: Cause, job: Job): Promise<Partial<TreeState>> {
    const read = wanted.read ?? {};
    return this.file.withTable(read, job, async (table, engine, version) => {
      if (cause === "file" && this.state.fit) checkWhole(this.state.fit.table, table);
      const readBefore = this.shown?.recipe.read ?? {};
      const before = isDeepStrictEqual(read, readBefore) ? undefined : this.shown?.table;
      const isCutAlike = before && read.delimiter === readBefore.delimiter;
      const recipe = withoutLostColumns(isCutAlike ? withRenamedColumns(wanted, before, table) : wanted, table);
      const draft = { revision: ++lastRevision, recipe, table, version };
      if (recipe.target === NO_TARGET) return { fit: undefined, draft };
      try {
        await this.showSketch(draft, engine, job);
        const tree = new PagedTree(await engine.call("fitPacked", [recipe], job));
        return { fit: { ...draft, revision: ++lastRevision, tree }, draft: undefined };
      } catch (error) {
        const retry = cause === "user" ? identifierRetry(error, recipe, table) : undefined;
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
  private async showSketch(draft: Omit<Fit, "tree">, engine: EngineClient, { signal }: Job): Promise<void> {
    const shown = this.state.fit?.tree.summary;
    if (shown && !shown.provisional && shown.target === draft.recipe.target) return;
    const sketch = await engine.call("sketchPacked", [draft.recipe], { signal });
    if (!sketch || signal?.aborted) return;
    this.sketched = { revision: draft.revision, engine };
    this.selection = undefined;
    this.update({ fit: { ...draft, tree: new PagedTree(sketch) }, draft: undefined, problem: undefined });
  }

  private async fail(error: unknown, recipe: Recipe, cause: Cause): Promise<void> {
    if (!this.shown) return this.abandoned.fire(error);
    const lead =
      cause === "file" && this.state.fit
        ? `${this.file.name} changed and may be half written, so the last tree is kept. `
        : "";
    this.settle({ problem: lead + explain(error) });
    if (suggestsSample(error) && (await offerSample(this.file.name, error))) {
      await this.refit({ ...recipe, read: { ...recipe.read, sample: error.suggestedSample } });
    }
  }

  private followFile(): void {
    if (this.file.gone) this.update({ problem: this.goneWarning() });
    else void this.refit(this.recipe, "file");
  }

  private goneWarning(): string | undefined {
    if (!this.file.gone) return undefined;
    return `${this.file.name} was deleted or moved, so this tree shows the rows last read. Restore the file to refit.`;
  }

  private settle(change: Partial<TreeState>): void {
    this.running = undefined;
    this.update({ ...change, busy: undefined });
  }

  private update(change: Partial<TreeState>): void {
    this.state = { ...this.state, ...("problem" in change && { retry: undefined }), ...change };
    this.changed.fire(change);
  }

  dispose(): void {
    this.disposed = true;
    this.running?.controller.abort();
    vscode.Disposable.from(this.fileListener, this.testSet, this.changed, this.selected, this.abandoned).dispose();
  }
}
