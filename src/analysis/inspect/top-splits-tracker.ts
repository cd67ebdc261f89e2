import { BestSplitTracker, type Cut } from "../../tree/search/best-split-tracker";

/**
 * A tracker in which only the best few columns need be exact. A column of noise has no clear best cut, so finding it
 * takes a full sort, which this spares every column that cannot make the list. It serves for one node.
 */
export class TopSplitsTracker extends BestSplitTracker {
  private readonly listed: Cut[] = [];
  private lowestListed = -Infinity;

  /** @param wanted A column that must be exact wherever it ranks, or -1. */
  constructor(
    featureCount: number,
    minLeaf: number,
    private readonly length: number,
    private readonly wanted: number,
  ) {
    super(featureCount, minLeaf, true);
  }

  override bar(feature: number): number {
    const own = super.bar(feature);
    return feature === this.wanted ? own : Math.max(own, this.lowestListed - this.tolerance);
  }

  override admit(feature: number, score: number, winsTie: boolean): Cut | undefined {
    const { listed, length } = this;
    const cut = super.admit(feature, score, winsTie);
    if (!cut || length === Infinity) return cut;
    if (!listed.includes(cut)) listed.push(cut);
    listed.sort((a, b) => b.score - a.score).splice(length);
    if (listed.length === length) this.lowestListed = listed[length - 1].score;
    return cut;
  }
}
