import type { Fit } from "../analysis/fit/fit";
import { readTestSet, type TestFile } from "../analysis/test-set/read-test-set";
import { summarizeTable } from "../analysis/summarize-table";
import type { ThreadPool } from "../runtime/thread-pool";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import type { AnswerOf, QueryName, RequestOf } from "../protocol/queries";
import { readOptionsSchema, type ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import { parseOptions } from "../protocol/options";
import { SKETCH_CELLS, type TableSummary } from "../protocol/table-summary";
import type { Tree } from "../model/tree";
import { distinctCount } from "../table/profile";
import { readTable } from "../table/read-table";
import type { Source } from "../table/source";
import { runInSlices, type Steps } from "../runtime/steps";
import { ANSWERS } from "./queries";
import type { QueryContext } from "./queries/context";
import { RecentFits } from "./recent-fits";

/** The tree that a question is about. */
export interface Subject {
  recipe: Recipe;
  /** The recipe's sketch is meant, not its finished tree. */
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
    return (await this.fitOf({ recipe }, job)).tree;
  }

  /** A provisional tree to show while `fit` runs, if that will take long enough for one to help. */
  async sketch(recipe: Recipe, job?: Job): Promise<Tree | undefined> {
    const { fits } = this;
    const { table } = fits;
    if (
      table.rows * table.columns.length < SKETCH_CELLS ||
      recipe.prune === "none" ||
      recipe.steering?.length ||
      fits.hasGrown(recipe)
    )
      return undefined;
    return (await this.fitOf({ recipe, provisional: true }, job)).tree;
  }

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
    const { fits } = this;
    const answer = ANSWERS[name] as (context: QueryContext, request: unknown) => Steps<AnswerOf<Name>>;
    const { recipe, provisional, testFile } = subject;
    const fit = (other: Recipe): Steps<Fit> => {
      if (!provisional) return fits.fit(other);
      if (other === recipe) return fits.sketch(recipe);
      throw new InputError("This needs the finished tree, and the one on screen is provisional. Let the fit finish.");
    };
    const test = testFile && (await readTestSet(testFile, await this.fitOf(subject, job), recipe, job));
    return runInSlices(answer({ table: fits.table, recipe, fit, test }, request), "Working", job);
  }

  protected fitOf({ recipe, provisional }: Subject, job?: Job): Promise<Fit> {
    return runInSlices(provisional ? this.fits.sketch(recipe) : this.fits.fit(recipe), "Fitting", job);
  }

  private get fits(): RecentFits {
    if (!this.loaded) throw new Error("No table is loaded.");
    return this.loaded;
  }
}
