import { shared, type Trade } from "../model/crew";
import { sizeOf } from "../model/tree";
import type { Column, NumericColumn } from "../table/table";
import { chooseCriterion } from "./criteria";
import { checkNodeCount, Grower, type Branch, type GrowOptions, type RootFigures, type Shoot } from "./grower";
import { lineUp, type Lineup } from "./lineup";
import { packBranch, unpackBranch, type PackedBranch } from "./packed-branch";
import type { Bins } from "./search/bins";
import { binsFor } from "./search/numeric-index";
import { Site } from "./site";
import { runNow, waitFor, type Steps } from "./steps";
import { classCountOf, type TrainingSet } from "./training-set";

/** Less than this is done before other threads have warmed up. */
const LEAST_SHARED_CELLS = 500_000;
/** Enough branches that no thread is left with a long one at the end. */
const BRANCHES_PER_THREAD = 6;

interface Setup {
  set: TrainingSet;
  /** All threads reorder it, each within its own branch. */
  lineup: Lineup;
  options: Omit<GrowOptions, "criterion" | "crew">;
  criterion: string;
  bins?: Bins;
  /** A node with more rows than this has its children grown as branches of their own. */
  branchRows: number;
}

export const branchGrowing: Trade<Setup, { shoot: Shoot; root?: RootFigures }, PackedBranch> = {
  name: "grow",
  prepare({ set, lineup, bins, branchRows, ...named }, checkWanted) {
    const options = { ...named.options, criterion: chooseCriterion(named.criterion, classCountOf(set.outcome)) };
    const site = new Site(set, options, lineup, bins);
    return ({ shoot, root }) => {
      const leastLeftRows = shoot.end - shoot.start > branchRows ? branchRows / 16 : Infinity;
      return packBranch(runNow(new Grower(site, options, root, leastLeftRows).grow(shoot), checkWanted));
    };
  },
};

/** A leaf limit and the user's decisions tie branches to each other, so such trees grow on one thread. */
export function isWorthSharing({ rows, features }: TrainingSet, options: GrowOptions): boolean {
  const { crew, guide, maxLeaves, tuning } = options;
  const isLarge = rows.length * features.length >= (tuning?.leastSharedCells ?? LEAST_SHARED_CELLS);
  return crew !== undefined && isLarge && !guide && maxLeaves === undefined;
}

/** Each node is searched exactly as it would be on one thread, so the tree is the same to the last bit. */
export function* growTogether(given: TrainingSet, { criterion, crew, ...options }: GrowOptions): Steps<Branch> {
  const bins = yield* binsFor(given, crew, options.tuning?.smallNodeRows);
  const set = sharedSet(given);
  const rows = set.rows.length;
  const team = crew!.hire(branchGrowing, {
    set,
    lineup: yield* lineUp(given, bins, crew),
    options,
    criterion: criterion.name,
    // Threads read the lineup's packs, and look columns up among the set's.
    bins: bins && {
      ...bins,
      packs: [],
      features: bins.features.map((binned) => ({ ...binned, column: set.features[binned.feature] as NumericColumn })),
    },
    branchRows: rows / (BRANCHES_PER_THREAD * crew!.size),
  });
  const tree: Branch = { nodes: [], gains: [], left: [] };
  let [rowsLeft, root]: [number, RootFigures?] = [rows];
  const grow = async (shoot: Shoot, parent: number, position: number): Promise<void> => {
    const branch = unpackBranch(await team.run({ shoot, root }, shoot.end - shoot.start));
    const first = graft(tree, branch, parent, position);
    checkNodeCount(tree.nodes.length, given);
    root ??= { size: sizeOf(tree.nodes[0]), impurity: tree.nodes[0].impurity };
    rowsLeft -= branch.left.reduce(
      (grown, left) => grown - (left.shoot.end - left.shoot.start),
      shoot.end - shoot.start,
    );
    await Promise.all(branch.left.map((left) => grow(left.shoot, first + left.parent, left.position)));
  };
  try {
    yield* waitFor(grow({ start: 0, end: rows, depth: 0, inherited: undefined }, -1, 0), () => 1 - rowsLeft / rows);
    return tree;
  } finally {
    team.dismiss();
  }
}

/** Returns where the branch's nodes start in the tree. */
function graft(tree: Branch, { nodes, gains }: Branch, parent: number, position: number): number {
  const first = tree.nodes.length;
  nodes.forEach((node, index) => {
    node.parent = index === 0 ? parent : node.parent + first;
    for (let child = 0; child < node.children.length; child++) node.children[child] += first;
    tree.nodes.push(node);
    tree.gains.push(gains[index]);
  });
  if (parent >= 0) tree.nodes[parent].children[position] = first;
  return first;
}

function sharedSet(set: TrainingSet): TrainingSet {
  const { features, exactFeatures, rows, outcome, weights } = set;
  return {
    ...set,
    features: features.map(sharedColumn),
    exactFeatures: exactFeatures?.map(sharedColumn),
    rows: shared(rows),
    outcome:
      outcome.task === "regression"
        ? { ...outcome, values: shared(outcome.values) }
        : { ...outcome, labels: shared(outcome.labels) },
    weights: weights && shared(weights),
  };
}

function sharedColumn(column: Column): Column {
  return column.type === "category"
    ? { ...column, codes: shared(column.codes) }
    : { ...column, values: shared(column.values) };
}
