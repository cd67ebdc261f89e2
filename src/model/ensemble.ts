import type { ValueFormat } from "./column";
import type { CriterionInfo } from "./criteria";

/** A column that a model takes. */
export interface Feature {
  name: string;
  /** Set for a category column: its categories, in the order of their codes. */
  levels?: string[];
  /** Set if the model knows its categories only by their codes, so that cells hold those. */
  isCoded?: boolean;
  /** A number that stands for a missing value, and the range of those that are taken for it. */
  missing?: { value: number; from: number; to: number };
}

export const LEAF = -1;

/**
 * One tree, as arrays with an entry for each node. Nodes are breadth first, and a split's two children are adjacent.
 * An array that the model's file does not store is absent.
 */
export interface Member {
  /** An index into the features, or `LEAF`. */
  feature: Int32Array;
  /** A value at most this goes to the first child. It is NaN where `categories` decides. */
  threshold: Float64Array;
  /** By node, the codes that go to its first child. All others go to the second. */
  categories: Map<number, number[]>;
  /** The child, 0 or 1, that takes missing values. */
  missing: Uint8Array;
  firstChild: Int32Array;
  /** `width` numbers for each node, which a leaf adds to the model's sums from position `output` on. */
  values: Float64Array;
  width: number;
  output: number;
  /** Without this, only leaves have values. */
  hasSplitValues: boolean;
  rows?: Float64Array;
  weight?: Float64Array;
  impurity?: Float64Array;
  /** A split's fall in impurity or, in a tree without impurities, in the training loss. */
  gain: Float64Array;
  /** Set if it is the tree before it again, with the values for another class. Its gains count once. */
  isRepeat?: boolean;
}

/** What turns a model's sums into its answer. `each-logistic` treats every class on its own. */
export type Link =
  "identity" | "logistic" | "each-logistic" | "softmax" | "exp" | "softplus" | "signed-square" | "step";

/** A model that another library fitted: one tree or many. Nothing in it is particular to a library. */
export interface Ensemble {
  /** For display, such as "scikit-learn random forest". */
  title: string;
  /** A forest averages its trees, and a boosted model adds them to `base`. */
  kind: "tree" | "forest" | "boosted";
  classes?: string[];
  features: Feature[];
  /** Without this, the features' names are only placeholders for their positions. */
  hasNames: boolean;
  /** The steps that come before the trees. If there are any, the features are what those make of the columns. */
  steps: string[];
  members: Member[];
  criterion: CriterionInfo;
  /** What a node's `weight` is called. */
  weightName: "weight" | "cover";
  cuts: NonNullable<ValueFormat["cuts"]>;
  /** Whether a category that the model does not know is missing. Otherwise it is one that no split lists. */
  unseenIsMissing?: boolean;

  /** Where each sum starts. There is one for each class, unless one sum decides between two classes. */
  base: number[];
  /** The sums are divided by this before the link. */
  divisor: number;
  link: Link;
  /** Set if the library adds in 32-bit floats, whose rounding then shows in its answers. */
  addsInFloat32?: boolean;
  /** Set if a sum of exactly 0 means the second of two classes. */
  zeroIsPositive?: boolean;
  /** What a reader of the model should know. */
  notes: string[];
}

/** A gain on the scale on which gains add up: a fall in impurity counts by its node's share of the root. */
export function weightedGainAt({ gain, impurity, weight, rows }: Member, node: number): number {
  const sizes = weight ?? rows;
  return impurity && sizes ? (gain[node] * sizes[node]) / sizes[0] : gain[node];
}
