import * as v from "valibot";
import type { Ensemble, Feature, Link } from "../../model/ensemble";
import { atMostAsFloat32, belowAsFloat32, nextFloat64 } from "../../model/float32";
import { countOf } from "../../wording/format";
import { featuresOf, LOSS_CRITERION, MemberBuilder, numberedClasses, type RawTree } from "../build-member";
import { parseJson, parseWith } from "../json";
import { plain, textsOf } from "../pickle/numpy";
import { bytesOf, type PyObject } from "../pickle/values";
import { checkLimit, damaged, LIMITS, notAModel, quote, unsupported, wholeNumber } from "../refusals";
import { parseUbjson } from "../ubjson";

/** The builder checks each number as it takes it. */
const numbers = v.custom<number[] | Float64Array>((value) => Array.isArray(value) || value instanceof Float64Array);
const someNumbers = v.optional(numbers, []);
const numeral = v.pipe(v.string(), v.transform(Number), v.integer());

const treeSchema = v.object({
  left_children: numbers,
  right_children: numbers,
  split_indices: numbers,
  split_conditions: numbers,
  default_left: numbers,
  loss_changes: numbers,
  sum_hessian: numbers,
  base_weights: numbers,
  leaf_weights: v.optional(numbers),
  categories: someNumbers,
  categories_nodes: someNumbers,
  categories_segments: someNumbers,
  categories_sizes: someNumbers,
  tree_param: v.object({ size_leaf_vector: v.optional(numeral, "1") }),
});

const treesSchema = v.object({
  trees: v.array(treeSchema),
  tree_info: numbers,
  iteration_indptr: v.optional(numbers),
  weight_drop: v.optional(numbers),
  gbtree_model_param: v.object({ num_parallel_tree: v.optional(numeral, "1") }),
  cats: v.optional(v.object({ enc: v.array(v.object({ offsets: v.optional(numbers), values: numbers })) })),
});

const learnerSchema = v.object({
  attributes: v.optional(v.record(v.string(), v.string()), {}),
  feature_names: v.optional(v.array(v.string()), []),
  objective: v.object({ name: v.string() }),
  learner_model_param: v.object({
    base_score: v.string(),
    num_class: numeral,
    num_feature: numeral,
    num_target: v.optional(numeral, "1"),
  }),
  gradient_booster: v.looseObject({
    name: v.string(),
    gbtree: v.optional(v.object({ model: v.unknown() })),
    weight_drop: v.optional(numbers),
  }),
});

const OBJECTIVES: [RegExp, Link][] = [
  [/^(reg:(squarederror|linear|squaredlogerror|pseudohubererror|absoluteerror|quantileerror)|rank:.*)$/, "identity"],
  [/^binary:logitraw$/, "identity"],
  [/^(reg|binary):logistic$/, "logistic"],
  [/^binary:hinge$/, "step"],
  [/^multi:soft(prob|max)$/, "softmax"],
  [/^(count:poisson|reg:gamma|reg:tweedie|survival:(cox|aft))$/, "exp"],
];

/** What a pickled wrapper knows that its booster does not. */
interface Wrapper {
  classes?: string[];
  missing?: number;
}

/** A pickled `Booster`, or a scikit-learn wrapper of one. */
export function importPickledXgboost(object: PyObject): Ensemble {
  const isWrapper = object.name !== "Booster";
  if (isWrapper && !object.get("_Booster")) throw unsupported(`an ${quote(object.name)} that was never fitted`);
  const bytes = bytesOf((isWrapper ? object.object("_Booster") : object).get("handle"));
  if (bytes?.[0] !== "{".charCodeAt(0)) throw oldBinaryFormat();
  const missing = plain(object.get("missing"));
  const wrapper: Wrapper = {
    classes: object.get("classes_") === undefined ? undefined : textsOf(object.get("classes_"), "classes"),
    missing: typeof missing === "number" && Number.isFinite(missing) ? missing : undefined,
  };
  return importXgboost(bytes, isWrapper ? wrapper : undefined);
}

export function oldBinaryFormat(): Error {
  return unsupported("XGBoost's old binary format", 'Load it in XGBoost, and call save_model("model.json").');
}

/** A model saved as JSON or UBJSON. */
export function importXgboost(bytes: Uint8Array, wrapper?: Wrapper): Ensemble {
  const { attributes, feature_names: names, objective, ...learner } = parseWith(learnerSchema, learnerIn(bytes));
  const { gradient_booster: booster, learner_model_param: param } = learner;
  if (booster.name !== "gbtree" && booster.name !== "dart")
    throw unsupported(`XGBoost's ${quote(booster.name)} booster instead of trees`);
  if (param.num_target > 1) throw unsupported("a model with several targets");
  const link = OBJECTIVES.find(([pattern]) => pattern.test(objective.name))?.[1];
  if (!link) throw unsupported(`a model with the objective ${quote(objective.name)}`);
  const model = parseWith(treesSchema, (booster.gbtree ?? booster).model);

  const outputs = link === "softmax" ? wholeNumber(param.num_class, "the number of classes", LIMITS.classes) : 1;
  const hasClasses = link === "softmax" || /^binary:(logistic|hinge)$/.test(objective.name);
  const features = featuresOf(param.num_feature, names.length > 0 ? names : undefined, "f");
  features.forEach((feature, at) => describe(feature, model.cats?.enc[at], wrapper?.missing));

  // After early stopping, XGBoost's scikit-learn wrappers predict with the best round, and a bare Booster with all.
  const rounds = Number(attributes.best_iteration) + 1;
  const best = model.iteration_indptr?.[rounds] ?? rounds * outputs * model.gbtree_model_param.num_parallel_tree;
  const stopsEarly = best < model.trees.length;
  const trees = stopsEarly && (wrapper || attributes.scikit_learn) ? model.trees.slice(0, best) : model.trees;
  const builder = new MemberBuilder(features);
  trees.forEach((tree, at) => {
    const weight = (booster.weight_drop ?? model.weight_drop)?.[at] ?? 1;
    const width = Math.max(1, tree.tree_param.size_leaf_vector);
    for (let slot = 0; slot < width; slot++) {
      const output = width > 1 ? slot : model.tree_info[at];
      builder.add({ ...rawTree(tree, width, slot, weight), output, isRepeat: slot > 0 });
    }
  });

  const notes: string[] = [];
  if (stopsEarly) {
    const found = `Early stopping found the first ${countOf(best, "tree")} of ${model.trees.length} best.`;
    notes.push(`${found} ${trees === model.trees ? "All are used, as by Booster.predict" : "Only those are used"}.`);
  }
  if (builder.members.length > trees.length)
    notes.push("Each leaf has a value for every class, so each tree is listed once for every class.");
  return {
    title: "XGBoost boosted trees",
    kind: "boosted",
    classes: hasClasses ? (wrapper?.classes ?? numberedClasses(Math.max(2, outputs))) : undefined,
    features,
    hasNames: names.length > 0,
    steps: [],
    members: builder.members,
    criterion: LOSS_CRITERION,
    weightName: "cover",
    cuts: "float32-below",
    base: baseOf(param.base_score, link, outputs),
    divisor: 1,
    link,
    addsInFloat32: true,
    notes,
  };
}

function learnerIn(bytes: Uint8Array): unknown {
  // In UBJSON, the brace is followed by the type of the first key's length.
  const isBinary = /^\{[iUIlL$#]/.test(String.fromCharCode(...bytes.subarray(0, 2)));
  if (!isBinary) checkLimit(bytes.length, LIMITS.textBytes, "bytes of JSON");
  const document = isBinary ? parseUbjson(bytes) : parseJson(new TextDecoder().decode(bytes), '"learner"');
  type Holder = { Model?: Holder; learner?: unknown; 0?: { nodeid?: unknown } } | null;
  const holder = (document as Holder)?.Model ?? (document as Holder);
  if (holder?.learner) return holder.learner;
  if (holder?.[0]?.nodeid === undefined) throw notAModel();
  throw unsupported("a dump of XGBoost's trees without the rest of the model", "Save it with save_model instead.");
}

type Categories = NonNullable<v.InferOutput<typeof treesSchema>["cats"]>["enc"][number];

function describe(feature: Feature, categories?: Categories, missing?: number): void {
  if (categories?.values.length) feature.levels = levelsOf(categories);
  else if (missing !== undefined) {
    const value = Math.fround(missing);
    feature.missing = { value: missing, from: nextFloat64(belowAsFloat32(value), 1), to: atMostAsFloat32(value) };
  }
}

/** Names are UTF-8, one after another, and `offsets` says where each starts. Without those, they are numbers. */
function levelsOf({ offsets, values }: Categories): string[] {
  const numbersOf = (given: ArrayLike<unknown>): number[] => Array.from(given, (each) => parseWith(v.number(), each));
  if (!offsets) return numbersOf(values).map(String);
  const [bytes, starts] = [Uint8Array.from(numbersOf(values)), numbersOf(offsets)];
  if (starts.some((start, at) => start < (starts[at - 1] ?? 0))) throw damaged("its categories overlap");
  // Some versions count a name's characters where they should count its bytes.
  const text = new TextDecoder().decode(bytes);
  const letters = starts.at(-1) === bytes.length ? undefined : [...text];
  return starts
    .slice(1)
    .map(
      (end, at) =>
        letters?.slice(starts[at], end).join("") ?? new TextDecoder().decode(bytes.subarray(starts[at], end)),
    );
}

function rawTree(tree: v.InferOutput<typeof treeSchema>, width: number, slot: number, weight: number): RawTree {
  const { left_children: lefts, right_children: rights, split_conditions: conditions, leaf_weights: leaves } = tree;
  const segments = new Map(Array.from(tree.categories_nodes, (node, at) => [node, at]));
  // JSON has each 32-bit float in its shortest form, which reads as a slightly different 64-bit one.
  const single = (value: unknown): number => (typeof value === "number" ? Math.fround(value) : NaN);
  const leafValue = (node: number): number => {
    if (width === 1) return conditions[node];
    return leaves ? leaves[wholeNumber(rights[node], "a leaf") * width + slot] : tree.base_weights[node * width + slot];
  };
  return {
    nodeCount: lefts.length,
    weight: tree.sum_hessian,
    gain: tree.loss_changes,
    valueAt: (node) => Math.fround(single(leafValue(node)) * single(weight)),
    splitAt(node) {
      if (lefts[node] === -1) return undefined;
      const [feature, left, right] = [tree.split_indices[node], lefts[node], rights[node]];
      const missingIsLeft = Boolean(tree.default_left[node]);
      const segment = segments.get(node);
      if (segment === undefined) {
        const threshold = belowAsFloat32(single(conditions[node]));
        return { feature, threshold, yes: left, no: right, missingIsYes: missingIsLeft };
      }
      // The listed categories go right.
      const start = wholeNumber(tree.categories_segments[segment], "a list of categories");
      const end = start + wholeNumber(tree.categories_sizes[segment], "a list of categories");
      const categories = Array.from(tree.categories.slice(start, end));
      return { feature, categories, yes: right, no: left, missingIsYes: !missingIsLeft };
    },
  };
}

/** `base_score` is text, with one number or a list. It is on the scale of the answer, except for many classes. */
function baseOf(text: string, link: Link, outputs: number): number[] {
  const scores = text.replace(/[[\]]/g, "").split(",");
  return Array.from({ length: outputs }, (_, at) => {
    const score = Math.fround(parseFloat(scores[scores.length > 1 ? at : 0]));
    if (link === "logistic") return Math.fround(-Math.log(Math.fround(Math.fround(1 / score) - 1)));
    return link === "exp" ? Math.fround(Math.log(score)) : score;
  });
}
