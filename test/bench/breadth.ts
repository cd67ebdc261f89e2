import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { max, median } from "d3-array";
import { EngineClient } from "../../src/engine/rpc/client";
import { nodeProcesses } from "../../src/engine/rpc/node-process";
import { medianOf, millisecondsOf, publicTable, runCli, wordMs, wordSeconds } from "./measure";
import { DIALECTS, SHAPES, withTable } from "./shapes";

const EXPORTS = ["text", "mermaid", "svg", "html", "sql", "python", "typescript"];

/** Rows of `work`, from figures by work for each table. */
function sideBySide(tables, word) {
  const works = new Set(Object.values(tables).flatMap(Object.keys));
  return [...works].map((work) => ({
    work,
    ...Object.fromEntries(Object.entries(tables).map(([name, of]) => [name, of[work] && word(of[work])])),
  }));
}

async function timeCommands(path, target, column, { folder, repeats }) {
  const [model, large] = ["default", "large"].map((name) => join(folder, `${name}.tree.json`));
  const table = [path, "--target", target];
  const commands = {
    "read, plain": ["columns", path],
    splits: ["splits", ...table, "--column", column],
    "fit and save": ["fit", ...table, "--save", model],
    "compare two criteria": ["compare", ...table, "--criteria", "gini,entropy"],
    predict: ["predict", model, path],
    "fit and save, unpruned": ["fit", ...table, "--prune", "none", "--save", large],
    ...Object.fromEntries(
      EXPORTS.map((format) => [`open that and export ${format}`, ["export", large, "--format", format]]),
    ),
  };
  const seconds = {};
  for (const [work, args] of Object.entries(commands))
    seconds[work] = await medianOf(repeats, () => runCli(...args).whole);
  return seconds;
}

/** Whole processes of the command line. */
export async function commands(settings) {
  const telco = await timeCommands(publicTable("telco-churn"), "Churn", "tenure", settings);
  const reference = await withTable(DIALECTS.plain, settings, (path) => timeCommands(path, "y", "x3", settings));
  for (const [name, dialect] of Object.entries(DIALECTS).slice(1)) {
    const read = (path) => medianOf(settings.repeats, () => runCli("columns", path).whole);
    reference[`read, ${name}`] = await withTable(dialect, settings, read);
  }
  return sideBySide({ telco, reference }, wordSeconds);
}

/** What the panel asks of a fresh worker, in the order that a user might. */
async function timeQueries(path, target, column) {
  const engine = new EngineClient(nodeProcesses("./dist/worker.js"));
  const recipe = { target };
  const ask = (name, request = {}) => engine.ask({ recipe }, name, request);
  const root = { positions: [] };
  let names, sizes;
  const steps = {
    read: async () => (names = (await engine.call("loadFrom", [{ path }, {}])).columns.map(({ name }) => name)),
    "provisional tree": () => engine.call("fitProvisionalPacked", [recipe]),
    "validated tree": () => engine.call("fitPacked", [recipe]),
    "inspector, at the root": () =>
      Promise.all([
        ask("nodeDetail", root),
        ask("rivals", { ...root, limit: 5 }),
        ask("columnProfile", { ...root, column }),
      ]),
    "a page of rows": () => ask("nodeRows", { ...root, from: 0, count: 20 }),
    score: async () => ([{ sizes }] = await Promise.all([ask("sizePath"), ask("scoreReport")])),
    resize: () => engine.call("fitPacked", [{ ...recipe, ccpAlpha: sizes[2].alpha }]),
    "permutation importance": () => ask("shuffleImportance"),
    segments: () => ask("segments", { order: "value", descending: true, page: 0 }),
    "stability, at the root": () => ask("stability", root),
    "column profiles": () => ask("profile", { columns: names }),
    "refit to max depth 6": () => engine.call("fitPacked", [{ ...recipe, maxDepth: 6 }]),
    "compare with entropy": () => ask("compare", { panes: [{}, { criterion: "entropy" }] }),
  };
  const milliseconds = {};
  for (const [work, step] of Object.entries(steps)) milliseconds[work] = await millisecondsOf(step);

  const cancellations = [];
  for (const [seed, share] of [0.05, 0.2, 0.4, 0.6].entries()) {
    const controller = new AbortController();
    const fit = engine.call("fitPacked", [{ target, seed: seed + 1 }], { signal: controller.signal }).catch(() => {});
    await setTimeout(share * milliseconds["validated tree"]);
    cancellations.push(await millisecondsOf(() => (controller.abort(), fit)));
  }
  await engine.dispose();
  return { ...milliseconds, "cancel a fit, slowest of four": max(cancellations) };
}

/** The editor's worker, without the drawing. */
export async function queries(settings) {
  const medians = async (...table) => {
    const runs = [];
    while (runs.length < settings.repeats) runs.push(await timeQueries(...table));
    return Object.fromEntries(Object.keys(runs[0]).map((work) => [work, median(runs, (run) => run[work])]));
  };
  const telco = await medians(publicTable("telco-churn"), "Churn", "tenure");
  const reference = await withTable(SHAPES.reference, settings, (path) => medians(path, "y", "x3"));
  return sideBySide({ telco, reference }, wordMs);
}
