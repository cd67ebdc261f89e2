import type { Criterion, Scorer } from "./criterion";
import { impurityDecrease } from "./impurity-decrease";

const TABLE_SIZE = 1 << 15;
/** x·log₂x for small whole numbers, which is what nearly every cut of an unweighted tree asks for. */
const table = new Float64Array(TABLE_SIZE);

function xLog2x(x: number): number {
  const whole = x & (TABLE_SIZE - 1);
  if (whole === x) return table[whole];
  return x > 0 ? x * Math.log2(x) : 0;
}

class EntropyScorer implements Scorer {
  constructor() {
    if (table[2] === 0) for (let x = 2; x < TABLE_SIZE; x++) table[x] = x * Math.log2(x);
  }
  tally(sum: number, before: number, after: number): number {
    return sum + (before === 0 ? xLog2x(after) : xLog2x(after) - xLog2x(before));
  }
  score(sum: number, weight: number): number {
    return sum - xLog2x(weight);
  }
  magnitude(weight: number): number {
    return weight * (1 + Math.abs(Math.log2(weight)));
  }
  /** A gain in nats is at most Pearson's χ². With more classes that bound is too loose to help. */
  leastSpread(gain: number, weight: number, amount: number, slotCount: number): number {
    return slotCount === 2 ? gain * Math.LN2 * (amount / weight) * ((weight - amount) / weight) : 0;
  }
}

export function entropyOf(shares: number[]): number {
  return shares.reduce((sum, share) => (share > 0 ? sum - share * Math.log2(share) : sum), 0);
}

export const entropy: Criterion = {
  name: "entropy",
  aliases: ["log_loss"],
  label: "Entropy",
  summary: "The bits needed to name a row's class.",
  impurityName: "entropy, in bits",
  suits: (classCount) => classCount > 0,
  sums: "classes",
  impurity: entropyOf,
  gain: impurityDecrease,
  scorer: () => new EntropyScorer(),
  looksPastZeroGain: true,
};
