import { sketchTree } from "../analysis/fit";
import { summarizeTable } from "../analysis/summarize-table";
import type { Job } from "../model/job";
import type { AnswerOf, QueryName, RequestOf } from "../model/queries";
import { readOptionsSchema, type ReadOptions } from "../model/read-options";
import { recipeSchema, type Recipe } from "../model/recipe";
import { parseOptions } from "../model/schema";
import type { TableSummary } from "../model/table-summary";
import type { Tree } from "../model/tree";
import { distinctCount } from "../table/profile";
import { readTable } from "../table/read-table";
import type { Source } from "../table/source";
import { runInSlices, type Steps } from "../tree/steps";
import { ANSWERS } from "./queries";
import type { QueryContext } from "./queries/context";
import { RecentFits } from "./recent-fits";

const SKETCH_CELLS = 400_000;

/**
 * The one API that front ends call. It holds one table, and yields to the event loop while it works. Work goes on with
 * the table it started with, even if another is loaded meanwhile.
 */
export class Engine {
  private loaded?: RecentFits;

  /** If reading fails or is cancelled, the engine keeps the table it had. */
  async load(source: Source, options: ReadOptions, job?: Job): Promise<TableSummary> {
    const table = await readTable(source, parseOptions(readOptionsSchema, options), job);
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
    return runInSlices(sketchTree(table, parseOptions(recipeSchema, recipe)), "Fitting", job);
  }

  async query<Name extends QueryName>(
    recipe: Recipe,
    name: Name,
    request: RequestOf<Name>,
    job?: Job,
  ): Promise<AnswerOf<Name>> {
    const { fits } = this;
    const answer = ANSWERS[name] as (context: QueryContext, request: unknown) => Steps<AnswerOf<Name>>;
    return runInSlices(answer({ table: fits.table, recipe, fit: (other) => fits.fit(other) }, request), "Working", job);
  }

  private get fits(): RecentFits {
    if (!this.loaded) throw new Error("No table is loaded.");
    return this.loaded;
  }
}
