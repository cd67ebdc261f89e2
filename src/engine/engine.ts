import { fitTree } from "../analysis/fit";
import { summarizeTable } from "../analysis/summarize-table";
import type { Job } from "../model/job";
import { readOptionsSchema, type ReadOptions } from "../model/read-options";
import { recipeSchema, type Recipe } from "../model/recipe";
import { parseOptions } from "../model/schema";
import type { TableSummary } from "../model/table-summary";
import type { Tree } from "../model/tree";
import { distinctCount } from "../table/profile";
import { readTable } from "../table/read-table";
import type { Source } from "../table/source";
import type { Table } from "../table/table";
import { runInSlices } from "../tree/steps";

/** The one API that front ends call. It holds one table, and yields to the event loop while it works. */
export class Engine {
  private loaded?: Table;

  /** If reading fails or is cancelled, the engine keeps the table it had. */
  async load(source: Source, options: ReadOptions, job?: Job): Promise<TableSummary> {
    const table = await readTable(source, parseOptions(readOptionsSchema, options), job);
    job?.signal?.throwIfAborted();
    this.loaded = table;
    return summarizeTable(table);
  }

  /** In the order of the table's columns. */
  async distinctCounts(): Promise<number[]> {
    return this.table.columns.map(distinctCount);
  }

  async fit(recipe: Recipe, job?: Job): Promise<Tree> {
    const { tree } = await runInSlices(fitTree(this.table, parseOptions(recipeSchema, recipe)), "Fitting", job);
    return tree;
  }

  private get table(): Table {
    if (!this.loaded) throw new Error("No table is loaded.");
    return this.loaded;
  }
}
