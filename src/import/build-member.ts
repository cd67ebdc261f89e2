import type { CriterionInfo } from "../model/criteria";
import { LEAF, type Feature, type Member } from "../model/ensemble";
import { checkLimit, damaged, LIMITS, quote, wholeNumber } from "./refusals";

/** A split as a library's file has it. Children go by the file's own numbers. */
export interface RawSplit {
  feature: number;
  /** `value <= threshold` leads to `yes`. */
  threshold?: number;
  /** Instead of a threshold: the codes that lead to `yes`. */
  categories?: number[];
  yes: number;
  no: number;
  missingIsYes: boolean;
}

/** A tree as a library's file has it. Each array has an entry for every node, by the file's own numbers. */
export interface RawTree extends Partial<Pick<Member, "width" | "output" | "hasSplitValues" | "isRepeat">> {
  nodeCount: number;
  /** Undefined for a leaf. */
  splitAt(node: number): RawSplit | undefined;
  valueAt(node: number, position: number): number;
  rows?: ArrayLike<number>;
  weight?: ArrayLike<number>;
  impurity?: ArrayLike<number>;
  /** Without it, gains come from the impurities. */
  gain?: ArrayLike<number>;
}

/** For trees whose splits were chosen by gradients. */
export const LOSS_CRITERION: CriterionInfo = {
  name: "loss",
  label: "Training loss",
  summary: "How far a split lowered the model's training loss, by the library's own estimate.",
  impurityName: "not stored",
};

const IMPURITIES: [names: string[], name: string, impurityName: string][] = [
  [["gini"], "gini", "Gini"],
  [["entropy", "log_loss"], "entropy", "entropy, in bits"],
  [["variance", "squared_error", "mse", "friedman_mse"], "variance", "variance"],
  [["absolute_error", "mae"], "absolute-error", "mean absolute error"],
  [["poisson"], "poisson", "half Poisson deviance"],
];

/** A criterion by a library's name for it. */
export function impurityCriterion(given: string): CriterionInfo {
  const [, name, impurityName] = IMPURITIES.find(([names]) => names.includes(given)) ?? [
    [],
    quote(given),
    quote(given),
  ];
  return { name, label: name, summary: `The model's own impurity: ${impurityName}.`, impurityName };
}

/** Features by their names or, without those, by a prefix and their positions. */
export function featuresOf(count: unknown, names: string[] | undefined, prefix: string): Feature[] {
  const length = wholeNumber(count, "the number of columns", LIMITS.features);
  if (names && names.length !== length) throw damaged("it does not name every column");
  if (names && new Set(names).size < length) throw damaged("two of its columns have the same name");
  return Array.from({ length }, (_, at) => ({ name: names?.[at] ?? prefix + at }));
}

/** Classes that a file only counts. */
export function numberedClasses(count: unknown): string[] {
  return Array.from({ length: wholeNumber(count, "the number of classes", LIMITS.classes) }, (_, at) => String(at));
}

/** The positions of the bits that are set in some 32-bit words. */
export function bitsOf(words: ArrayLike<number>, start: number, end: number): number[] {
  if (!(start >= 0 && end <= words.length)) throw damaged("a split's categories are missing");
  checkLimit(32 * (end - start), LIMITS.categories, "categories");
  const bits: number[] = [];
  for (let word = start; word < end; word++)
    for (let bit = 0; bit < 32; bit++) if ((words[word] >>> bit) & 1) bits.push(32 * (word - start) + bit);
  return bits;
}

/** Checks a model's trees, and puts them in the common form. A file may name one tree many times, so this counts the work. */
export class MemberBuilder {
  readonly members: Member[] = [];
  private size = 0;

  constructor(private readonly features: Feature[]) {}

  add(raw: RawTree): void {
    const { width = 1, output = 0, hasSplitValues = false, isRepeat } = raw;
    checkLimit(this.members.length + 1, LIMITS.trees, "trees");
    // A value for each class takes an eighth of a node's other room.
    this.count(wholeNumber(raw.nodeCount, "the number of nodes") * (1 + (width - 1) / 8));
    const { order, ...splits } = this.arrange(raw);
    const { feature, firstChild } = splits;
    const isSplit = (node: number): boolean => feature[node] !== LEAF;
    const gather = (figures: ArrayLike<number> | undefined, where?: typeof isSplit): Float64Array | undefined => {
      if (!figures) return undefined;
      const gathered = new Float64Array(order.length);
      for (let node = 0; node < order.length; node++)
        if (!where || where(node)) gathered[node] = finite(figures[order[node]]);
      return gathered;
    };
    const values = new Float64Array(order.length * width);
    for (let node = 0; node < order.length; node++)
      if (hasSplitValues || !isSplit(node))
        for (let at = 0; at < width; at++) values[node * width + at] = finite(raw.valueAt(order[node], at));
    const [rows, weight, impurity] = [raw.rows, raw.weight, raw.impurity].map((figures) => gather(figures));
    const sizes = weight ?? rows;
    if (rows?.some((count) => count < 0) || (impurity && !(sizes![0] > 0))) throw damaged("a node has no size");
    const gain =
      gather(raw.gain, isSplit) ??
      impurity!.map((own, node) => {
        const [yes, no] = [firstChild[node], firstChild[node] + 1];
        if (!isSplit(node) || sizes![node] === 0) return 0;
        return finite(own - (sizes![yes] * impurity![yes] + sizes![no] * impurity![no]) / sizes![node]);
      });
    this.members.push({ ...splits, values, width, output, hasSplitValues, rows, weight, impurity, gain, isRepeat });
  }

  /** Walks down from the root, which leaves out nodes that pruning cut off. */
  private arrange({
    nodeCount,
    splitAt,
  }: RawTree): Pick<Member, "feature" | "threshold" | "categories" | "missing" | "firstChild"> & { order: number[] } {
    const feature = new Int32Array(nodeCount).fill(LEAF);
    const threshold = new Float64Array(nodeCount);
    const categories = new Map<number, number[]>();
    const missing = new Uint8Array(nodeCount);
    const firstChild = new Int32Array(nodeCount);
    const order: number[] = [];
    const isReached = new Uint8Array(nodeCount);
    const reach = (node: number): void => {
      if (typeof node !== "number" || isReached[node] !== 0) throw damaged("its nodes do not form a tree");
      isReached[node] = 1;
      order.push(node);
    };
    reach(0);
    for (let node = 0; node < order.length; node++) {
      const found = splitAt(order[node]);
      if (!found) continue;
      const split = this.checked(found);
      feature[node] = split.feature;
      threshold[node] = split.threshold ?? NaN;
      if (split.categories) categories.set(node, split.categories);
      missing[node] = split.missingIsYes ? 0 : 1;
      firstChild[node] = order.length;
      reach(split.yes);
      reach(split.no);
    }
    const trimmed = <Numbers extends Int32Array | Float64Array | Uint8Array>(numbers: Numbers): Numbers =>
      order.length < nodeCount ? (numbers.slice(0, order.length) as Numbers) : numbers;
    return {
      order,
      categories,
      feature: trimmed(feature),
      threshold: trimmed(threshold),
      missing: trimmed(missing),
      firstChild: trimmed(firstChild),
    };
  }

  private checked(split: RawSplit): RawSplit {
    const { feature, threshold, categories, yes, no, missingIsYes } = split;
    const column = typeof feature === "number" ? this.features[feature] : undefined;
    if (!column) throw damaged("a split asks about a column that the model lacks");
    if (categories) {
      this.count(categories.length / 8);
      for (const code of categories) wholeNumber(code, "a category's code", LIMITS.categories);
      // A split on categories that have no names makes its column one of codes.
      if (!column.levels) Object.assign(column, { levels: [], isCoded: true });
      // A code that no split lists must exist too, or the split would divide nothing.
      const needed = column.isCoded ? categories.reduce((most, code) => Math.max(most, code + 2), 2) : 0;
      this.count(Math.max(0, needed - column.levels!.length));
      while (column.levels!.length < needed) column.levels!.push(String(column.levels!.length));
      return split;
    }
    if (typeof threshold !== "number" || Number.isNaN(threshold)) throw damaged("a split has no threshold");
    // Libraries ask "is it missing?" with a threshold that every value meets. In our form, missing values come first.
    if (threshold === Infinity) return { feature, threshold: -Infinity, yes: no, no: yes, missingIsYes: !missingIsYes };
    return split;
  }

  private count(nodes: number): void {
    checkLimit((this.size += nodes), LIMITS.nodes, "nodes");
  }
}

function finite(value: number): number {
  if (!Number.isFinite(value)) throw damaged("a node lacks one of its figures");
  return value;
}
