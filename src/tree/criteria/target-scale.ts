import { targetsOf, type TrainingSet } from "../training-set";

export interface TargetScale {
  /** A power of two near the largest target. */
  unit: number;
  /** Of two classes, the second one's share. */
  mean: number;
}

const scales = new WeakMap<TrainingSet, TargetScale>();

export function targetScaleOf(set: TrainingSet, transform?: (target: number) => number): TargetScale {
  if (transform) return measure(set, transform);
  const scale = scales.get(set) ?? measure(set);
  scales.set(set, scale);
  return scale;
}

function measure({ rows, outcome, weights }: TrainingSet, transform?: (target: number) => number): TargetScale {
  const values = transform ? Float64Array.from(targetsOf(outcome), transform) : targetsOf(outcome);
  const first = values[rows[0]];
  let largest = 1e-300;
  let sum = 0;
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    const weight = weights ? weights[rows[i]] : 1;
    largest = Math.max(largest, Math.abs(value));
    sum += weight * (value - first);
    total += weight;
  }
  return { unit: 2 ** Math.floor(Math.log2(largest)), mean: first + sum / total };
}
