import { range } from "d3-array";
import type { NumericProfile } from "../../protocol/inspection";
import type { NodeOrderedData } from "../../tree/partition/node-ordered-data";
import { classCountOf, type TrainingSet } from "../../tree/training-set";
import { chartExtent, shareBetween } from "./thin-curve";

const MOST_BARS = 48;
const MOST_POINTS = 800;

/** How a column's sorted values go with the target: bars by class, or points for regression. */
export function distributionOf(
  { outcome }: TrainingSet,
  { targets, weights }: NodeOrderedData,
  values: Float64Array,
): Pick<NumericProfile, "bars" | "points"> {
  if (outcome.task === "regression") {
    const count = Math.min(values.length, MOST_POINTS);
    const indexes = range(count).map((step) => Math.round((step * (values.length - 1)) / Math.max(1, count - 1)));
    return { points: indexes.map((index) => [values[index], targets[index]]) };
  }
  const bars = barsOver(values).map(([from, to]) => ({
    from,
    to,
    amounts: Array<number>(classCountOf(outcome)).fill(0),
  }));
  for (let index = 0, bar = 0; index < values.length; index++) {
    while (bar + 1 < bars.length && values[index] >= bars[bar + 1].from) bar++;
    bars[bar].amounts[targets[index]] += weights ? weights[index] : 1;
  }
  return { bars };
}

function barsOver(values: Float64Array): [number, number][] {
  if (values.length === 0) return [];
  const distinct: number[] = [];
  for (let index = 0; index < values.length && distinct.length <= 2 * MOST_BARS; index++) {
    if (values[index] !== values[index - 1]) distinct.push(values[index]);
  }
  const [low, high] = chartExtent(values);
  const standsApart = (value: number, index: number): boolean =>
    index === 0 || shareBetween(value, low, high) - shareBetween(distinct[index - 1], low, high) > 0.4 / MOST_BARS;
  const isWhole = low === distinct[0] && high === distinct.at(-1);
  if (isWhole && distinct.length <= 2 * MOST_BARS && distinct.every(standsApart))
    return distinct.map((value) => [value, value]);
  const edge = (step: number): number => low * (1 - step / MOST_BARS) + high * (step / MOST_BARS);
  return range(MOST_BARS).map((step) => [edge(step), edge(step + 1)]);
}
