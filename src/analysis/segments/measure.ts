import type { Recipe } from "../../model/recipe";
import type { Estimate } from "../../protocol/segments";
import type { NumericColumn } from "../../table/table";
import { routeRows, type Routing } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import type { TargetValues } from "../../tree/training-set";
import { findColumn } from "../column-names";
import type { Fit } from "../fit/fit";
import { chooseHoldout } from "../validation/holdout";
import { meanInterval, momentsOf, pooled, rateInterval, type Moments } from "./estimate";

/** Rows that were sent down a tree, and their targets. */
export interface RoutedRows {
  routing: Routing;
  outcome: TargetValues;
  weights?: Float64Array;
}

const routedFits = new WeakMap<Fit, RoutedRows>();

export function weightColumnOf({ plan }: Fit, { weight }: Recipe): NumericColumn | undefined {
  return weight === undefined ? undefined : (findColumn(plan.table, weight) as NumericColumn);
}

/** Weights are the weight column's alone: balancing classes would misstate how common each is. */
export function* routedTraining(fit: Fit): Steps<RoutedRows> {
  const { table, set } = fit.plan;
  const routed = routedFits.get(fit) ?? {
    routing: yield* routeRows(fit.tree.nodes, table.columns, set.rows),
    outcome: set.outcome,
    weights: fit.plan.realWeights,
  };
  routedFits.set(fit, routed);
  return routed;
}

export function rowsAt({ rows, starts, ends }: Routing, id: number): Int32Array {
  return rows.subarray(starts[id], ends[id]);
}

function valueFor(outcome: TargetValues, label: number): (row: number) => number {
  return outcome.task === "classification" ? (row) => +(outcome.labels[row] === label) : (row) => outcome.values[row];
}

/** Every node's training rows, summed up. Rows of one group or one stretch of time count for less than their number. */
export function* momentsByNode(fit: Fit, recipe: Recipe, label: number): Steps<Moments[]> {
  const { plan, tree } = fit;
  const { routing, outcome, weights } = yield* routedTraining(fit);
  // A saved tree was set on its rows without folds.
  const { copies } =
    plan.holdout ??
    ((tree.validation ?? tree.validationBeforeSteering) ? yield* chooseHoldout(plan.table, recipe, plan.set) : {});
  const valueOf = valueFor(outcome, label);
  const moments = new Array<Moments>(tree.nodes.length);
  for (let id = tree.nodes.length - 1; id >= 0; id--) {
    const { children } = tree.nodes[id];
    moments[id] =
      children.length > 0
        ? pooled(children.map((child) => moments[child]))
        : momentsOf(rowsAt(routing, id), valueOf, weights, copies);
    if (id < 256 || id % 256 === 0) yield;
  }
  return moments;
}

/** Gives any node's rate of the class `label`, or its mean. */
export function measurer(
  { routing, outcome, weights }: RoutedRows,
  label: number,
  isDate: boolean,
): (id: number) => Estimate {
  const isRate = outcome.task === "classification";
  const valueOf = valueFor(outcome, label);
  const whole = momentsOf(routing.rows, valueOf, weights);
  const hasLift = whole.mean > 0 && (isRate || (!isDate && routing.rows.every((row) => valueOf(row) >= 0)));
  return (id) => {
    const moments = id === 0 ? whole : momentsOf(rowsAt(routing, id), valueOf, weights);
    if (moments.rows === 0) return { rows: 0, share: 0 };
    return {
      rows: moments.rows,
      share: moments.weight / whole.weight,
      value: moments.mean,
      interval: isRate ? rateInterval(moments) : meanInterval(moments),
      lift: hasLift ? moments.mean / whole.mean : undefined,
    };
  };
}
