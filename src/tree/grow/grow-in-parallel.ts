import { shared, type TaskKind } from "../../runtime/thread-pool";
import type { Column } from "../../table/table";
import { chooseCriterion } from "../criteria";
import type { ScaleTable } from "../criteria/criterion";
import { Grower, type Branch, type GrowOptions, type RootFigures, type PendingNode } from "./grower";
import { checkNodeCount } from "./node-budget";
import type { LinkedBranch } from "./packed-branch";
import { rootSearchCache } from "./root-search-cache";
import { prepareSearchData, GrowContext } from "./grow-context";
import type { SearchData } from "../search/splitter";
import { runNow, waitFor, type Steps } from "../../runtime/steps";
import { classCountOf, mapCells, mapTargets, type TrainingSet } from "../training-set";

/** Less than this is done before other threads have warmed up. */
const LEAST_SHARED_CELLS = 500_000;
/** With fewer rows, telling each thread about a column takes longer than searching it. */
const LEAST_SHARED_ROWS = 1000;
/** Enough branches that no thread is left with a long one at the end. */
const BRANCHES_PER_THREAD = 6;

interface Setup {
  set: TrainingSet;
  /** All threads reorder its `nodeData`, each within its own branch. */
  searchData: SearchData;
  options: Omit<GrowOptions, "criterion" | "pool">;
  criterion: string;
  scaleTable?: ScaleTable;
  /** A node with more rows than this has its children grown as branches of their own. */
  branchRows: number;
}

export const branchGrowing: TaskKind<Setup, { pending: PendingNode; root?: RootFigures }, Branch> = {
  name: "grow",
  prepare({ set, searchData, branchRows, scaleTable, ...named }, throwIfStopped) {
    const criterion = chooseCriterion(named.criterion, classCountOf(set.outcome));
    const options = { ...named.options, criterion: criterion.scale?.on(scaleTable!) ?? criterion };
    const context = new GrowContext(set, options, searchData);
    return ({ pending, root }) => {
      const leastDeferredRows = pending.end - pending.start > branchRows ? branchRows / 16 : Infinity;
      return runNow(new Grower(context, options, root, leastDeferredRows).grow(pending), throwIfStopped);
    };
  },
};

/** A leaf limit and the user's decisions tie branches to each other, so such trees grow on one thread. */
export function isWorthParallel({ rows, features }: TrainingSet, options: GrowOptions): boolean {
  const { pool, forcedSplits, maxLeaves, tuning } = options;
  const leastCells = tuning?.leastSharedCells ?? Math.max(LEAST_SHARED_CELLS, LEAST_SHARED_ROWS * features.length);
  const isLarge = rows.length * features.length >= leastCells;
  return pool !== undefined && isLarge && !forcedSplits && maxLeaves === undefined;
}

/** Each node is searched exactly as it would be on one thread, so the tree is the same to the last bit. */
export function* growInParallel(given: TrainingSet, { criterion, pool, ...options }: GrowOptions): Steps<LinkedBranch> {
  const rows = given.rows.length;
  const set = sharedSet(given);
  const searchData = yield* prepareSearchData(given, { pool, tuning: options.tuning }, pool);
  const inherited = yield* rootSearchCache(set, criterion, searchData, pool!);
  const tasks = pool!.start(branchGrowing, {
    set,
    searchData,
    options,
    criterion: criterion.name,
    scaleTable: criterion.scale?.table,
    branchRows: rows / (BRANCHES_PER_THREAD * pool!.size),
  });
  let [rowsLeft, nodeCount] = [rows, 0];
  const grow = async (pending: PendingNode, known?: RootFigures): Promise<LinkedBranch> => {
    const { packed, root, deferred } = await tasks.run({ pending, root: known }, pending.end - pending.start);
    checkNodeCount((nodeCount += packed.starts.length - deferred.length), given, Boolean(options.leastImpurityShare));
    rowsLeft -= deferred.reduce((grown, { start, end }) => grown - (end - start), pending.end - pending.start);
    return { packed, subBranches: await Promise.all(deferred.map((child) => grow(child, root))) };
  };
  try {
    return yield* waitFor(grow({ start: 0, end: rows, depth: 0, inherited }), () => 1 - rowsLeft / rows);
  } finally {
    tasks.stop();
  }
}

function sharedSet(set: TrainingSet): TrainingSet {
  const { features, exactFeatures, rows, outcome, weights } = set;
  const sharedColumn = (column: Column): Column => mapCells(column, shared);
  return {
    ...set,
    features: features.map(sharedColumn),
    exactFeatures: exactFeatures?.map(sharedColumn),
    rows: shared(rows),
    outcome: mapTargets(outcome, shared),
    weights: weights && shared(weights),
  };
}
