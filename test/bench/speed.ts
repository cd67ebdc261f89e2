import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { buildSync } from "esbuild";
import { askPeer } from "../peers/peers";
import { against, publicTable, runCli, times, wordBytes, wordSeconds } from "./measure";
import { SHAPES, withTable } from "./shapes";

const ALL_PEERS = ["scikit-learn", "XGBoost exact", "LightGBM"];
/** The usual size of a shape is this share of the reference table's rows. */
const SHAPE_SCALE = 0.1;
const UNPRUNED = { prune: "none" };
export const SHALLOW = { ...UNPRUNED, maxDepth: 8 };
export const DEPTH_8 = ["--target", "y", "--prune", "none", "--max-depth", "8"];
export const REAL_TABLES = {
  adult: { target: "column 15", read: { names: times(15, (_, index) => `column ${index + 1}`) } },
  diamonds: { target: "price" },
};

/** A fresh process's seconds for each of `repeats` fits. Its script lies beside the pool's, as the command line's does. */
export function fitAgain(path, recipe, { folder, repeats }) {
  const outfile = join(folder, "fit-again.js");
  buildSync({ entryPoints: ["test/bench/fit-again.ts"], outfile, bundle: true, minify: true, platform: "node" });
  copyFileSync("dist/pool-worker.js", join(folder, "pool-worker.js"));
  return JSON.parse(
    execFileSync(process.execPath, [outfile, JSON.stringify({ path, recipe, repeats })], { encoding: "utf8" }),
  );
}

/**
 * Every tool's median of `repeats` fits in one process. One that takes over five seconds, which is long enough to be
 * steady, fits once. Our first fit includes JavaScript's warm-up, so it is also given alone, from three processes.
 */
function fitRows({ path, target = "y", read = {} }, settings, works) {
  const { repeats } = settings;
  return works.map(({ label, peers, recipe }) => {
    const fits = peers.map((peer) => [peer, recipe.maxDepth ?? null, recipe.criterion ?? "gini"]);
    const theirs = askPeer("test/bench/fit_peers.py", { path, target, read, repeats, fits });
    const ours = fitAgain(path, { target, ...recipe }, settings);
    const more = times(
      ours[0] > 5 ? 0 : 2,
      () => fitAgain(path, { target, ...recipe }, { ...settings, repeats: 1 })[0],
    );
    const [usual, first] = [median(ours), median([ours[0], ...more])];
    const ratios = (seconds) =>
      `${wordSeconds(seconds)} (${(seconds / usual).toFixed(1)}×, ${(seconds / first).toFixed(1)}×)`;
    return {
      work: label,
      SplitLens: wordSeconds(usual),
      "first fit": wordSeconds(first),
      ...Object.fromEntries(peers.map((peer, index) => [peer, ratios(theirs[index])])),
    };
  });
}

export function reference(settings) {
  return withTable(SHAPES.reference, settings, (path) =>
    fitRows({ path }, settings, [
      { label: "depth 8, gini", recipe: SHALLOW, peers: ALL_PEERS },
      { label: "depth 8, entropy", recipe: { ...SHALLOW, criterion: "entropy" }, peers: ALL_PEERS },
      { label: "unlimited depth", recipe: UNPRUNED, peers: ["scikit-learn"] },
      { label: "default, with validation", recipe: {}, peers: ["scikit-learn"] },
    ]),
  );
}

function shapeRows(name, table, settings, more = {}) {
  return fitRows(table, settings, [
    {
      label: `${name}, depth 8`,
      recipe: { ...SHALLOW, ...more },
      peers: ALL_PEERS.slice(0, name === "26 classes" ? 1 : 2),
    },
    { label: `${name}, unlimited`, recipe: { ...UNPRUNED, ...more }, peers: ["scikit-learn"] },
  ]);
}

export async function shapes(settings) {
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    if (name === "reference") continue;
    const scale = settings.scale * (name === "wide" ? 1 : SHAPE_SCALE);
    const more = shape.weighted ? { weight: "w" } : {};
    rows.push(...(await withTable(shape, { ...settings, scale }, (path) => shapeRows(name, { path }, settings, more))));
  }
  return rows;
}

/** At a larger scale their rows are repeated. */
export function realTables(settings) {
  return Object.entries(REAL_TABLES).flatMap(([name, table]) => {
    const text = `${readFileSync(publicTable(name), "utf8").trimEnd()}\n`;
    const rows = "read" in table ? text : text.slice(text.indexOf("\n") + 1);
    const path = join(settings.folder, `${name}.csv`);
    writeFileSync(path, text + rows.repeat(Math.max(0, settings.scale - 1)));
    return shapeRows(name, { ...table, path }, settings);
  });
}

/** One cold run of a reader and a learner, such as "polars + LightGBM": its seconds and peak bytes. */
export function runPeer(path, peer) {
  const started = performance.now();
  const bytes = askPeer("test/bench/whole_process.py", { path, peer });
  return { whole: (performance.now() - started) / 1000, bytes };
}

export const asParquet = (path) => askPeer("test/bench/to_parquet.py", { path });

export function wholeProcess(settings) {
  return withTable(SHAPES.reference, settings, (path) => {
    const ours = times(settings.repeats, () => runCli("fit", path, ...DEPTH_8));
    const theirs = {
      "pandas + scikit-learn": [runPeer(path, "pandas + scikit-learn")],
      "pandas + LightGBM": times(settings.repeats, () => runPeer(path, "pandas + LightGBM")),
      "polars + LightGBM": times(settings.repeats, () => runPeer(path, "polars + LightGBM")),
    };
    const row = (work, figure, word) => ({
      work,
      SplitLens: word(median(ours, figure)),
      ...Object.fromEntries(
        Object.entries(theirs).map(([peer, runs]) => [peer, against(median(ours, figure), median(runs, figure), word)]),
      ),
    });
    return [
      row("CSV to depth-8 tree", ({ whole }) => whole, wordSeconds),
      row("peak memory", ({ bytes }) => bytes, wordBytes),
    ];
  });
}
