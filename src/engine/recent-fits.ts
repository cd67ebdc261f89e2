import { greatest } from "d3-array";
import { dequal } from "dequal/lite";
import { LRUCache } from "lru-cache";
import { attachRows } from "../analysis/fit/attach-rows";
import type { PortableTree } from "../model/saved/portable-tree";
import { fitTree, fitProvisionalTree, type Fit } from "../analysis/fit/fit";
import { fitLookingAhead } from "../analysis/fit/fit-lookahead";
import type { Growth } from "../analysis/fit/growth";
import { recipeSchema, type Recipe } from "../model/recipe";
import { followingAutomatic } from "../model/recipe-change";
import { parseOptions } from "../protocol/options";
import type { Table } from "../table/table";
import { nodeSizeOf } from "../tree/grow/node-budget";
import type { Steps } from "../runtime/steps";

/** Enough for a tree and the panes it is compared with. */
const MOST_ENTRIES = 8;
const MOST_NODES = 2_000_000;

function recent<Value extends object>(nodesOf: (value: Value) => number): LRUCache<string, Value> {
  // An entry past the limit counts as the limit, so that the latest is always kept.
  return new LRUCache({
    max: MOST_ENTRIES,
    maxSize: MOST_NODES,
    sizeCalculation: (value) => Math.min(MOST_NODES, Math.ceil(nodesOf(value))),
  });
}

function* remembered<Value extends object>(
  cache: LRUCache<string, Value>,
  key: unknown,
  make: () => Steps<Value>,
): Steps<Value> {
  const text = JSON.stringify(key);
  const value = cache.get(text) ?? (yield* make());
  cache.set(text, value);
  return value;
}

const nodesIn = ({ plan, grown, validation }: Growth): number =>
  nodeSizeOf(plan.set) * grown.nodes.length * (1 + (validation?.folds.length ?? 0));

/** One table and its latest fits. A recipe always gives the same tree, so a forgotten fit is simply made again. */
export class RecentFits {
  private readonly growths = recent(nodesIn);
  private readonly fits = recent<Fit>(
    ({ plan, tree, sizing }) =>
      nodeSizeOf(plan.set) *
      (sizing?.validation.folds ?? []).reduce((sum, { nodes }) => sum + nodes.length, tree.nodeCount),
  );
  private readonly provisionalFits = new LRUCache<string, Fit>({ max: 1 });

  private readonly attached = new WeakMap<PortableTree, Fit>();

  constructor(readonly table: Table) {}

  /** A tree that was not grown here, on this table's rows. */
  *attach(model: PortableTree, recipe?: Recipe): Steps<Fit> {
    const fit = this.attached.get(model) ?? (yield* attachRows(this.table, model, recipe));
    this.attached.set(model, fit);
    return fit;
  }

  fit(wanted: Recipe): Steps<Fit> {
    const recipe = this.essenceOf(wanted);
    if (recipe.search) return remembered(this.fits, recipe, () => fitLookingAhead(recipe, (other) => this.fit(other)));
    return remembered(this.fits, recipe, () =>
      fitTree(this.table, recipe, {
        remember: (key, make) => remembered(this.growths, key, make),
        deeperThan: (plain) => this.deeperThan(plain),
      }),
    );
  }

  fitProvisional(wanted: Recipe): Steps<Fit> {
    const recipe = this.essenceOf(wanted);
    return remembered(this.provisionalFits, recipe, () => fitProvisionalTree(this.table, recipe));
  }

  /** Whether a fit needs at most pruning, or regrowing around the user's decisions. */
  hasGrown(wanted: Recipe): boolean {
    const { ccpAlpha: _alpha, steering: _steering, search: _search, ...rest } = this.essenceOf(wanted);
    return this.growths.has(JSON.stringify(rest));
  }

  /** What a fit depends on. Naming the criterion that a recent fit chose by default still finds that fit. */
  private essenceOf(wanted: Recipe): Recipe {
    const { read: _read, otherTargets: _others, ...asked } = parseOptions(recipeSchema, wanted);
    const recipe = followingAutomatic(asked.search === "greedy" ? { ...asked, search: undefined } : asked);
    const { ccpAlpha: _alpha, steering: _steering, criterion, ...unnamed } = recipe;
    const plan = criterion === undefined ? undefined : this.growths.peek(JSON.stringify(unnamed))?.plan;
    // A target with a shape has a note on the choice of criterion, which a named one must not get.
    return plan && !plan.shape && plan.options.criterion.name === criterion
      ? { ...recipe, criterion: undefined }
      : recipe;
  }

  /** The deepest, which then stays among the recent for as long as the user tries depths. */
  private deeperThan(recipe: Recipe): Growth | undefined {
    const depthOf = (key: string): number => (JSON.parse(key) as Recipe).maxDepth ?? Infinity;
    const isAlike = (key: string): boolean =>
      dequal({ ...JSON.parse(key), maxDepth: 0 }, JSON.parse(JSON.stringify({ ...recipe, maxDepth: 0 })));
    const deepest = greatest([...this.growths.keys()].filter(isAlike), depthOf);
    return deepest && depthOf(deepest) > (recipe.maxDepth ?? Infinity) ? this.growths.get(deepest) : undefined;
  }
}
