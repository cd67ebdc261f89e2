import * as v from "valibot";
import type { Ensemble, Feature, Link } from "../../model/ensemble";
import { nextFloat64 } from "../../model/float32";
import { countOf } from "../../wording/format";
import { bitsOf, featuresOf, LOSS_CRITERION, MemberBuilder, numberedClasses, type RawTree } from "../build-member";
import { parseJson, parseWith } from "../json";
import { cellOf, plain, textsOf } from "../pickle/numpy";
import type { PyObject } from "../pickle/values";
import { damaged, LIMITS, quote, unsupported, wholeNumber } from "../refusals";

/** LightGBM takes any value this near zero for zero. */
const ZERO = Math.fround(1e-35);
/** The bits of `decision_type`. The two above them say what counts as missing: nothing, zero or NaN. */
const [CATEGORICAL, DEFAULT_LEFT] = [1, 2];
const [ZERO_IS_MISSING, NAN_IS_MISSING] = [1, 2];

const OBJECTIVES: [RegExp, Link][] = [
  [/^(regression|regression_l1|huber|fair|quantile|mape|lambdarank|rank_xendcg|custom|)$/, "identity"],
  [/^(poisson|gamma|tweedie)$/, "exp"],
  [/^(binary|cross_entropy)$/, "logistic"],
  [/^cross_entropy_lambda$/, "softplus"],
  [/^multiclass$/, "softmax"],
  [/^multiclassova$/, "each-logistic"],
];

type Fields = Map<string, string>;

/** A pickled `Booster`, or a scikit-learn wrapper of one. */
export function importPickledLightgbm(object: PyObject): Ensemble {
  const isWrapper = object.name !== "Booster";
  if (isWrapper && !object.get("_Booster")) throw unsupported(`an ${quote(object.name)} that was never fitted`);
  const booster = isWrapper ? object.object("_Booster") : object;
  const text = booster.get("_handle") ?? booster.get("handle");
  if (typeof text !== "string") throw damaged("its trees are missing");
  const rounds = plain(booster.get("best_iteration"));
  const model = importLightgbm(text, typeof rounds === "number" && rounds > 0 ? rounds : Infinity);
  const classes = object.get("_classes");
  return model.classes && classes ? { ...model, classes: textsOf(classes, "classes") } : model;
}

/** @param rounds How many rounds of trees count, after early stopping. */
export function importLightgbm(text: string, rounds: number = Infinity): Ensemble {
  const end = text.search(/^end of trees\r?$/m);
  if (end < 0) throw damaged("it ends before its last tree does");
  const [header, ...all] = text
    .slice(0, end)
    .split(/^Tree=\d+\r?$/m, LIMITS.trees + 2)
    .map(fieldsOf);
  const [objective, ...options] = (header.get("objective") ?? "").split(" ");
  const found = OBJECTIVES.find(([pattern]) => pattern.test(objective))?.[1];
  const outputs = wholeNumber(Number(header.get("num_tree_per_iteration")), "the number of classes", LIMITS.classes);
  const hasManyClasses = objective.startsWith("multiclass");
  if (!found || (outputs > 1 && !hasManyClasses))
    throw unsupported(`a model with ${objective ? `the objective ${quote(objective)}` : "an objective of your own"}`);
  if (all.some((tree) => tree.get("is_linear") === "1")) throw unsupported("trees with linear leaves");

  const names = withoutPadding(header.get("feature_names")?.split(" "));
  const features = featuresOf(Number(header.get("max_feature_idx")) + 1, names, "Column_");
  const areNamed = nameCategories(features, header.get("feature_infos")?.split(" ") ?? [], text.slice(end));
  const trees = all.slice(0, rounds * outputs);
  const builder = new MemberBuilder(features);
  const missingTypes = features.map(() => new Set<number>());
  trees.forEach((tree, at) => builder.add({ ...rawTree(tree, missingTypes), output: at % outputs }));
  missingTypes.forEach((types, at) => {
    if (!types.has(ZERO_IS_MISSING)) return;
    if (types.has(NAN_IS_MISSING) || features[at].levels)
      throw unsupported(`trees that take zero in ${quote(features[at].name)} for missing only at times`);
    features[at].missing = { value: 0, from: -ZERO, to: ZERO };
  });

  const isForest = header.has("average_output");
  const steepness = Number(options.find((option) => option.startsWith("sigmoid:"))?.slice("sigmoid:".length) ?? 1);
  const stopped = `Early stopping found the first ${countOf(trees.length, "tree")} of ${all.length} best. Only those are used.`;
  return {
    title: `LightGBM ${isForest ? "random forest" : "boosted trees"}`,
    kind: "boosted",
    classes: hasManyClasses || objective === "binary" ? numberedClasses(Math.max(2, outputs)) : undefined,
    features,
    hasNames: features.some(({ name }, at) => name !== `Column_${at}`),
    steps: areNamed ? [] : ["pandas' category codes"],
    members: builder.members,
    criterion: LOSS_CRITERION,
    weightName: "cover",
    cuts: "float64",
    unseenIsMissing: true,
    base: new Array<number>(outputs).fill(0),
    divisor: (isForest ? trees.length / outputs : 1) / steepness,
    link: options.includes("sqrt") ? "signed-square" : found,
    notes: trees.length < all.length ? [stopped] : [],
  };
}

/** LightGBM writes a space as _, so a header with a space after each comma gives every later name one in front. */
function withoutPadding(names?: string[]): string[] | undefined {
  const isPadded = names && names.length > 2 && names.slice(1).every((name) => /^_[^_]/.test(name));
  const bare = isPadded ? names.map((name) => name.replace(/^_/, "")) : undefined;
  return bare && new Set(bare).size === bare.length ? bare : names;
}

/** Lines of `name=value`, or of a name alone. */
function fieldsOf(section: string): Fields {
  return new Map(
    section.split(/\r?\n/).map((line) => {
      const equals = line.indexOf("=");
      return equals < 0 ? [line, ""] : [line.slice(0, equals), line.slice(equals + 1)];
    }),
  );
}

function rawTree(tree: Fields, missingTypes: Set<number>[]): RawTree {
  const list = (name: string): number[] => {
    const text = tree.get(name);
    return text ? text.replaceAll("inf", "Infinity").split(" ").map(Number) : [];
  };
  const leafValues = list("leaf_value");
  const splits = leafValues.length - 1;
  // Here the leaves follow the splits. In the file, leaf n is the child numbered ~n.
  const nodeOf = (child: number): number => (child < 0 ? splits + ~child : child);
  const figures = (name: string): number[] | undefined => {
    const joined = list(`internal_${name}`).concat(list(`leaf_${name}`));
    return joined.length === splits + leafValues.length ? joined : undefined;
  };
  const [features, thresholds, types] = ["split_feature", "threshold", "decision_type"].map(list);
  const [lefts, rights, bounds, words] = ["left_child", "right_child", "cat_boundaries", "cat_threshold"].map(list);
  const values = list("internal_value").concat(leafValues);
  return {
    nodeCount: splits + leafValues.length,
    rows: figures("count"),
    weight: figures("weight"),
    gain: list("split_gain"),
    hasSplitValues: true,
    valueAt: (node) => values[node],
    splitAt(node) {
      if (node >= splits) return undefined;
      const [feature, cut, type] = [features[node], thresholds[node], types[node]];
      const [yes, no] = [nodeOf(lefts[node]), nodeOf(rights[node])];
      if (type & CATEGORICAL)
        return { feature, categories: bitsOf(words, bounds[cut], bounds[cut + 1]), yes, no, missingIsYes: false };
      const missingType = (type >> 2) & 3;
      missingTypes[feature]?.add(missingType);
      // Where nothing counts as missing, NaN is taken for zero.
      const missingIsYes = missingType === 0 ? cut >= 0 : Boolean(type & DEFAULT_LEFT);
      const nearZero = cut < 0 ? nextFloat64(-ZERO, -1) : ZERO;
      return { feature, threshold: Math.abs(cut) <= ZERO ? nearZero : cut, yes, no, missingIsYes };
    },
  };
}

/**
 * The file lists the categories of each pandas category column, but does not say which columns those were. They are in
 * order, and a column's codes must fit its list. False if that leaves more than one way to pair them.
 */
function nameCategories(features: Feature[], infos: string[], footer: string): boolean {
  const json = /^pandas_categorical:(.*)$/m.exec(footer)?.[1] ?? "null";
  const lists = parseWith(v.nullable(v.array(v.array(v.unknown()))), parseJson(json)) ?? [];
  const declared = new Set(/^\[categorical_feature: (.*)\]/m.exec(footer)?.[1].split(",").filter(Boolean).map(Number));
  // A number column has its range, as "[0:9]". A category column has its codes, and an unused one "none".
  const highest = features.map((_, at) => {
    const codes = (infos[at] ?? "none")
      .replace(/[[\]]|none/g, "")
      .split(":")
      .map(Number);
    const areCodes = codes.every((code) => Number.isInteger(code) && code >= (infos[at]?.[0] === "[" ? 0 : -1));
    return areCodes ? codes.reduce((most, code) => Math.max(most, code)) : Infinity;
  });
  const all = [...features.keys()];
  const categorical = all.filter((at) => declared.has(at) || /^-?\d/.test(infos[at]));
  const pair = (columns: number[], sizes: number[]): number[] => {
    const paired: number[] = [];
    for (const at of columns) if (highest[at] < sizes[paired.length]) paired.push(at);
    return paired;
  };
  const sizes = lists.map(({ length }) => length);
  const only = (columns: number[]): number[] | undefined => {
    const [earliest, latest] = [pair(columns, sizes), pair(columns.toReversed(), sizes.toReversed()).reverse()];
    return earliest.length === sizes.length && earliest.every((column, at) => column === latest[at])
      ? earliest
      : undefined;
  };
  // An ordered category column is split like a number, so any column may be one.
  const hasOrdered = pair(categorical, sizes).length < sizes.length;
  const columns = hasOrdered ? (only(all) ?? pairExactly(highest, new Set(categorical), sizes)) : only(categorical);
  columns?.forEach((column, at) => (features[column].levels = lists[at].map((level) => cellOf(level, "categories"))));
  return columns !== undefined;
}

/** The only pairing, if there is one, in which every category column has a list, and any other reaches its list's end. */
function pairExactly(highest: number[], categorical: Set<number>, sizes: number[]): number[] | undefined {
  type Pairing = { column: number; before?: Pairing };
  if (highest.length * sizes.length > LIMITS.values) return undefined;
  // By how many lists they have used. Null stands for several pairings.
  let pairings = new Map<number, Pairing | null>([[0, { column: -1 }]]);
  highest.forEach((code, column) => {
    const isCategory = categorical.has(column);
    const next = new Map(isCategory ? [] : pairings);
    for (const [used, before] of pairings) {
      if (isCategory ? code < sizes[used] : code === sizes[used] - 1)
        next.set(used + 1, before && !next.has(used + 1) ? { column, before } : null);
    }
    pairings = next;
  });
  const columns: number[] = [];
  for (let last = pairings.get(sizes.length); last?.before; last = last.before) columns.push(last.column);
  return columns.length > 0 ? columns.reverse() : undefined;
}
