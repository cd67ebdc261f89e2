import { countOf } from "../model/format";
import type { Note } from "../model/note";
import type { Recipe } from "../model/recipe";
import type { Steer } from "../model/steering";
import { wordBranch, wordQuestion } from "../model/wording";
import type { Table } from "../table/table";
import { growTree, type GrowOptions } from "../tree/grow";
import { guideFrom, type Setbacks } from "../tree/guide";
import { pruningCosts } from "../tree/prune";
import { within, type Steps } from "../tree/steps";
import { leakNotes } from "./leaks";
import { planFit, type Plan } from "./plan";
import { growFolds, Validation, type GrownTree } from "./validation/cross-validate";
import { FEWEST_VALIDATED_ROWS } from "./validation/folds";

const SMALL_TABLE_ROWS = 2000;

/** The costly part of a fit: a tree before pruning, and its validation. Any size can be cut from it at once. */
export interface Growth {
  plan: Plan;
  grown: GrownTree;
  validation?: Validation;
  steered: boolean;
  notes: Note[];
  milliseconds: number;
}

function* grow({ set, options }: Plan, more?: Partial<GrowOptions>): Steps<GrownTree> {
  const nodes = yield* growTree(set, { ...options, ...more });
  let costs: Float64Array | undefined;
  return {
    nodes,
    get costs(): Float64Array {
      return (costs ??= pruningCosts(nodes));
    },
  };
}

function* attempt(plan: Plan): Steps<Pick<Growth, "plan" | "grown" | "validation">> {
  const folds = plan.validates ? yield* within(0, 0.6, growFolds(plan)) : undefined;
  const grown = yield* within(folds ? 0.6 : 0, 1, grow(plan));
  const floor = (plan.options.leastImpurityShare ?? 0) * grown.nodes[0].impurity;
  return { plan, grown, validation: folds && floor > 0 ? yield* Validation.of(plan, grown, folds, floor) : undefined };
}

/**
 * In a small regression table a few outliers win splits of their own, and pruning cannot take out a split from the
 * middle of a tree. So a second plan forbids small leaves, and validation chooses between the two.
 */
function withSturdyLeaves(plan: Plan, recipe: Recipe): Plan | undefined {
  const { rows, outcome } = plan.set;
  if (
    !plan.validates ||
    outcome.task !== "regression" ||
    rows.length >= SMALL_TABLE_ROWS ||
    recipe.minSamplesLeaf !== undefined
  )
    return undefined;
  const minSamplesLeaf = Math.round(Math.sqrt(rows.length));
  const message = `Leaves were kept to at least ${countOf(minSamplesLeaf, "row")}, which validated better than allowing smaller ones.`;
  return {
    ...plan,
    options: { ...plan.options, minSamplesLeaf },
    notes: [...plan.notes, { kind: "leaf-size", message }],
  };
}

/** Ignores the recipe's steering and its `ccpAlpha`. */
export function* growAndValidate(table: Table, recipe: Recipe): Steps<Growth> {
  const started = performance.now();
  const usual = yield* attempt(yield* planFit(table, recipe));
  const sturdyPlan = usual.validation && withSturdyLeaves(usual.plan, recipe);
  const sturdy = sturdyPlan && (yield* attempt(sturdyPlan));
  const { plan, grown, validation } = sturdy?.validation!.beats(usual.validation!) ? sturdy : usual;
  const notes = [...(yield* leakNotes(plan, grown.nodes)), ...plan.notes];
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
  const setbacks: Setbacks = new Map();
  const guide = guideFrom(steering, setbacks);
  const grown = yield* grow(plan, { guide, setbacks, ...(inFull && { leastImpurityShare: 0 }) });
  const lapsed = [...setbacks]
    .sort(([a], [b]) => a - b)
    .map(([steer, reason]): Note => {
      return {
        kind: "steering",
        steer,
        message: `${wordSteer(steering[steer], plan.table)} no longer applies: ${reason}.`,
      };
    });
  const milliseconds = growth.milliseconds + performance.now() - started;
  return {
    ...growth,
    grown,
    steered: setbacks.size < steering.length,
    notes: [...lapsed, ...growth.notes],
    milliseconds,
  };
}

function wordSteer({ path, action }: Steer, { columns }: Table): string {
  const infoOn = (name: string): Table["columns"][number] | undefined => columns.find((column) => column.name === name);
  const last = path.at(-1);
  const place = last ? `where ${wordBranch(last.split, last.child, infoOn(last.split.column), 3)}` : "at the root";
  if (typeof action === "string") return `Your decision to ${action === "leaf" ? "stop" : "grow"} ${place}`;
  return `Your split "${wordQuestion(action, infoOn(action.column), 3)}" ${place}`;
}
