import type { Ensemble, Feature, Link } from "../../model/ensemble";
import { atMostAsFloat32 } from "../../model/float32";
import { bitsOf, featuresOf, impurityCriterion, LOSS_CRITERION, MemberBuilder, type RawTree } from "../build-member";
import { itemsOf, NumpyArray, plain, textsOf } from "../pickle/numpy";
import { listOf, objectOf, type PyObject } from "../pickle/values";
import { checkLimit, damaged, LIMITS, quote, unsupported } from "../refusals";

/** Any other field may change how rows are routed, as the categories of newer versions do. */
const NODE_FIELDS = new Set<unknown>([
  ..."left_child right_child feature threshold impurity".split(" "),
  ..."n_node_samples weighted_n_node_samples missing_go_to_left".split(" "),
]);

type Parts = Pick<Ensemble, "kind" | "criterion" | "base" | "divisor" | "link"> & Partial<Ensemble>;
type Reader = (estimator: PyObject, builder: MemberBuilder, features: Feature[], classCount: number) => Parts;

/** By class name, without its "Classifier" or "Regressor": a title, an attribute that fitting sets, and the reader. */
const ESTIMATORS = new Map<string, [string, string, Reader]>([
  ["DecisionTree", ["decision tree", "tree_", readAveraged]],
  ["ExtraTree", ["extra tree", "tree_", readAveraged]],
  ["RandomForest", ["random forest", "estimators_", readAveraged]],
  ["ExtraTrees", ["extra trees", "estimators_", readAveraged]],
  ["GradientBoosting", ["gradient boosting", "estimators_", readBoosted]],
  ["HistGradientBoosting", ["histogram gradient boosting", "_predictors", readHistogramBoosted]],
]);

function entryOf({ name }: PyObject): [string, string, Reader] | undefined {
  return ESTIMATORS.get(name.replace(/(Classifier|Regressor)$/, ""));
}

export function isTreeEstimator(estimator: PyObject): boolean {
  return entryOf(estimator) !== undefined;
}

export function importScikitLearn(estimator: PyObject): Ensemble {
  const [title, fitted, read] = entryOf(estimator)!;
  if (!estimator.get(fitted)) throw unsupported(`a ${estimator.name} that was never fitted`);
  if (numberAt(estimator, "n_outputs_") > 1) throw unsupported("a model with several targets");
  const given = estimator.get("feature_names_in_");
  const count = plain(estimator.get("n_features_in_") ?? estimator.get("n_features_"));
  const features = featuresOf(count, given === undefined ? undefined : textsOf(given, "column names"), "x");
  const classes = estimator.name.endsWith("Classifier") ? textsOf(estimator.get("classes_"), "classes") : undefined;
  checkLimit(classes?.length ?? 0, LIMITS.classes, "classes");
  const builder = new MemberBuilder(features);
  return {
    title: `scikit-learn ${title}`,
    classes,
    features,
    hasNames: given !== undefined,
    steps: [],
    members: builder.members,
    weightName: "weight",
    cuts: "float32-at-most",
    notes: [],
    ...read(estimator, builder, features, classes?.length ?? 0),
  };
}

/** NaN if it is absent or no number. */
function numberAt(object: PyObject, attribute: string): number {
  const value = plain(object.get(attribute));
  return typeof value === "number" ? value : NaN;
}

function criterionOf(tree: PyObject): Ensemble["criterion"] {
  const criterion = tree.get("criterion");
  return impurityCriterion(typeof criterion === "string" ? criterion : "a criterion of your own");
}

/** One tree, or a forest. */
function readAveraged(estimator: PyObject, builder: MemberBuilder, _features: Feature[], classCount: number): Parts {
  const isTree = estimator.get("tree_") !== undefined;
  const trees = isTree ? [estimator] : itemsOf(estimator.get("estimators_"), "trees");
  for (const tree of trees) builder.add(rawTree(objectOf(tree, "tree"), classCount, 1));
  return {
    kind: isTree ? "tree" : "forest",
    criterion: criterionOf(estimator),
    base: new Array<number>(classCount || 1).fill(0),
    divisor: trees.length,
    link: "identity",
  };
}

function readBoosted(estimator: PyObject, builder: MemberBuilder, _features: Feature[], classCount: number): Parts {
  const outputs = classCount > 2 ? classCount : 1;
  const rate = numberAt(estimator, "learning_rate");
  itemsOf(estimator.get("estimators_"), "trees").forEach((tree, at) => {
    // A leaf's value is replaced after fitting, so a split's is not on the same scale.
    builder.add({ ...rawTree(objectOf(tree, "tree"), 0, rate), output: at % outputs, hasSplitValues: false });
  });
  // Exponential loss works in half log odds.
  const divisor = estimator.get("loss") === "exponential" ? 0.5 : 1;
  return {
    kind: "boosted",
    criterion: { ...impurityCriterion("variance"), impurityName: "variance of residuals" },
    base: startOf(estimator, outputs).map((start) => start * divisor),
    divisor,
    link: linkFor(classCount),
    zeroIsPositive: true,
  };
}

function linkFor(classCount: number): Link {
  return classCount === 0 ? "identity" : classCount === 2 ? "logistic" : "softmax";
}

/** What boosting started from: a constant, or the classes' shares as logarithms. */
function startOf(estimator: PyObject, outputs: number): number[] {
  if (estimator.get("init_") === "zero") return new Array<number>(outputs).fill(0);
  const first = estimator.object("init_");
  if (first.name === "DummyRegressor") return Array.from(new NumpyArray(first.get("constant_"), "start").numbers());
  if (first.name !== "DummyClassifier" || first.get("strategy") !== "prior")
    throw unsupported(`boosting that starts from a ${quote(first.name)}`);
  const shares = new NumpyArray(first.get("class_prior_"), "class shares").numbers();
  const logs = Array.from(shares, (share) => Math.log(Math.max(share, Number.EPSILON)));
  if (outputs === 1) return [logs[1] - logs[0]];
  const mean = logs.reduce((sum, log) => sum + log, 0) / logs.length;
  return logs.map((log) => log - mean);
}

function rawTree(estimator: PyObject, classCount: number, scale: number): RawTree {
  const tree = estimator.object("tree_");
  const nodes = new NumpyArray(tree.get("nodes"), "nodes");
  const unknown = nodes.fields.find((field) => !NODE_FIELDS.has(field));
  if (unknown !== undefined) throw unsupported(`trees of a newer scikit-learn, whose nodes have "${quote(unknown)}"`);
  const [lefts, rights, features, thresholds] = ["left_child", "right_child", "feature", "threshold"].map((name) =>
    nodes.field(name),
  );
  const [rows, weight] = [nodes.field("n_node_samples"), nodes.field("weighted_n_node_samples")];
  const missingLeft = nodes.fields.includes("missing_go_to_left") ? nodes.field("missing_go_to_left") : undefined;
  const values = new NumpyArray(tree.get("values"), "values").numbers();
  const width = classCount || 1;
  if (values.length !== nodes.length * width) throw damaged("its nodes and their values do not match");
  // Older versions hold each class's weight, and newer ones its share.
  const totals = rows.map((_, node) => {
    let total = 0;
    for (let at = 0; at < classCount; at++) total += values[node * width + at];
    return total === 0 || Math.abs(total - 1) < 1e-9 ? 1 : total;
  });
  return {
    nodeCount: nodes.length,
    width,
    rows,
    weight: weight.every((amount, node) => amount === rows[node]) ? undefined : weight,
    impurity: nodes.field("impurity"),
    hasSplitValues: true,
    valueAt: (node, at) => (scale * values[node * width + at]) / totals[node],
    splitAt(node) {
      const [yes, no] = [lefts[node], rights[node]];
      if (yes === -1) return undefined;
      // Versions that took no missing values get the rule of those that do: the larger child.
      const missingIsYes = missingLeft ? missingLeft[node] !== 0 : rows[yes] > rows[no];
      return { feature: features[node], threshold: atMostAsFloat32(thresholds[node]), yes, no, missingIsYes };
    },
  };
}

function readHistogramBoosted(
  estimator: PyObject,
  builder: MemberBuilder,
  features: Feature[],
  classCount: number,
): Parts {
  const order = nameCategories(estimator, features);
  for (const round of listOf(estimator.get("_predictors"), "trees"))
    listOf(round, "trees").forEach((tree, output) =>
      builder.add({ ...histogramTree(objectOf(tree, "tree"), order), output }),
    );
  const loss = estimator.get("loss");
  if (typeof loss !== "string") throw unsupported("a model with a loss of your own");
  const start = estimator.get("_baseline_prediction");
  return {
    kind: "boosted",
    criterion: LOSS_CRITERION,
    cuts: "float64",
    unseenIsMissing: true,
    base: typeof start === "number" ? [start] : Array.from(new NumpyArray(start, "start").numbers()),
    divisor: 1,
    link: loss === "poisson" || loss === "gamma" ? "exp" : linkFor(classCount),
  };
}

/** The estimator encodes category columns itself, and moves them to the front. Gives each position's own column. */
function nameCategories(estimator: PyObject, features: Feature[]): number[] {
  const all = [...features.keys()];
  if (!estimator.get("is_categorical_")) return all;
  if (!estimator.get("_preprocessor")) throw unsupported("categories from a scikit-learn older than 1.4");
  const isCategory = itemsOf(estimator.get("is_categorical_"), "columns");
  const [first] = listOf(estimator.object("_preprocessor").get("transformers_"), "encoder");
  const lists = listOf(objectOf(listOf(first, "encoder")[1], "encoder").get("categories_"), "categories");
  const categorical = all.filter((at) => isCategory[at]);
  let count = 0;
  categorical.forEach((column, at) => {
    const levels = textsOf(lists[at], "categories");
    checkLimit((count += levels.length), LIMITS.categories, "categories");
    // The encoder lists missing values last.
    features[column].levels = levels.filter((level) => level !== "NaN" && level !== "");
  });
  return [...categorical, ...all.filter((at) => !isCategory[at])];
}

function histogramTree(tree: PyObject, order: number[]): RawTree {
  const nodes = new NumpyArray(tree.get("nodes"), "nodes");
  const [values, features, thresholds, missingLeft, lefts, rights, isLeaf, isCategorical, bitsets] =
    "value feature_idx num_threshold missing_go_to_left left right is_leaf is_categorical bitset_idx"
      .split(" ")
      .map((name) => nodes.field(name));
  const words = isCategorical.includes(1)
    ? new NumpyArray(tree.get("raw_left_cat_bitsets"), "categories").numbers()
    : [];
  return {
    nodeCount: nodes.length,
    rows: nodes.field("count"),
    gain: nodes.field("gain"),
    valueAt: (node) => values[node],
    splitAt(node) {
      if (isLeaf[node]) return undefined;
      const test = isCategorical[node]
        ? { categories: bitsOf(words, 8 * bitsets[node], 8 * bitsets[node] + 8) }
        : { threshold: thresholds[node] };
      const missingIsYes = missingLeft[node] !== 0;
      return { feature: order[features[node]], ...test, yes: lefts[node], no: rights[node], missingIsYes };
    },
  };
}
