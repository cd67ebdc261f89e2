import * as v from "valibot";
import type { Ensemble } from "../../model/ensemble";
import { InputError } from "../../protocol/errors";
import { featuresOf, impurityCriterion, MemberBuilder, numberedClasses, type RawTree } from "../build-member";
import { parseJson, parseWith } from "../json";
import { checkLimit, damaged, LIMITS, notAModel, quote, unsupported, wholeNumber } from "../refusals";

/** A folder's files by their paths within it, with forward slashes. */
export type Folder = Map<string, () => Promise<Uint8Array>>;

const paramsSchema = v.optional(
  v.object({
    impurity: v.optional(v.string()),
    thresholds: v.optional(v.array(v.number())),
    stageUids: v.optional(v.array(v.string())),
    featuresCol: v.optional(v.string()),
    inputCols: v.optional(v.array(v.string())),
    outputCol: v.optional(v.string()),
  }),
  {},
);

const metadataSchema = v.pipe(
  v.object({
    class: v.string(),
    paramMap: paramsSchema,
    defaultParamMap: paramsSchema,
    numFeatures: v.optional(v.number()),
    numClasses: v.optional(v.number(), 2),
    numTrees: v.optional(v.number(), 1),
  }),
  v.transform(({ class: path, paramMap, defaultParamMap, ...counts }) => ({
    name: path.split(".").at(-1)!,
    ...defaultParamMap,
    ...paramMap,
    ...counts,
  })),
);

const nodeSchema = v.object({
  id: v.number(),
  prediction: v.number(),
  impurity: v.number(),
  /** Each class's weight or, for a number, its weight, sum and sum of squares. */
  impurityStats: v.array(v.number()),
  rawCount: v.optional(v.pipe(v.bigint(), v.transform(Number))),
  gain: v.number(),
  leftChild: v.number(),
  rightChild: v.number(),
  split: v.object({
    featureIndex: v.number(),
    leftCategoriesOrThreshold: v.array(v.number()),
    numCategories: v.number(),
  }),
});
const rowSchema = v.union([v.object({ treeID: v.number(), nodeData: nodeSchema }), nodeSchema]);

type Metadata = v.InferOutput<typeof metadataSchema>;
type Node = v.InferOutput<typeof nodeSchema>;

const MODELS = /^(DecisionTree|RandomForest|GBT)(Classification|Regression)Model$/;
const KINDS = {
  DecisionTree: ["tree", "decision tree"],
  RandomForest: ["forest", "random forest"],
  GBT: ["boosted", "boosted trees"],
} as const;

export async function importSpark(folder: Folder): Promise<Ensemble> {
  const stages = await stagesAt(folder, "");
  const at = stages.findIndex(({ metadata }) => MODELS.test(metadata.name));
  if (at < 0)
    throw unsupported(
      `Spark's ${quote(stages.at(-1)?.metadata.name ?? "empty pipeline")}`,
      "It opens decision trees, random forests and boosted trees.",
    );
  const { path, metadata } = stages[at];
  if (metadata.thresholds) throw unsupported("a model whose classes have thresholds");
  const [, family, task] = MODELS.exec(metadata.name)!;
  const [kind, title] = KINDS[family as keyof typeof KINDS];
  const classes = task === "Classification" ? numberedClasses(metadata.numClasses) : undefined;

  // A step that only gathers columns into a vector changes no value, and has their names.
  const before = stages.slice(0, at).map((stage) => stage.metadata);
  const assembler = before.find(
    ({ name, outputCol, inputCols }) =>
      name === "VectorAssembler" && outputCol === metadata.featuresCol && inputCols?.length === metadata.numFeatures,
  );
  const features = featuresOf(metadata.numFeatures, assembler?.inputCols, "feature ");

  const count = wholeNumber(metadata.numTrees, "the number of trees", LIMITS.trees);
  const trees = Array.from({ length: count }, (): Node[] => []);
  for (const row of await readRows(folder, `${path}data/`)) {
    const parsed = parseWith(rowSchema, row);
    const [tree, node] = "treeID" in parsed ? [parsed.treeID, parsed.nodeData] : [0, parsed];
    if (!trees[tree]) throw damaged("it has more trees than it says");
    trees[tree].push(node);
  }
  const weights = kind === "boosted" ? await readWeights(folder, path) : undefined;
  const width = kind === "boosted" ? 0 : (classes?.length ?? 0);
  const builder = new MemberBuilder(features);
  trees.forEach((nodes, tree) => builder.add(rawTree(nodes, width, weights ? (weights.get(tree) ?? NaN) : 1)));
  const isMargin = kind === "boosted" && classes;
  return {
    title: `Spark ${title}`,
    kind,
    classes,
    features,
    hasNames: assembler !== undefined,
    steps: before.filter((step) => step !== assembler).map(({ name }) => quote(name)),
    members: builder.members,
    criterion: impurityCriterion(metadata.impurity?.toLowerCase() ?? (width ? "gini" : "variance")),
    weightName: "weight",
    cuts: "float64",
    base: new Array<number>(width || 1).fill(0),
    // A boosted classifier's sum is half the log odds.
    divisor: isMargin ? 0.5 : kind === "forest" ? count : 1,
    link: isMargin ? "logistic" : "identity",
    notes: [],
  };
}

function partsIn(folder: Folder, path: string): (() => Promise<Uint8Array>)[] {
  return [...folder].flatMap(([name, read]) => (name.startsWith(`${path}part-`) ? read : []));
}

/** The steps of the model at a path, in order, with pipelines and searches opened up. */
async function stagesAt(folder: Folder, path: string): Promise<{ path: string; metadata: Metadata }[]> {
  const [read] = partsIn(folder, `${path}metadata/`);
  if (!read) throw path ? damaged(`${quote(path)} is missing`) : notAModel();
  const bytes = await read();
  checkLimit(bytes.length, LIMITS.textBytes, "bytes of JSON");
  const metadata = parseWith(metadataSchema, parseJson(new TextDecoder().decode(bytes)));
  if (/^(CrossValidator|TrainValidationSplit)Model$/.test(metadata.name)) return stagesAt(folder, `${path}bestModel/`);
  if (metadata.name !== "PipelineModel") return [{ path, metadata }];
  const uids = metadata.stageUids ?? [];
  const stages = [];
  for (const [at, uid] of uids.entries())
    stages.push(
      ...(await stagesAt(folder, `${path}stages/${String(at).padStart(String(uids.length).length, "0")}_${uid}/`)),
    );
  return stages;
}

async function readRows(folder: Folder, path: string): Promise<Record<string, unknown>[]> {
  const [{ parquetMetadata, parquetReadObjects }, { compressors }] = await Promise.all([
    import("hyparquet"),
    import("hyparquet-compressors"),
  ]);
  const parts: Record<string, unknown>[][] = [];
  const sizes = { rows: 0, bytes: 0 };
  for (const read of partsIn(folder, path)) {
    const file = new Uint8Array(await read()).buffer;
    try {
      const metadata = parquetMetadata(file);
      for (const group of metadata.row_groups) {
        checkLimit((sizes.rows += Number(group.num_rows)), LIMITS.parquetRows, "nodes");
        checkLimit((sizes.bytes += Number(group.total_byte_size)), LIMITS.bytes, "bytes when unpacked");
      }
      parts.push(await parquetReadObjects({ file, metadata, compressors }));
    } catch (error) {
      throw error instanceof InputError ? error : damaged(`a file in ${quote(path)} is not sound Parquet`);
    }
  }
  return parts.flat();
}

/** Each row has a tree's number, its settings and its weight. The columns' names vary between versions. */
async function readWeights(folder: Folder, path: string): Promise<Map<number, number>> {
  const rows = await readRows(folder, `${path}treesMetadata/`);
  const cells = rows.map((row) => parseWith(v.tuple([v.number(), v.string(), v.number()]), Object.values(row)));
  return new Map(cells.map(([tree, , weight]) => [tree, weight]));
}

function rawTree(unordered: Node[], classCount: number, scale: number): RawTree {
  const nodes = unordered.toSorted((a, b) => a.id - b.id);
  if (nodes.some(({ id }, at) => id !== at)) throw damaged("some of its nodes are missing");
  const weight = nodes.map(({ impurityStats: stats }) =>
    classCount ? stats.reduce((sum, part) => sum + part, 0) : stats[0],
  );
  const rows = nodes.map(({ rawCount }, node) => rawCount ?? weight[node]);
  return {
    nodeCount: nodes.length,
    width: classCount || 1,
    rows,
    weight: weight.every((amount, node) => amount === rows[node]) ? undefined : weight,
    impurity: nodes.map(({ impurity }) => impurity),
    gain: nodes.map(({ gain }) => gain),
    hasSplitValues: true,
    valueAt: (node, at) =>
      classCount ? nodes[node].impurityStats[at] / (weight[node] || 1) : scale * nodes[node].prediction,
    splitAt(node) {
      const { leftChild: left, rightChild: right, split } = nodes[node];
      if (left === -1) return undefined;
      const { featureIndex: feature, leftCategoriesOrThreshold: listed, numCategories } = split;
      // Spark knows no missing values. NaN fails every test, and so goes right.
      if (numCategories === -1) return { feature, threshold: listed[0], yes: left, no: right, missingIsYes: false };
      const length = wholeNumber(numCategories, "the number of categories", LIMITS.categories);
      // It tests for the shorter of the two lists, so an unseen category goes with the longer.
      if (listed.length <= Math.floor(length / 2))
        return { feature, categories: listed, yes: left, no: right, missingIsYes: false };
      const onLeft = new Set(listed);
      const categories = Array.from({ length }, (_, code) => code).filter((code) => !onLeft.has(code));
      return { feature, categories, yes: right, no: left, missingIsYes: false };
    },
  };
}
