import type { Condition } from "../model/condition";
import type { Forced } from "../model/steering";
import type { StopReason, TreeNode } from "../model/tree";
import type { Choice } from "./splitter";

/**
 * A branch as runs of numbers. Keeping its nodes as objects while it grows would keep the garbage collector busy, and
 * cloning them from thread to thread would take longer than growing them. Siblings have consecutive indexes.
 */
export interface PackedBranch {
  /** By node: where its record starts in `numbers`. For one that was left for another grower, `~` its place in that list. */
  starts: Int32Array;
  numbers: Float64Array;
  /** A text is written as its place here, and so is a list of tied features. */
  texts: string[];
  ties: number[][];
  /** By where a record starts. */
  forced: Map<number, Forced>;
}

/** A branch, with those that were grown from the children that it left. */
export interface GraftedBranch {
  packed: PackedBranch;
  grafts: GraftedBranch[];
}

/** A record starts with these. Then come the node's figures, and a split's condition. */
export const CHILD_COUNT = 0;
/** For a leaf, its reason for being one. */
export const FIRST_CHILD = 1;
export const GAINS = 2;
export const FIGURES = 3;

export const NONE = -1;

export class BranchWriter {
  nodeCount = 0;
  private starts = new Int32Array(64);
  private numbers = new Float64Array(1024);
  private length = 0;
  private readonly texts = new Map<string, number>();
  private readonly ties: number[][] = [];
  /** By its length, the latest list of ties. Most tiny nodes have the same one. */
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

  leave(index: number, place: number): void {
    this.starts[index] = ~place;
  }

  leaf(index: number, node: TreeNode, reason: StopReason): void {
    this.begin(index, node, 0, this.placeOf(reason), false);
  }

  /** Returns the index of the first child. */
  split(index: number, node: TreeNode, { feature, condition, gain, tiedWith }: Choice, childCount: number): number {
    const firstChild = this.reserve(childCount);
    this.begin(index, node, childCount, firstChild, gain > 0);
    this.write(feature);
    this.write(tiedWith ? this.placeOfTies(tiedWith) : NONE);
    this.writeCondition(condition);
    return firstChild;
  }

  finish(): PackedBranch {
    const { ties, forced } = this;
    const [starts, numbers] = [this.starts.slice(0, this.nodeCount), this.numbers.slice(0, this.length)];
    return { starts, numbers, texts: [...this.texts.keys()], ties, forced };
  }

  private begin(index: number, node: TreeNode, childCount: number, second: number, gains: boolean): void {
    const { classCounts, classWeights, weight, newton, forced } = node;
    if (forced) this.forced.set(this.length, forced);
    this.starts[index] = this.length;
    this.write(childCount);
    this.write(second);
    this.write(+gains);
    this.write(node.rows);
    this.write(node.impurity);
    if (weight !== undefined) this.write(weight);
    if (newton) for (const figure of [newton.gradient, newton.hessian, newton.score]) this.write(figure);
    if (!classCounts) return this.write(node.prediction as number);
    // Only the classes that are present, since most nodes of a large tree have few.
    for (let label = 0; label < classCounts.length; label++) {
      if (classCounts[label] === 0) continue;
      this.write(label);
      this.write(classCounts[label]);
      if (classWeights) this.write(classWeights[label]);
    }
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

  private placeOfTies(features: number[]): number {
    const latest = this.latestTies.get(features.length);
    if (latest !== undefined && this.ties[latest].every((feature, index) => feature === features[index])) return latest;
    this.latestTies.set(features.length, this.ties.length);
    return this.ties.push(features) - 1;
  }
}
