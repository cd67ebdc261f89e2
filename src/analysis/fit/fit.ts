import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { Tree } from "../../model/tree";
import type { Table } from "../../table/table";
import { growTree } from "../../tree/grow/grow";
import { prune } from "../../tree/prune";
import type { Steps } from "../../runtime/steps";
import { wordVerdict } from "../../wording/verdict";
import { assembleTree } from "./assemble-tree";
import { growAndValidate, regrow, type Growth } from "./growth";
import { otherScores, withOtherScore } from "./other-scores";
import { planFit, type Plan } from "./plan";
import type { Validation } from "../validation/cross-validate";

const PROVISIONAL_LEAVES = 16;

/** A tree on a table's rows. */
export interface Fit {
  plan: Plan;
  tree: Tree;
  /** The pruning path and the tree's place on it. A steered tree has them too, but they describe it before steering. */
  sizing?: { validation: Validation; size: number };
  /** The same, when the folds really do speak for this tree. */
  validated?: Fit["sizing"];
  /** Absent for a tree that was not grown here, but set on the rows as it stood. */
  fitMs?: number;
  /** For such a tree: these are not the rows that it was fitted to, so its nodes' figures do not describe them. */
  isOnOtherRows?: boolean;
}

/** Lets a caller keep growths between fits. */
export interface Memory {
  /** The key is whatever the growth depends on. A plain growth's is its recipe. */
  remember(key: unknown, make: () => Steps<Growth>): Steps<Growth>;
  /** A plain growth whose recipe differs only by a looser depth limit. */
  deeperThan(recipe: Recipe): Growth | undefined;
}

const NO_MEMORY: Memory = { remember: (_key, make) => make(), deeperThan: () => undefined };

export function* fitTree(table: Table, recipe: Recipe, memory: Memory = NO_MEMORY): Steps<Fit> {
  const { ccpAlpha, steering, ...rest } = recipe;
  const plain = yield* memory.remember(rest, () => growAndValidate(table, rest, memory.deeperThan(rest)));
  const { plan, validation } = plain;
  const inFull = ccpAlpha !== undefined && ccpAlpha < (validation?.floor ?? 0);
  const growth =
    steering?.length || inFull
      ? yield* memory.remember([rest, steering, inFull], () => regrow(plain, steering, inFull))
      : plain;

  yield;
  const { grown, steered } = growth;
  const alpha = ccpAlpha ?? validation?.sizes[validation.preferred].alpha;
  const tree = assembleTree(plan, alpha === undefined ? grown.nodes : prune(grown.nodes, grown.costs, alpha));
  // Past the end of the path, the last size speaks for the tree only if it is the same tree.
  const size = validation?.path.sizeAt(alpha!);
  const onPath = validation && (!inFull || validation.sizes[size!].leaves === tree.leaves);
  const sizing = onPath ? { validation, size: size! } : undefined;
  tree.ccpAlpha = alpha;
  tree[steered ? "validationBeforeSteering" : "validation"] = sizing && {
    ...sizing.validation.scoreAt(sizing.size),
    ...(yield* otherScores(plain, rest, sizing.size)),
  };
  tree.notes = [...growth.notes.map((note) => withOtherScore(note, tree)), ...verdictNotes(tree)];
  return { plan, tree, sizing, validated: steered ? undefined : sizing, fitMs: growth.milliseconds };
}

/** The top of the tree that a recipe will give, without waiting for validation. */
export function* fitProvisionalTree(table: Table, recipe: Recipe): Steps<Fit> {
  const start = performance.now();
  const plan = yield* planFit(table, recipe);
  const maxLeaves = Math.min(PROVISIONAL_LEAVES, plan.options.maxLeaves ?? Infinity);
  const nodes = yield* growTree(plan.set, { ...plan.options, maxLeaves });
  const tree = assembleTree({ ...plan, options: { ...plan.options, maxLeaves } }, nodes);
  return { plan, tree: { ...tree, provisional: true }, fitMs: performance.now() - start };
}

export function verdictNotes(tree: Tree): Note[] {
  if (!tree.validation || tree.validation.verdict === "better") return [];
  const { claim, passes, advice } = wordVerdict(tree.validation, tree, tree.nodes[0]);
  if (!advice) return [{ kind: "no-better", message: `On rows it has not seen, this tree ${claim}.` }];
  return [{ kind: passes ? "labels" : "better-odds", message: `This tree ${claim}. ${advice}` }];
}
