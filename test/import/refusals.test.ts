import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { importModel } from "../../src/import/import-model";
import { LIMITS } from "../../src/import/refusals";
import { imported, modelAt, MODELS } from "./cases";

const bytesOf = (name) => readFileSync(join(MODELS, name));
const latin1 = (text) => Buffer.from(text, "latin1");
const edited = (name, from, to) => {
  const text = bytesOf(name).toString("latin1");
  expect(text).toMatch(from);
  return latin1(text.replace(from, to));
};

function lowering(limit, value) {
  const before = LIMITS[limit];
  LIMITS[limit] = value;
  onTestFinished(() => void (LIMITS[limit] = before));
}

test.each([
  ["linear.pkl", "holds sklearn's LinearRegression, which SplitLens cannot show"],
  ["adaboost.pkl", "AdaBoostRegressor"],
  ["unfitted.pkl", "a DecisionTreeClassifier that was never fitted"],
  ["two-targets.pkl", "several targets"],
  ["two-targets.json", "several targets"],
  ["own-start.joblib", "boosting that starts from a Ridge"],
  ["xz.joblib", "packed with xz"],
  ["gblinear.json", "gblinear"],
  ["dump.json", "save_model"],
  ["linear-leaves.txt", "linear leaves"],
  ["spark-linear", "Spark's LinearRegressionModel"],
  [".", "is not a SplitLens tree file, or a model"],
  ["../sklearn-tree.pkl.csv", "is not a SplitLens tree file, or a model"],
  ["../sklearn-tree.pkl.expected", "is not a SplitLens tree file, or a model"],
])("%s is refused by name", (name, message) => expect(modelAt(`other/${name}`)).rejects.toThrow(message));

test("steps before a tree are named, and a dictionary is searched for its model", async () => {
  expect((await modelAt("other/scaled.pkl")).steps).toEqual(["StandardScaler"]);
  expect((await modelAt("other/spark-scaled")).steps).toEqual(["VectorAssembler", "StandardScalerModel"]);
  expect(await modelAt("spark-search")).toMatchObject({ steps: [], hasNames: true });
  expect(await modelAt("other/bundle.pkl")).toMatchObject({ steps: [], title: "scikit-learn decision tree" });
});

test("what a newer library may add is refused, and not guessed at", async () => {
  await expect(imported(edited("sklearn-tree.pkl", "missing_go_to_left", "left_cat_bitset_ix"))).rejects.toThrow(
    'whose nodes have "left_cat_bitset_ix"',
  );
  await expect(imported(edited("xgboost-two.json", "binary:logistic", "binary:probit"))).rejects.toThrow(
    "binary:probit",
  );
  await expect(imported(edited("lightgbm-three.txt", "=multiclass ", "=ordinal "))).rejects.toThrow(
    "objective ordinal",
  );
});

test("categories that could be of either of two columns are left as codes", async () => {
  const text = edited("lightgbm-two.txt", /pandas_categorical:.*/, 'pandas_categorical:[["a","b","c","d","e"]]');
  expect((await imported(text)).steps).toEqual(["pandas' category codes"]);
});

test("an ordered category column is told from a column of flags", async () => {
  const text = [
    "tree\nnum_tree_per_iteration=1\nmax_feature_idx=3\nobjective=regression",
    "feature_names=flag city other grade\nfeature_infos=[0:1] -1:0:1:2:3 [0:1] [0:2]",
    "Tree=0\nleaf_value=1\nend of trees",
    'pandas_categorical:[["Bern","Graz","Oslo","Rome"],["low","mid","high"]]',
  ].join("\n");
  const { steps, features } = await imported(Buffer.from(text));
  expect(steps).toEqual([]);
  expect(features.map(({ levels }) => levels)).toEqual([
    undefined,
    ["Bern", "Graz", "Oslo", "Rome"],
    undefined,
    ["low", "mid", "high"],
  ]);
});

test("text with Windows line ends or a byte order mark reads the same", async () => {
  const plain = bytesOf("lightgbm-two.txt");
  expect(await imported(Buffer.from(`\ufeff${plain}`.replaceAll("\n", "\r\n")))).toEqual(await imported(plain));
  const json = bytesOf("xgboost-two.json");
  const spaced = `\ufeff${JSON.stringify(JSON.parse(json), null, 2)}`;
  expect(await imported(Buffer.from(spaced))).toEqual(await imported(json));
});

test("a pickle that would run a command runs nothing", async () => {
  const folder = mkdtempSync(join(tmpdir(), "splitlens-pickle-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const mark = join(folder, "ran");
  await expect(imported(latin1(`\x80\x02cos\nsystem\n(Vtouch ${mark}\ntR.`))).rejects.toThrow("holds os's system");
  expect(existsSync(mark)).toBe(false);
});

test("a file past the size limit is not read", async () => {
  const read = () => expect.unreachable();
  await expect(importModel({ size: 2e9, read }, "m")).rejects.toThrow(
    "m is too large: the limit is 1,000,000,000 bytes.",
  );
});

test("unpacking stops at the limit", async () => {
  lowering("bytes", 100_000);
  await expect(imported(deflateSync(Buffer.alloc(5_000_000)))).rejects.toThrow("100,000 bytes when unpacked");
});

test("nesting, values and nodes are bounded", async () => {
  await expect(imported(latin1(`{i\x01a${"[".repeat(100_000)}`))).rejects.toThrow("32 levels of nesting");
  // A pipeline whose last step is itself.
  const circle = "\x80\x02csklearn.pipeline\nPipeline\n)\x81q\x00}Vsteps\n]Vx\nh\x00\x86asb.";
  await expect(imported(latin1(circle))).rejects.toThrow("32 levels of nesting");
  lowering("values", 10_000);
  // A list of a trillion nulls takes a few bytes.
  await expect(imported(latin1("{i\x01a[$Z#L\x00\x00\x01\x00\x00\x00\x00\x00}"))).rejects.toThrow("10,000 values");
  await expect(imported(latin1(`\x80\x02${"]".repeat(20_000)}.`))).rejects.toThrow("10,000 values");
  lowering("nodes", 20);
  await expect(modelAt("sklearn-forest.joblib")).rejects.toThrow("20 nodes");
});

test("a length that the file does not have costs nothing", async () => {
  await expect(imported(latin1("\x80\x04\x8e\xff\xff\xff\xff\xff\x00\x00\x00."))).rejects.toThrow("ends too soon");
  await expect(imported(latin1("{i\x01a[$d#L\x00\x00\x01\x00\x00\x00\x00\x00}"))).rejects.toThrow("ends too soon");
});

test("nodes that form a circle, or ask about no column, are damage", async () => {
  await expect(imported(edited("xgboost-two.json", '"left_children":[1', '"left_children":[0'))).rejects.toThrow(
    "do not form a tree",
  );
  await expect(imported(edited("lightgbm-two.txt", /split_feature=\d/, "split_feature=77"))).rejects.toThrow(
    "column that the model lacks",
  );
  await expect(imported(bytesOf("xgboost-two.json").subarray(0, 900))).rejects.toThrow("not complete, valid JSON");
  await expect(imported(bytesOf("sklearn-forest.joblib").subarray(0, 900))).rejects.toThrow("cannot be unpacked");
});
