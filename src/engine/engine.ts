import type { Job } from "../model/job";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import type { TableSummary } from "../model/table-summary";
import type { Tree } from "../model/tree";
import type { Source } from "../table/source";

/** The one API that front ends call. It holds one table, and yields to the event loop while it works. */
export declare class Engine {
  load(source: Source, options: ReadOptions, job?: Job): Promise<TableSummary>;
  fit(recipe: Recipe, job?: Job): Promise<Tree>;
}
