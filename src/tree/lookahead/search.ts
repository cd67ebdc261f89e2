import type { Condition } from "../../model/condition";
import type { Steps } from "../../runtime/steps";
import type { Bins } from "../search/binned/bins";
import { candidatesAt } from "./candidates";
import type { RegionGraph } from "./region-graph";
import { SplitRefitter } from "./split-refitter";
import { bestWithin, type Region, type Subtree, type TriedSplit } from "./subtree";

/** How many splits a region tries for each unit of effort. */
const SPLITS_PER_EFFORT = 4;
/** On a table with few possible splits, this ends the search before its work does. */
const MOST_EFFORT = 1024;

/** How far the search has gone at a region. */
interface Progress {
  candidates: Generator<Condition, void>;
  tried: number;
  effort: number;
  leaves: number;
}

/**
 * At each node, tries several splits and finishes each greedily. It then does the same below the best of them, with less
 * effort the lower they rank. Each round doubles the effort, until the work is used up.
 */
export class LookaheadSearch {
  private readonly refitter: SplitRefitter;
  private readonly progress = new Map<Region, Progress>();
  /** By split: the loss of its subtree when it was last refitted. */
  private readonly refitted = new Map<TriedSplit, number>();

  constructor(
    private readonly graph: RegionGraph,
    private readonly budget: number,
    bins: Bins | undefined,
  ) {
    this.refitter = new SplitRefitter(graph, bins);
  }

  /** @param sizes The numbers of leaves to search for, ascending. */
  *run(sizes: number[]): Steps<void> {
    for (let effort = 1; effort <= MOST_EFFORT; effort *= 2)
      for (const leaves of sizes) yield* this.improve(this.graph.root, leaves, effort);
  }

  private get done(): number {
    return Math.min(1, (this.graph.work + this.refitter.work) / this.budget);
  }

  private *improve(region: Region, leaves: number, effort: number): Steps<void> {
    const { graph } = this;
    if (leaves < 2 || this.done === 1) return;
    graph.search(region);
    // Where only one split fits, the one with the highest gain is the best.
    const isLast = (leaves === 2 && !graph.options.multiway) || region.depth + 1 === graph.options.maxDepth;
    if (region.isOpen ? isLast : region.trials.length === 0) return;
    const progress = this.progress.get(region) ?? {
      candidates: candidatesAt(graph, region),
      tried: 0,
      effort: 0,
      leaves: 0,
    };
    if (effort <= progress.effort && leaves <= progress.leaves) return;
    this.progress.set(region, Object.assign(progress, { effort, leaves }));

    if (region.isOpen) yield* this.tryCandidates(region, progress);
    const lossOf = ({ front }: TriedSplit): number => bestWithin(front, leaves)?.loss ?? Number.MAX_VALUE;
    const ranked = region.trials.toSorted((a, b) => lossOf(a) - lossOf(b)).slice(0, effort);
    for (const [place, trial] of ranked.entries()) yield* this.improveBelow(trial, leaves, effort / (place + 1));
  }

  private *tryCandidates(region: Region, progress: Progress): Steps<void> {
    const { graph } = this;
    const { effort, leaves, candidates } = progress;
    const { guide } = graph.search(region);
    if (guide) yield* graph.finish(guide, leaves);
    while (progress.tried < SPLITS_PER_EFFORT * effort && this.done < 1) {
      const condition = candidates.next().value;
      if (!condition) return;
      const trial = graph.split(region, condition);
      if (!trial || trial.finishedTo > 0) continue;
      progress.tried++;
      yield* graph.finish(trial, leaves);
      yield this.done;
    }
  }

  private *improveBelow(trial: TriedSplit, leaves: number, effort: number): Steps<void> {
    const { graph } = this;
    const best = (): Subtree | undefined => bestWithin(trial.front, leaves);
    if (!best() || this.done === 1) return;
    if (trial.region.isOpen) yield* graph.finish(trial, leaves);
    for (const [position, child] of trial.children.entries()) {
      const { children, leaves: used } = best()!;
      // One leaf more than it has room for, in case it makes better use of it than a sibling does.
      const room = Math.min(children[position].leaves + leaves - used + 1, leaves - children.length + 1);
      yield* this.improve(child, room, effort);
      graph.update(trial);
    }
    if (trial.region.isOpen) yield* this.refit(best()!, leaves);
  }

  /** Refits a split to its subtrees and them to it, for as long as that gains. */
  private *refit(subtree: Subtree, leaves: number): Steps<void> {
    const { trial, loss } = subtree;
    if (this.done === 1 || loss >= (this.refitted.get(trial!) ?? Infinity)) return;
    this.refitted.set(trial!, loss);
    const next = yield* this.refitter.refit(subtree);
    const refitted = next && bestWithin(next.front, leaves);
    if (refitted && refitted.loss < loss) yield* this.refit(refitted, leaves);
  }
}
