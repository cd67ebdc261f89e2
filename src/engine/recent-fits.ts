import { fitTree, type Fit } from "../analysis/fit";
import { recipeSchema, type Recipe } from "../model/recipe";
import { parseOptions } from "../model/schema";
import type { Table } from "../table/table";
import type { Steps } from "../tree/steps";

/** Enough for a tree and the panes it is compared with. */
const MOST_FITS = 8;
const MOST_NODES = 2_000_000;

/** One table and its latest fits. A recipe always gives the same tree, so a forgotten fit is simply made again. */
export class RecentFits {
  /** Least recently used first. */
  private readonly fits = new Map<string, Fit>();

  constructor(readonly table: Table) {}

  *fit(wanted: Recipe): Steps<Fit> {
    const { read: _read, ...recipe } = parseOptions(recipeSchema, wanted);
    const key = JSON.stringify(recipe);
    const fit = this.fits.get(key) ?? (yield* fitTree(this.table, recipe));
    this.fits.delete(key);
    this.fits.set(key, fit);
    let nodes = 0;
    [...this.fits].reverse().forEach(([older, { tree }], age) => {
      nodes += tree.nodeCount;
      if (age >= MOST_FITS || (age > 0 && nodes > MOST_NODES)) this.fits.delete(older);
    });
    return fit;
  }
}
