import { recordsMoments } from "../criteria/criterion";
import type { Condition } from "../../model/condition";
import type { Forced } from "../../model/tree";
import type { StopReason } from "../../model/tree";

import type { NodeSample } from "../search/node-sample";
import type { ChosenSplit } from "../search/splitter";

/**
 * A branch as runs of numbers. Keeping its nodes as objects while it grows would keep the garbage collector busy, and
 * cloning them from thread to thread would take longer than growing them. Siblings have consecutive indexes.
 */
export interface PackedBranch {
  /** By node: where its record starts in `numbers`. For a deferred node, `~` its index in `subBranches`. */
  starts: Int32Array;
  numbers: Float64Array;
  /** Strings are written as indexes into this. */
  texts: string[];
  /** By where a record starts. */
  forced: Map<number, Forced>;
}

/** A branch, with the branches grown from its deferred nodes. */
export interface LinkedBranch {
  packed: PackedBranch;
  subBranches: LinkedBranch[];
}

/** A record starts with these, and goes on with the node's figures. */
export const CHILD_COUNT = 0;
/** For a leaf, its reason for being one. */
export const FIRST_CHILD = 1;
export const GAINS = 2;
/** Where the rest of a split is written. */
export const SPLIT = 3;
export const FIGURES = 4;

export const NONE = -1;

export class BranchWriter {
  nodeCount = 0;
  private starts = new Int32Array(64);
  private numbers = new Float64Array(1024);
  private length = 0;
  private readonly texts = new Map<string, number>();
  /** By length, where the latest list of ties is written. Most tiny nodes have the same one. */
  private readonly latestTies = new Map<number, number>();
  private readonly forced = new Map<number, Forced>();

  /** Returns the first of some new indexes. */
  reserve(count: number): number {
    this.nodeCount += count;
    if (this.starts.length < this.nodeCount) {
      const full = this.starts;
      (this.starts = new Int32Array(2 * this.nodeCount)).set(full);
    }
    return this.nodeCount - count;
  }

  defer(index: number, place: number): void {
    this.starts[index] = ~place;
  }

  /** Starts a node's record, from the sample that holds it. */
  describe(index: number, sample: NodeSample, impurity: number): void {
    const { classCounts, classWeights, weighted, criterion } = sample;
    const { nodeScore } = criterion.gain;
    this.starts[index] = this.length;
    for (let field = 0; field < FIGURES; field++) this.write(0);
    this.write(sample.count);
    this.write(impurity);
    if (weighted) this.write(sample.weight);
    if (nodeScore) for (const figure of Object.values(nodeScore.of(sample))) this.write(figure);
    if (classCounts.length === 0) this.write(criterion.regression!.prediction(sample.mean));
    if (recordsMoments(criterion)) this.writeMoments(sample);
    // Only the classes that are present, since most nodes of a large tree have few.
    for (let slot = 0; slot < sample.classesPresent; slot++) {
      const label = sample.slotClasses[slot];
      this.write(label);
      this.write(classCounts[label]);
      if (weighted) this.write(classWeights[label]);
    }
  }

  private writeMoments(sample: NodeSample): void {
    const mean = sample.meanOf((target) => target);
    this.write(mean);
    this.write(sample.meanOf((target) => (target - mean) ** 2));
  }

  force(index: number, forced: Forced): void {
    this.forced.set(this.starts[index], forced);
  }

  stop(index: number, reason: StopReason): void {
    this.numbers[this.starts[index] + FIRST_CHILD] = this.placeOf(reason);
  }

  /** Returns the index of the first child. */
  split(index: number, { feature, condition, gain, tiedWith }: ChosenSplit, childCount: number): number {
    const firstChild = this.reserve(childCount);
    const ties = tiedWith ? this.writeTies(tiedWith) : NONE;
    const { numbers } = this;
    const start = this.starts[index];
    numbers[start + CHILD_COUNT] = childCount;
    numbers[start + FIRST_CHILD] = firstChild;
    numbers[start + GAINS] = +(gain > 0);
    numbers[start + SPLIT] = this.length;
    this.write(feature);
    this.write(ties);
    this.writeCondition(condition);
    return firstChild;
  }

  finish(): PackedBranch {
    const [starts, numbers] = [this.starts.slice(0, this.nodeCount), this.numbers.slice(0, this.length)];
    return { starts, numbers, texts: [...this.texts.keys()], forced: this.forced };
  }

  private writeCondition({ threshold, groups, missing, sawMissing }: Condition): void {
    this.write(missing);
    this.write(+sawMissing);
    this.write(threshold ?? NaN);
    this.write(+(groups !== undefined));
    if (!groups) return;
    for (const levels of groups) {
      this.write(levels.length);
      for (const level of levels) this.write(this.placeOf(level));
    }
  }

  private write(value: number): void {
    if (this.length === this.numbers.length) this.enlarge();
    this.numbers[this.length++] = value;
  }

  private enlarge(): void {
    const full = this.numbers;
    (this.numbers = new Float64Array(2 * full.length)).set(full);
  }

  private placeOf(text: string): number {
    let place = this.texts.get(text);
    if (place === undefined) this.texts.set(text, (place = this.texts.size));
    return place;
  }

  /** Returns where the list's length is written, with its features after it. */
  private writeTies(features: number[]): number {
    const latest = this.latestTies.get(features.length) ?? NONE;
    let same = 0;
    if (latest !== NONE) while (same < features.length && this.numbers[latest + 1 + same] === features[same]) same++;
    if (same === features.length) return latest;
    const start = this.length;
    this.latestTies.set(features.length, start);
    this.write(features.length);
    for (const feature of features) this.write(feature);
    return start;
  }
}
