import { countOf } from "../../wording/format";
import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { Steer } from "../../model/steering";
import { wordSteer } from "../../wording/steering";
import type { Table } from "../../table/table";
import type { GrowOptions } from "../../tree/grow/grow";
import { trimmingCosts } from "../../tree/grow/node-budget";
import type { UnappliedSplits } from "../../tree/steering/forced-splits";
import { pruningCosts } from "../../tree/prune";
import { binsFor } from "../../tree/search/numeric-index";
import { together, type Steps } from "../../runtime/steps";
import { growOrCut } from "./cut-at-depth";
import { leakNotes } from "../traps/too-good";
import { chooseLeafSize, type Attempt } from "./leaf-size";
import { planFit, type Plan } from "./plan";
import { growFolds, Validation } from "../validation/cross-validate";
import { FEWEST_VALIDATED_ROWS } from "../validation/folds";
import type { Fold, GrownTree } from "../validation/held-out";

/** The costly part of a fit: a tree before pruning, and its validation. Any size can be cut from it at once. */
export interface Growth extends Attempt {
  steered: boolean;
  notes: Note[];
  milliseconds: number;
}

function* grow({ set, options }: Plan, more?: Partial<GrowOptions>, deeper?: GrownTree): Steps<GrownTree> {
  const nodes = yield* growOrCut(set, { ...options, ...more }, deeper?.nodes);
  let costs: Float64Array | undefined;
  return {
    nodes,
    get costs(): Float64Array {
      return (costs ??= pruningCosts(nodes));
    },
  };
}

function* attempt(plan: Plan, earlier?: Growth): Steps<Attempt> {
  // The earlier fit may have chosen a larger least leaf size than this attempt has.
  const deeper = earlier?.plan.options.minSamplesLeaf === plan.options.minSamplesLeaf ? earlier : undefined;
  const whole = grow(plan, {}, deeper?.grown);
  if (!plan.validates) return { plan, grown: yield* whole };
  // Binned once here, or each fold's tree would bin the columns again.
  yield* binsFor(plan.set, plan.options.pool);
  const folding = growFolds(plan, deeper?.validation?.folds);
  const [grown, folds] = (yield* together<unknown>([whole, folding])) as [GrownTree, Fold[]];
  const floor = Math.max(
    (plan.options.leastImpurityShare ?? 0) * grown.nodes[0].impurity,
    ...[grown, ...folds].map(({ nodes }) => trimmingCosts.get(nodes) ?? 0),
  );
  return { plan, grown, validation: floor > 0 ? yield* Validation.of(plan, grown, folds, floor) : undefined };
}

/**
 * Ignores the recipe's steering and its `ccpAlpha`.
 * @param deeper What the same recipe gave with a looser depth limit. It saves time, and changes nothing.
 */
export function* growAndValidate(table: Table, recipe: Recipe, deeper?: Growth): Steps<Growth> {
  const started = performance.now();
  const planned = yield* planFit(table, recipe);
  const { plan, grown, validation } = yield* chooseLeafSize(planned, recipe, (each) => attempt(each, deeper));
  yield;
  const notes = [...(yield* leakNotes(plan, grown.nodes)), ...plan.notes];
  if (validation?.preferred && trimmingCosts.has(grown.nodes) && validation.preferred === validation.sizes.length - 1) {
    const message = `No tree of more than ${countOf(validation.sizes.at(-1)!.leaves, "leaf", "leaves")} was tried, to save memory. A larger one may do better.`;
    notes.push({ kind: "trimmed", message });
  }
  if (recipe.prune !== "none" && plan.set.rows.length < FEWEST_VALIDATED_ROWS) {
    const message = `Not validated: ${countOf(plan.set.rows.length, "row")} are too few to hold any out, so the tree is grown in full and may not hold for other rows.`;
    notes.push({ kind: "not-validated", message });
  }
  return { plan, grown, validation, steered: false, notes, milliseconds: performance.now() - started };
}

/** Grows again around the user's decisions. The size still comes from `growth`, so other branches stay as they were. */
export function* regrow(growth: Growth, steering: Steer[] = [], inFull: boolean): Steps<Growth> {
  const started = performance.now();
  const { plan } = growth;
  const impossible: UnappliedSplits["impossible"] = new Map();
  let overruled: UnappliedSplits["overruled"];
  let grown: GrownTree;
  let known: number;
  // By the time a decision proves impossible, the splits above it have been forced, so the tree is grown again without it.
  do {
    known = impossible.size;
    overruled = new Set();
    const forcedSplits = steering
      .flatMap((steer, index) => (impossible.has(index) ? [] : { ...steer, index }))
      .reverse();
    const unapplied = { impossible, overruled };
    grown = yield* grow(plan, {
      ...(forcedSplits.length > 0 && { forcedSplits, unapplied }),
      ...(inFull && { leastImpurityShare: 0 }),
    });
  } while ([...impossible.keys()].slice(known).some((index) => steering[index].path.length > 0));

  const unappliedNotes = steering.flatMap((decision, steer): Note[] => {
    const reason = overruled.has(steer) ? "a later decision changed this node or one above it" : impossible.get(steer);
    const message = `Your ${wordSteer(decision, plan.table.columns)} no longer applies: ${reason}.`;
    return reason ? [{ kind: "steering", steer, message }] : [];
  });
  const milliseconds = growth.milliseconds + performance.now() - started;
  return {
    ...growth,
    grown,
    steered: unappliedNotes.length < steering.length,
    notes: [...unappliedNotes, ...growth.notes],
    milliseconds,
  };
}
