import { isSameTree } from "../analysis/compare/same-tree";
import type { Fit } from "../analysis/fit/fit";
import { summarizeTable } from "../analysis/summarize-table";
import { readTestSet, type TestFile } from "../analysis/test-set/read-test-set";
import { readOptionsSchema, type ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import { usedColumns, type PortableTree } from "../model/saved/portable-tree";
import type { Tree } from "../model/tree";
import { InputError } from "../protocol/errors";
import { parseOptions } from "../protocol/options";
import { NEEDS, type AnswerOf, type QueryName, type RequestOf } from "../protocol/queries";
import { QUICK_FIT_CELLS, type TableSummary } from "../protocol/table-summary";
import type { Job } from "../runtime/job";
import { runInSlices, type Steps } from "../runtime/steps";
import type { ThreadPool } from "../runtime/thread-pool";
import { distinctCount } from "../table/profile";
import { readTable } from "../table/read-table";
import { learnReading } from "../table/schema/learn";
import type { Source } from "../table/source";
import { ANSWERS } from "./queries";
import type { ModelContext, RecipeContext, TestSetContext } from "./queries/context";
import { RecentFits } from "./recent-fits";

/** The tree that a query is about: a model as it stands or, without one, what the recipe gives on the loaded table. */
export interface Subject {
  model?: PortableTree & { key?: string };
  recipe?: Recipe;
  /** The recipe's provisional tree is meant, not its finished one. */
  provisional?: boolean;
  testFile?: TestFile;
}

/**
 * The one API that front ends call. It holds one table, and yields to the event loop while it works. Work goes on with
 * the table it started with, even if another is loaded meanwhile.
 */
export class Engine {
  private loaded?: RecentFits;

  /** @param pool Other threads, for large tables. */
  constructor(private readonly pool?: ThreadPool) {}

  /** If reading fails or is cancelled, the engine keeps the table it had. */
  async load(source: Source, options: ReadOptions, job?: Job): Promise<TableSummary> {
    const table = await readTable(source, parseOptions(readOptionsSchema, options), job, { pool: this.pool });
    job?.signal?.throwIfAborted();
    this.loaded = new RecentFits(table);
    return summarizeTable(table);
  }

  /** In the order of the table's columns. */
  async distinctCounts(): Promise<number[]> {
    return this.fits.table.columns.map(distinctCount);
  }

  async fit(recipe: Recipe, job?: Job): Promise<Tree> {
    return (await runInSlices(this.fits.fit(recipe), "Fitting", job)).tree;
  }

  /** The same tree, with how its columns were read. */
  fitModel(recipe: Recipe, job?: Job): Promise<PortableTree> {
    return runInSlices(this.contextOf({ recipe }).model(), "Fitting", job);
  }

  /** A provisional tree to show while `fit` runs, if that will take long enough for one to help. */
  async fitProvisional(recipe: Recipe, job?: Job): Promise<PortableTree | undefined> {
    const { fits } = this;
    const isQuick = fits.table.rows * fits.table.columns.length < QUICK_FIT_CELLS || fits.hasGrown(recipe);
    if (isQuick || recipe.prune === "none" || recipe.steering?.length) return undefined;
    return runInSlices(this.contextOf({ recipe, provisional: true }).model(), "Fitting", job);
  }

  /** Asks about the tree that a recipe gives. */
  query<Name extends QueryName>(
    recipe: Recipe,
    name: Name,
    request: RequestOf<Name>,
    job?: Job,
  ): Promise<AnswerOf<Name>> {
    return this.ask({ recipe }, name, request, job);
  }

  async ask<Name extends QueryName>(
    subject: Subject,
    name: Name,
    request: RequestOf<Name>,
    job?: Job,
  ): Promise<AnswerOf<Name>> {
    const answer = ANSWERS[name as keyof typeof ANSWERS] as (
      context: ModelContext,
      request: unknown,
    ) => Steps<AnswerOf<Name>>;
    const { model, recipe, testFile } = subject;
    if (NEEDS[name] === "model" && model)
      return runInSlices(answer({ model: () => given(model) }, request), "Working", job);
    if (NEEDS[name] === "recipe" && !recipe)
      throw new InputError("This needs the options that the tree was fitted with.", { code: "needs-recipe" });
    const context: TestSetContext = this.contextOf(subject);
    if (testFile) context.test = await readTestSet(testFile, await this.onRows(context, job), context.recipe, job);
    return runInSlices(answer(context, request), "Working", job);
  }

  protected onRows({ onRows }: TestSetContext, job?: Job): Promise<Fit> {
    return runInSlices(onRows(), "Fitting", job);
  }

  protected contextOf({ model, recipe: own, provisional }: Subject): RecipeContext {
    const { fits } = this;
    const { table } = fits;
    const recipe = own ?? { target: model!.tree.target };
    const onRows = (): Steps<Fit> =>
      model ? fits.attach(model, own) : provisional ? fits.fitProvisional(recipe) : fits.fit(recipe);
    const fit = (other: Recipe): Steps<Fit> => {
      if (!provisional) return fits.fit(other);
      throw new InputError("This needs the finished tree, and the one on screen is provisional. Let the fit finish.");
    };
    return {
      table,
      recipe,
      modelKey: model?.key,
      onRows,
      fit,
      *model() {
        const { tree } = yield* onRows();
        return { tree, reading: learnReading(table, recipe.read ?? {}, usedColumns(tree)) };
      },
      *regrown() {
        const current = yield* onRows();
        if (!model) return current;
        const refit = own && !current.isOnOtherRows ? yield* fit(own) : undefined;
        return refit && isSameTree(refit.tree, current.tree) ? refit : undefined;
      },
    };
  }

  private get fits(): RecentFits {
    if (!this.loaded) throw new InputError("This needs the rows that the tree was fitted to.", { code: "needs-rows" });
    return this.loaded;
  }
}

function* given<Value>(value: Value): Steps<Value> {
  yield;
  return value;
}
