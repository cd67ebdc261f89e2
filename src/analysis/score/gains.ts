import { rollup, sum } from "d3-array";
import type { GainsPoint } from "../../protocol/score";
import type { ShareGroup } from "./auc";

const STEPS = 100;

/**
 * The cumulative gains curve, at each hundredth of the rows. Every tree ranks its own rows, for the reason that `Auc`
 * gives, and rows with the same share are taken in equal parts.
 */
export function gainsCurve(trees: ShareGroup[][]): GainsPoint[] | undefined {
  const found = new Float64Array(STEPS + 1);
  for (const groups of trees) {
    const pooled = rollup(
      groups,
      (same) => ({ events: sum(same, ({ inside }) => inside), size: sum(same, (each) => each.inside + each.outside) }),
      ({ share }) => share,
    );
    const total = sum(pooled.values(), ({ size }) => size);
    let [step, taken, caught] = [1, 0, 0];
    for (const [, { events, size }] of [...pooled].sort(([a], [b]) => b - a)) {
      for (; step < STEPS && (step / STEPS) * total <= taken + size; step++)
        found[step] += caught + (events * ((step / STEPS) * total - taken)) / size;
      taken += size;
      caught += events;
    }
    found[STEPS] += caught;
  }
  return found[STEPS] > 0 ? Array.from(found, (amount, step) => [step / STEPS, amount / found[STEPS]]) : undefined;
}

/** The share of the events that lie in the top tenth of the rows. */
export function topTenthOf(curve: GainsPoint[]): number {
  return curve[STEPS / 10][1];
}
