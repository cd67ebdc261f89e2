import type { Recipe } from "../../model/recipe";
import type { Estimate } from "../../protocol/segments";
import type { NumericColumn } from "../../table/table";
import { routeRows, type Routing } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import type { TargetValues } from "../../tree/training-set";
import { findColumn } from "../column-names";
import type { Fit } from "../fit/fit";
import { meanInterval, momentsOf, rateInterval } from "./estimate";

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
export function* routedTraining(fit: Fit, recipe: Recipe): Steps<RoutedRows> {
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

/** Gives any node's rate of the class `label`, or its mean. */
export function measurer(
  { routing, outcome, weights }: RoutedRows,
  label: number,
  isDate: boolean,
): (id: number) => Estimate {
  const isRate = outcome.task === "classification";
  const valueOf = isRate
    ? (row: number): number => +(outcome.labels[row] === label)
    : (row: number): number => outcome.values[row];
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
