import { sum } from "d3-array";
import type { Tree, TreeNode } from "../../model/tree";
import type { Forecast } from "../../protocol/segments";
import { meanInterval, rateInterval, type Moments } from "./estimate";

/** About how many independent cuts one column offers. */
const CUTS_PER_COLUMN = 10;
/** What the best grouping of categories gains by chance for each further category, as a squared standard score. */
const CHANCE_PER_LEVEL = 2 / Math.PI;
/** A small leaf's own spread is too low, since it was chosen for that. So its parent's counts as this many more rows. */
const BORROWED_ROWS = 2;

/**
 * What new rows would show in each node. A split is the best of many, so its children differ more than new rows will.
 * Each step from parent to child therefore loses the part that the best of so many would show by chance, as in the
 * James–Stein estimator. A strong split keeps nearly all of its step, and a weak one little.
 * @param moments By node.
 * @param lowest No interval reaches below it.
 */
export function forecaster(
  { nodes, columns, classes }: Tree,
  moments: Moments[],
  lowest: number,
): (id: number) => Forecast | undefined {
  const offered = Math.max(1, columns.filter(({ role }) => role === "feature").length);
  const byChance = ({ split }: TreeNode): number =>
    2 * Math.log(CUTS_PER_COLUMN * offered) + CHANCE_PER_LEVEL * sum(split!.groups ?? [], ({ length }) => length);
  const estimates = new Float64Array(nodes.length);
  nodes.forEach(({ parent }, id) => {
    const [own, above] = [moments[id], moments[parent]];
    if (id === 0 || own.rows === 0) return void (estimates[id] = id === 0 ? own.mean : estimates[parent]);
    const step = own.mean - above.mean;
    // A rare event's count is skewed: chance raises its rate by more than the parent's variance suggests.
    const middle = above.mean + step / 2;
    // An outlier raises a mean likewise. Among a leaf's very few rows it leaves no spread, so the step stands in for one.
    const variance = Math.max(above.variance, classes ? middle * (1 - middle) : own.variance + (step / own.rows) ** 2);
    const noise = (variance / own.effectiveRows) * (1 - own.weight / above.weight);
    const chance = step === 0 ? Infinity : (byChance(nodes[parent]) * noise) / step ** 2;
    // This is near 1 - chance for a strong split, but never 0: a cut-off at 0 was further from the truth in simulations.
    const kept = 1 / (1 + chance + chance ** 2);
    // Between the parent's estimate and what was seen, so that a rate stays a rate.
    const [low, high] = [estimates[parent], own.mean].sort((a, b) => a - b);
    estimates[id] = Math.min(high, Math.max(low, estimates[parent] + kept * step));
  });

  return (id) => {
    const [own, value] = [moments[id], estimates[id]];
    if (own.rows === 0) return undefined;
    const borrowed = id > 0 ? BORROWED_ROWS : 0;
    const rows = Math.max(1, own.effectiveRows);
    const variance =
      (rows * own.variance + borrowed * moments[Math.max(0, nodes[id].parent)].variance) / (rows + borrowed);
    const effectiveRows = rows + borrowed;
    const [low, high] = classes
      ? rateInterval({ ...own, mean: value })
      : (meanInterval({ ...own, mean: value, variance, effectiveRows }) ?? [value, value]);
    // The correction may be too small, or not needed at all.
    const correction = own.mean - value;
    const reach = (margin: number, side: number): number =>
      side * correction > 0 ? Math.abs(correction) + margin : Math.hypot(margin, correction / 2);
    const ends: [number, number] = [value - reach(value - low, -1), value + reach(high - value, 1)];
    return { value, interval: [Math.max(lowest, ends[0]), classes ? Math.min(1, ends[1]) : ends[1]] };
  };
}
