import { MOST_LOOKAHEAD_LEAVES, type LookaheadResult } from "../../model/lookahead";
import type { Recipe } from "../../model/recipe";
import type { TreeNode } from "../../model/tree";
import { InputError } from "../../protocol/errors";
import { within, type Steps } from "../../runtime/steps";
import { lookAhead } from "../../tree/lookahead/look-ahead";
import { routeRows } from "../../tree/route";
import { formatCount } from "../../wording/format";
import { wordLookahead } from "../../wording/lookahead";
import { isSameTree } from "../compare/same-tree";
import { foldTrees } from "../score/fold-trees";
import { compareScores } from "../validation/compare-scores";
import { Validation } from "../validation/cross-validate";
import { divideRows } from "../validation/folds";
import type { Fold, GrownTree } from "../validation/held-out";
import { lossesAt, type Losses } from "../validation/losses";
import { assembleTree } from "./assemble-tree";
import { verdictNotes, type Fit } from "./fit";

/** A limit that allows more leaves than this was not meant as the tree's size. */
const MOST_FILLED_LEAVES = 64;
/**
 * In cells read, of which a core reads about 100 million a second: the most for one search, and for a tree and its
 * folds together. A large table still gets enough `passes` over its cells to try a few splits at every node.
 */
const BUDGET = { search: 40e6, fit: 140e6, passes: 40 };

/**
 * Improves on the greedy tree of a recipe, at its size.
 * @param fitOf Gives the fits that this one starts from.
 */
export function* fitLookingAhead(recipe: Recipe, fitOf: (recipe: Recipe) => Steps<Fit>): Steps<Fit> {
  const greedy = yield* within(0, 0.1, fitOf({ ...recipe, search: undefined }));
  checkSuits(greedy);
  const started = performance.now();
  const isSteered = greedy.tree.nodes.some(({ forced }) => forced);
  const { tree, ...found } = yield* within(
    0.1,
    1,
    isSteered ? searchSteered(recipe, greedy, fitOf) : searchAndValidate(greedy, sizesToTry(recipe, greedy)),
  );
  const { leaves, trainingScore, validation, notes } = greedy.tree;
  tree.lookahead = { verdict: verdictOn({ ...found, tree }, greedy), greedy: { leaves, trainingScore, validation } };
  const outdated = new Set(verdictNotes(greedy.tree).map(({ kind }) => kind));
  tree.notes = [
    { kind: "lookahead", message: wordLookahead(tree) },
    ...notes.filter(({ kind }) => !outdated.has(kind)),
    ...verdictNotes(tree),
  ];
  return { ...found, tree, sizing: greedy.sizing, fitMs: greedy.fitMs! + performance.now() - started };
}

function checkSuits({ plan: { options }, tree }: Fit): void {
  if (options.criterion.ranksByRatio)
    throw new InputError(
      "Look-ahead needs a total to minimise, and gain ratio has none. Use entropy, or greedy search.",
    );
  if (options.maxFeatures !== undefined)
    throw new InputError(
      "Look-ahead tries every column, so it cannot draw some at random. Use greedy search for that.",
    );
  if (tree.leaves > MOST_LOOKAHEAD_LEAVES) {
    const [most, own] = [MOST_LOOKAHEAD_LEAVES, tree.leaves].map((leaves) => formatCount(leaves));
    throw new InputError(
      `Look-ahead takes up to ${most} leaves, and this tree has ${own}. Set max-depth or max-leaves.`,
    );
  }
}

/**
 * The greedy tree's size, or as many leaves as the limits allow. Greedy search may stop short of them for want of the
 * very splits that look-ahead finds, so validation gets both to choose from.
 */
function sizesToTry({ ccpAlpha }: Recipe, { plan: { options, validates }, tree: { leaves } }: Fit): number[] {
  const { maxDepth, maxLeaves, multiway } = options;
  if (ccpAlpha !== undefined || (maxDepth ?? maxLeaves) === undefined) return [leaves];
  const byDepth = maxDepth === undefined || (multiway && maxDepth > 0) ? Infinity : 2 ** maxDepth;
  const limit = Math.min(maxLeaves ?? Infinity, byDepth, MOST_LOOKAHEAD_LEAVES);
  if (!validates) return [Math.max(leaves, limit)];
  return limit > leaves && limit <= MOST_FILLED_LEAVES ? [leaves, limit] : [leaves];
}

function budgetFor({ plan: { set }, sizing }: Fit): number {
  const share = BUDGET.fit / (1 + (sizing?.validation.folds.length ?? 0));
  return Math.max(Math.min(BUDGET.search, share), BUDGET.passes * set.rows.length * set.features.length);
}

/** The folds search with the same budget, each from its own greedy tree, so no held-out row has a say in its tree. */
function* searchAndValidate(greedy: Fit, sizes: number[]): Steps<Fit> {
  const { plan, validated } = greedy;
  const { set, table } = plan;
  const options = { ...plan.options, sizes, budget: budgetFor(greedy) };
  const starts = validated ? foldTrees(validated) : [];
  const share = 1 / (1 + starts.length);
  const trees = yield* within(0, share, lookAhead(set, options, greedy.tree.nodes));
  if (!validated) return { plan, tree: assembleTree(plan, trees[0]) };

  const divisions = yield* divideRows(set, options.seed, plan.holdout);
  const folds: Fold[][] = sizes.map(() => []);
  for (const [fold, { nodes: start, rows }] of starts.entries()) {
    const own = sizes.map((leaves, size) => Math.max(start[0].leaves, size > 0 ? leaves : 0));
    const search = lookAhead({ ...set, rows: divisions[fold].training }, { ...options, sizes: own }, start);
    for (const [size, nodes] of (yield* within((fold + 1) * share, (fold + 2) * share, search)).entries())
      folds[size].push({ ...unprunable(nodes), heldOut: yield* routeRows(nodes, table.columns, rows) });
  }
  const smaller = yield* validate(greedy, trees[0], folds[0]);
  if (sizes.length === 1) return smaller;
  const larger = yield* validate(greedy, trees[1], folds[1]);
  return ["better", "better-odds"].includes(verdictOn(larger, smaller)) ? larger : smaller;
}

/** Every split costs the same, so the pruning path has only the root and the whole tree. */
function unprunable(nodes: TreeNode[]): GrownTree {
  return { nodes, costs: Float64Array.from(nodes, ({ split }) => (split ? 1 : 0)) };
}

function* validate({ plan, tree: greedy }: Fit, nodes: TreeNode[], folds: Fold[]): Steps<Fit> {
  const validation = yield* Validation.of(plan, unprunable(nodes), folds, 0.5);
  const size = validation.sizes.length - 1;
  const tree = assembleTree(plan, nodes);
  tree.validation = { ...validation.scoreAt(size), withoutLeak: greedy.validation!.withoutLeak };
  return { plan, tree, validated: { validation, size } };
}

/** Starts from the tree without the user's decisions, which also gives the size and the score before steering. */
function* searchSteered(recipe: Recipe, greedy: Fit, fitOf: (recipe: Recipe) => Steps<Fit>): Steps<Fit> {
  const { plan } = greedy;
  const { tree: before } = yield* within(0, 0.7, fitOf({ ...recipe, steering: undefined }));
  const tried = sizesToTry(recipe, greedy);
  const leaves = before.leaves > before.lookahead!.greedy.leaves ? tried.at(-1)! : tried[0];
  const options = { ...plan.options, sizes: [leaves], budget: budgetFor(greedy), earlier: before.nodes };
  const [nodes] = yield* within(0.7, 1, lookAhead(plan.set, options, greedy.tree.nodes));
  return { plan, tree: { ...assembleTree(plan, nodes), validationBeforeSteering: before.validation } };
}

function verdictOn(fit: Fit, other: Fit): LookaheadResult["verdict"] {
  if (isSameTree(fit.tree, other.tree)) return "unchanged";
  const gap = compareScores(fit, other);
  if (!gap) return "unknown";
  if (!gap.withinNoise) return gap.difference > 0 ? "better" : "worse";
  if (fit.plan.set.outcome.task === "regression") return "within-noise";
  // Most splits sharpen a leaf's odds without changing its label, which accuracy cannot see.
  const odds = fit.validated!.validation.gapBetween(brierScores(other), brierScores(fit));
  return !odds.beyondNoise ? "within-noise" : odds.mean > 0 ? "better-odds" : "worse-odds";
}

/** Of each held-out row, by table row. */
function brierScores({ plan: { set, options }, validated }: Fit): Float64Array {
  const known = new Map<TreeNode, Losses>();
  return validated!.validation.rowLosses(validated!.size, (leaf, row) => {
    if (!known.has(leaf)) known.set(leaf, lossesAt(leaf, set.outcome, options.criterion, 1));
    return known.get(leaf)!.proper(row);
  });
}
