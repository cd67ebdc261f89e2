import { rank, sum } from "d3-array";
import type { ShareGroup } from "../score/auc";
import { SizeTotals } from "./pruning-path";

/** The rows of a node that is a leaf at the sizes from `from` up to `to`. */
export interface RankedLeaf extends ShareGroup {
  from: number;
  to: number;
}

/** Sums of the amounts below a rank, kept up to date in logarithmic time. */
class FenwickTree {
  private readonly sums: Float64Array;

  constructor(length: number) {
    this.sums = new Float64Array(length + 1);
  }

  add(rank: number, amount: number): void {
    for (let i = rank + 1; i < this.sums.length; i += i & -i) this.sums[i] += amount;
  }

  private below(rank: number): number {
    let total = 0;
    for (let i = rank; i > 0; i -= i & -i) total += this.sums[i];
    return total;
  }

  /** What lies below a rank, and half of what lies at it. */
  midpoint(rank: number): number {
    return (this.below(rank) + this.below(rank + 1)) / 2;
  }
}

/**
 * The AUC at every size of a pruning path, pairing rows within each tree as `Auc` does. From one size to the next only
 * a few leaves come and go, so each adds or takes away its own pairs.
 */
export function aucBySize(trees: RankedLeaf[][], sizeCount: number): Float64Array {
  const ordered = new SizeTotals(sizeCount);
  let pairs = 0;
  for (const leaves of trees) {
    const ranks = rank(leaves.map(({ share }) => share));
    const [inside, outside] = [0, 1].map(() => new FenwickTree(leaves.length));
    const changes = leaves.flatMap(({ from, to }, leaf) => [
      { size: from, leaf, sign: 1 },
      { size: to, leaf, sign: -1 },
    ]);
    let allInside = 0;
    for (const { size, leaf, sign } of changes.sort((a, b) => a.size - b.size)) {
      if (size === sizeCount) break;
      const [at, events, others] = [ranks[leaf], sign * leaves[leaf].inside, sign * leaves[leaf].outside];
      ordered.add(size, sizeCount, events * outside.midpoint(at));
      inside.add(at, events);
      allInside += events;
      ordered.add(size, sizeCount, others * (allInside - inside.midpoint(at)));
      outside.add(at, others);
    }
    const roots = leaves.filter(({ from }) => from === 0);
    pairs += sum(roots, (root) => root.inside * root.outside);
  }
  return ordered.finish().map((amount) => (pairs > 0 ? amount / pairs : 0.5));
}

/** The standard error of an AUC, by Hanley and McNeil's formula. At 0.5 it is that of a ranking made by chance. */
export function aucError(auc: number, events: number, others: number): number {
  const square = auc * auc;
  const spread =
    auc - square + (events - 1) * (auc / (2 - auc) - square) + (others - 1) * ((2 * square) / (1 + auc) - square);
  return Math.sqrt(Math.max(0, spread) / (events * others));
}
