import { readFileSync } from "node:fs";
import { sum } from "d3-array";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { OpenModel } from "../../../src/engine/open-tree/open-model";
import { MemoryFile, newHost } from "./harness";

const fixture = (name) => readFileSync(`test/fixtures/models/${name}`);
const expectedOf = (name) => JSON.parse(fixture(`${name}.expected`).toString());
const rowsOf = (name) => Papa.parse(fixture(`${name}.csv`).toString(), { header: true, skipEmptyLines: true }).data;

/** A fixture's rows. Their outcomes are the library's own predictions, unless `outcomeOf` changes them. */
function tableFor(name, outcomeOf = (prediction, _row) => prediction) {
  const { predictions } = expectedOf(name);
  const file = new MemoryFile(
    Papa.unparse(rowsOf(name).map((row, at) => ({ ...row, y: outcomeOf(predictions[at], row) }))),
  );
  return { file, options: { target: "y", features: Object.keys(rowsOf(name)[0]) } };
}

async function open(name) {
  const [host, file] = [newHost(), new MemoryFile(fixture(name), name)];
  const model = new OpenModel(host, file);
  onTestFinished(() => model.dispose());
  await model.refresh();
  const ask = (query, request = {}) => model.query(model.state.revision, query, request);
  return { model, host, file, ask, node: (id) => model.state.shown.model.node(id) };
}

const ENSEMBLES = [
  "xgboost-two.json",
  "xgboost-three.ubj",
  "xgboost-codes.json",
  "xgboost-marker.joblib",
  "lightgbm-wrapper.joblib",
  "lightgbm-zeros.txt",
  "lightgbm-ordered.txt",
  "sklearn-forest.joblib",
  "sklearn-hist-three.joblib",
  "sklearn-tree.pkl",
];

test.each(ENSEMBLES)(
  "%s scores perfectly on its library's answers, and every tree's nodes share out the rows",
  async (name) => {
    const { model, ask, node } = await open(name);
    await model.attach(tableFor(name));
    const report = await ask("modelScore");
    expect(report.rows).toBe(rowsOf(name).length);
    expect((report.accuracy ?? report.r2).tree).toBeCloseTo(1, 9);

    await model.showPart({ tree: model.view.treeCount - 1 });
    const nodes = Array.from({ length: model.state.shown.model.summary.nodeCount }, (_, id) => node(id));
    expect(sum(nodes, ({ split, observed }) => (split ? 0 : observed.rows))).toBe(report.rows);
    expect((await ask("nodeRows", { positions: [1], from: 0, count: 3 })).total).toBe(node(2).observed.rows);
  },
);

test.each(ENSEMBLES)("in %s, a picked row gets the library's answer, and the drawn leaves' values", async (name) => {
  const { model, ask } = await open(name);
  await model.attach(tableFor(name));
  const { predictions } = expectedOf(name);
  for (let at = 0; at < predictions.length; at += 3) {
    const { values } = await ask("rowOnLine", { line: at + 2 });
    const { prediction, parts } = await ask("contributions", { values });
    expect(prediction).toEqual(
      typeof prediction === "string" ? String(predictions[at]) : expect.closeTo(predictions[at], 4),
    );
    const own = parts.find(({ tree }) => tree === 0);
    if (model.view.kind === "boosted" && own) expect((await ask("trace", { values })).leaf.prediction).toBe(own.adds);
  }
});

test("the trees' gains, the columns' and each column's cuts add up to the gains in the file", async () => {
  const { ask } = await open("xgboost-number.json");
  const { trees } = JSON.parse(fixture("xgboost-number.json").toString()).learner.gradient_booster.model;
  const totals = trees.map((tree) =>
    sum(tree.loss_changes, (gain: number, node) => (tree.left_children[node] < 0 ? 0 : gain)),
  );
  expect((await ask("modelTrees")).map(({ gain }) => gain)).toEqual(totals.map((total) => expect.closeTo(total)));
  const columns = await ask("modelColumns");
  expect(sum(columns, ({ gain }) => gain)).toBeCloseTo(sum(totals));
  const { cuts } = await ask("modelCuts", { column: columns[0].name });
  expect(sum(cuts, ({ gain }) => gain)).toBeCloseTo(columns[0].gain);
});

test("a rival that separates the outcomes gains all of the impurity", async () => {
  const { model, ask } = await open("sklearn-number.pkl");
  const isOld = (row) => Number(Number(row.age) > 45);
  await model.attach(tableFor("sklearn-number.pkl", (_, row) => isOld(row)));
  const share = sum(rowsOf("sklearn-number.pkl"), isOld) / rowsOf("sklearn-number.pkl").length;
  const { rivals, ownGain } = await ask("modelRivals", { positions: [] });
  expect(rivals[0]).toMatchObject({ condition: { column: "age" }, gain: expect.closeTo(share * (1 - share), 9) });
  expect(ownGain).toBeLessThan(rivals[0].gain);
});

test("numbered classes take the table's names in sorted order, and say so", async () => {
  const { model, ask } = await open("xgboost-two.json");
  await model.attach(tableFor("xgboost-two.json", (label) => ["kept", "lost"][label]));
  expect((await ask("modelScore")).accuracy.tree).toBe(1);
  expect(model.state.shown.model.summary.notes).toContainEqual(expect.objectContaining({ kind: "classes" }));
});

test("a summary has at most its leaves, and says how faithful it is", async () => {
  const { model } = await open("lightgbm-number.txt");
  await model.attach({ ...tableFor("lightgbm-number.txt"), options: {} });
  await model.showPart({ summaryLeaves: 3 });
  const { leaves, notes } = model.state.shown.model.summary;
  expect([2, 3]).toContain(leaves);
  expect(notes[0].message).toMatch(/explains [\d.]+% of the variance in the model's predictions/);
  await model.detach();
  expect(model.view).toMatchObject({ part: { tree: 0 }, table: undefined });
});

test("a table that does not suit is refused, and the last one stays", async () => {
  const { model, ask } = await open("xgboost-two.json");
  await model.attach(tableFor("xgboost-two.json"));
  await expect(model.attach({ file: new MemoryFile("a,b\n1,2\n", "other.csv"), options: {} })).rejects.toThrow(/age/);
  expect(model.view.table.name).toBe("data.csv");
  expect((await ask("modelScore")).accuracy.tree).toBe(1);
});

test("raw columns are not set on a model that follows other steps", async () => {
  const { model } = await open("other/scaled.pkl");
  const table = tableFor("sklearn-number.pkl");
  await expect(model.attach(table)).rejects.toThrow("StandardScaler");
  await model.attach({ ...table, options: { transformed: true } });
  expect(model.view.table).toBeDefined();
});

test("it follows its file, and keeps the last model while that is damaged", async () => {
  const { model, file } = await open("xgboost-three.ubj");
  await model.showPart({ tree: 5 });
  Object.assign(file, { content: fixture("xgboost-two.json").subarray(0, 500), edits: 1 });
  await model.refresh();
  expect([model.state.problem, model.view.treeCount]).toEqual([expect.stringContaining("is damaged"), 6]);
  Object.assign(file, { content: fixture("xgboost-two.json"), edits: 2 });
  await model.refresh();
  expect([model.state.problem, model.view.treeCount, model.view.part]).toEqual([undefined, 2, { tree: 1 }]);
});

test("of quick steps, only the last is worked out", async () => {
  const { model, host } = await open("xgboost-three.ubj");
  const before = host.calls.length;
  await Promise.all([1, 2, 3].map((tree) => model.showPart({ tree })));
  expect([model.view.part, host.calls.length - before]).toEqual([{ tree: 3 }, 1]);
});
