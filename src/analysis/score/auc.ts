import { sum } from "d3-array";

/** Rows that were all given one share of a class: the weight that is of that class, and the weight that is not. */
export interface ShareGroup {
  share: number;
  inside: number;
  outside: number;
}

/**
 * The chance that a row of a class is given a higher share of it than a row of another, with ties counting half.
 *
 * Rows are paired only within one tree. Shares from different folds are not on one scale: a fold that holds out more of
 * a class learns a lower share of it, so pooling them would rank even a single leaf below one half.
 */
export class Auc {
  private ordered = 0;
  private pairs = 0;

  /** `inside` and `outside` are over all of one tree's rows. Those in no group were given a share of zero. */
  addTree(shareGroups: ShareGroup[], inside: number, outside: number): void {
    const byShare = new Map<number, ShareGroup>();
    for (const group of shareGroups) {
      const same = byShare.get(group.share);
      if (same) [same.inside, same.outside] = [same.inside + group.inside, same.outside + group.outside];
      else byShare.set(group.share, { ...group });
    }
    let below = outside - sum(shareGroups, (group) => group.outside);
    this.ordered += ((inside - sum(shareGroups, (group) => group.inside)) * below) / 2;
    for (const group of [...byShare.values()].sort((a, b) => a.share - b.share)) {
      this.ordered += group.inside * (below + group.outside / 2);
      below += group.outside;
    }
    this.pairs += inside * outside;
  }

  get value(): number | undefined {
    return this.pairs > 0 ? this.ordered / this.pairs : undefined;
  }
}
