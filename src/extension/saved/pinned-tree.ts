import type { PagedTree } from "../../engine/rpc/packed-tree";
import { COMPARISON_QUERIES } from "../../protocol/comparison";
import { InputError } from "../../protocol/errors";
import type { Job } from "../../runtime/job";
import type { SavedState, Standing } from "../../protocol/webview";
import type { AnswerOf, QueryName, RequestOf } from "../../protocol/queries";
import type { Recipe } from "../../model/recipe";
import type { DataFile } from "../data-file";
import { explain } from "../messages";
import { nextRevision, OpenTree, type Cause, type Draft, type TreeState } from "../open-tree";
import { modelOf } from "../ship/finished-tree";
import type { DataConsent } from "./data-path";
import type { Content } from "./tree-store";

/** What a look at the data found. */
type Finding = SavedState & Pick<Draft, "table" | "version">;

/** A tree file's tree. It does not follow its data: it stays as it is until the user refits, and says how it stands. */
export class PinnedTree extends OpenTree {
  /** Of the data that the tree on screen was fitted to. */
  sha256 = "";
  /** Trees known to be what their recipe gives on the data that they name. */
  private readonly reproduced = new WeakSet<PagedTree>();
  private check = { controller: new AbortController(), done: Promise.resolve() };

  constructor(
    file: DataFile,
    content: Content,
    private readonly consent: DataConsent,
  ) {
    super(file, content.shown.recipe, false);
    this.state = { saved: { standing: "checking" } };
    this.show(content);
  }

  /** Shows a tree at once, and then looks at the data. */
  show({ shown, sha256 }: Pick<Content, "shown" | "sha256">): void {
    this.sha256 = sha256;
    this.selection = undefined;
    const table = this.shown?.table;
    this.settle({ ...stateOf({ ...shown, table, revision: nextRevision() }), problem: undefined });
    this.check.controller.abort();
    const controller = new AbortController();
    this.check = { controller, done: this.recheck(controller.signal) };
  }

  /** Looks at the data again. A fit in progress goes on, and is looked at when it ends. */
  override followFile(): void {
    void this.idle().then(() => this.disposed || this.show({ shown: this.shown!, sha256: this.sha256 }));
  }

  override async query<Name extends QueryName>(
    revision: number,
    name: Name,
    request: RequestOf<Name>,
    job: Job,
  ): Promise<AnswerOf<Name>> {
    await this.check.done;
    const { standing } = this.state.saved!;
    if (standing === "current") return super.query(revision, name, request, job);
    const fit = this.fitAt(revision);
    if (name === "whatIfFields" || name === "trace" || name === "findNodes")
      return (await this.file.ship(name, { ...(request as object), model: modelOf(fit) })) as AnswerOf<Name>;
    if ((standing !== "changed" && standing !== "differs") || !COMPARISON_QUERIES.has(name))
      throw new InputError("This needs the rows that the saved tree was fitted to.");
    const saved = { ...modelOf(fit), key: String(revision), recipe: fit.recipe, drift: standing };
    return (await this.ask(fit, job, (engine) =>
      engine.call("askBesideSaved", [saved, name, request], job),
    )) as AnswerOf<Name>;
  }

  protected override async fit(recipe: Recipe, cause: Cause, job: Job): Promise<Partial<TreeState>> {
    const obstacle = await this.obstacle();
    if (obstacle) throw new InputError(`${obstacle.message} Without it the tree cannot be changed.`);
    const { version, sha256 } = await this.file.hash();
    const outcome = await super.fit(recipe, cause, job);
    job.signal?.throwIfAborted();
    const shown = outcome.fit ?? outcome.draft;
    if (!shown) return outcome;
    if (shown.version !== version) throw new InputError(`${this.file.name} changed during the fit. Try again.`);
    this.check.controller.abort();
    this.sha256 = sha256;
    if (outcome.fit) this.reproduced.add(outcome.fit.tree);
    return { ...outcome, saved: { standing: "current" } };
  }

  /** A sketch would take the place of a tree that can be saved. */
  protected override async showSketch(): Promise<void> {}

  private async recheck(signal: AbortSignal): Promise<void> {
    const finding = await this.examine({ signal }).catch((error): Finding => ({
      standing: "unreadable",
      message: signal.aborted ? "" : `${this.file.name} cannot be read. ${explain(error)}`,
    }));
    if (signal.aborted) return;
    const { table, version, ...saved } = finding;
    this.update({ ...stateOf({ ...this.shown!, table, version }), saved });
  }

  private async examine(job: Job): Promise<Finding> {
    const [{ recipe }, { fit }, { file }] = [this.shown!, this.state, this];
    const obstacle = await this.obstacle();
    if (obstacle) return obstacle;
    const { version, sha256 } = await file.hash();
    const table = await file.withTable(recipe.read ?? {}, job, (table) => table, version);
    const found = (standing: Standing, message?: string): Finding => ({ standing, message, table, version });
    if (!fit) return found("current");
    if (sha256 !== this.sha256) return found("changed", `${file.name} has changed since this tree was fitted.`);
    const isReproduced =
      this.reproduced.has(fit.tree) ||
      (await this.ask({ recipe, version }, job, (engine) => engine.call("reproduces", [recipe, fit.tree.packed], job)));
    if (!isReproduced)
      return found(
        "differs",
        `These options give another tree on ${file.name}: the tree file was edited, or saved by another version.`,
      );
    this.reproduced.add(fit.tree);
    return found("current");
  }

  /** Why the data is not to be read. */
  private async obstacle(): Promise<SavedState | undefined> {
    const { uri, name } = this.file;
    if (!(await this.consent.covers(uri)))
      return {
        standing: "outside",
        message: `This tree's data, ${uri.path}, is outside the workspace or behind a link, and has not been read.`,
      };
    await this.file.checkForChange();
    return this.file.gone ? { standing: "gone", message: `This tree's data, ${name}, was not found.` } : undefined;
  }

  override dispose(): void {
    this.check.controller.abort();
    super.dispose();
  }
}

function stateOf(shown: Content["shown"]): Pick<TreeState, "fit" | "draft"> {
  return "tree" in shown ? { fit: shown, draft: undefined } : { fit: undefined, draft: shown };
}
