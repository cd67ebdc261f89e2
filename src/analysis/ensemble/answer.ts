import { maxIndex, sum } from "d3-array";
import type { Ensemble, Link } from "../../model/ensemble";
import { shortestFloat32 } from "../../model/float32";

/** What a model says of one row. */
export interface Answer {
  prediction: string | number;
  /** In the order of the model's classes; empty for a number. */
  probabilities: number[];
}

const logistic = (score: number): number => 1 / (1 + Math.exp(-score));
const each = (link: (score: number) => number) => (scores: number[]) => scores.map(link);

const LINKS: Record<Link, (scores: number[]) => number[]> = {
  identity: (scores) => scores,
  logistic: each(logistic),
  "each-logistic": each(logistic),
  exp: each(Math.exp),
  softplus: each((score) => Math.log1p(Math.exp(score))),
  "signed-square": each((score) => score * Math.abs(score)),
  step: each((score) => Number(score > 0)),
  softmax(scores) {
    const highest = scores[maxIndex(scores)];
    const powers = scores.map((score) => Math.exp(score - highest));
    const total = sum(powers);
    return powers.map((power) => power / total);
  },
};

/** The answer for one of the rows whose sums a `Predictor` gave. */
export function answerAt(model: Ensemble, sums: ArrayLike<number>, row: number): Answer {
  const { base, divisor, link, classes, addsInFloat32, zeroIsPositive } = model;
  const scores = base.map((_, at) => sums[row * base.length + at] / divisor);
  const outputs = LINKS[link](scores);
  // More digits than the library has would only be noise.
  const rounded = (value: number): number => (addsInFloat32 ? shortestFloat32(Math.fround(value)) : value);
  if (!classes) return { prediction: rounded(outputs[0]), probabilities: [] };
  if (classes.length === outputs.length)
    return { prediction: classes[maxIndex(outputs)], probabilities: outputs.map(rounded) };
  const probabilities = [rounded(1 - outputs[0]), rounded(outputs[0])];
  const isSecond = probabilities[1] > 0.5 || (zeroIsPositive && scores[0] === 0);
  return { prediction: classes[isSecond ? 1 : 0], probabilities };
}
