import { median } from "d3-array";
import { askPeer } from "../peers/peers";
import { against, publicTable, runCli, times, wordBytes, wordSeconds } from "./measure";
import { SHAPES, withTable } from "./shapes";

const ALL_PEERS = ["scikit-learn", "XGBoost exact", "LightGBM"];
/** The usual size of a shape is this share of the reference table's rows. */
const SHAPE_SCALE = 0.1;
const REAL_TABLES = {
  adult: { target: "column 15", read: { names: times(15, (_, index) => `column ${index + 1}`) } },
  diamonds: { target: "price" },
};

const unpruned = (depth?) => ["--prune", "none", ...(depth ? ["--max-depth", String(depth)] : [])];
const fit = (path, target, flags) => runCli("fit", path, "--target", target, "--timings", ...flags);

/** Medians of `repeats` runs. A peer that takes over five seconds, which is long enough to be steady, runs once. */
function fitRows({ path, target = "y", read = {} }, { repeats }, works) {
  const fitsOf = ({ peers, depth, criterion = "gini" }) =>
    peers.map((peer) => JSON.stringify([peer, depth, criterion]));
  const fits = [...new Set<string>(works.flatMap(fitsOf))];
  const seconds = askPeer("test/bench/fit_peers.py", {
    path,
    target,
    read,
    repeats,
    fits: fits.map((key) => JSON.parse(key)),
  });
  return works.map((work) => {
    const ours = median(times(repeats, () => fit(path, target, work.flags).fit));
    const theirs = fitsOf(work).map((key, index) => [work.peers[index], against(ours, seconds[fits.indexOf(key)])]);
    return { work: work.label, SplitLens: wordSeconds(ours), ...Object.fromEntries(theirs) };
  });
}

export function reference(settings) {
  const entropy = [...unpruned(8), "--criterion", "entropy"];
  return withTable(SHAPES.reference, settings, (path) =>
    fitRows({ path }, settings, [
      { label: "depth 8, gini", depth: 8, flags: unpruned(8), peers: ALL_PEERS },
      { label: "depth 8, entropy", depth: 8, criterion: "entropy", flags: entropy, peers: ALL_PEERS },
      { label: "unlimited depth", flags: unpruned(), peers: ["scikit-learn"] },
      { label: "default, with validation", flags: [], peers: ["scikit-learn"] },
    ]),
  );
}

function shapeRow(name, table, settings, flags = []) {
  const peers = ALL_PEERS.slice(0, name === "26 classes" ? 1 : 2);
  const [shallow, deep] = fitRows(table, settings, [
    { depth: 8, flags: [...unpruned(8), ...flags], peers },
    { flags: [...unpruned(), ...flags], peers: ["scikit-learn"] },
  ]);
  return {
    shape: name,
    "depth 8": shallow.SplitLens,
    "scikit-learn": shallow["scikit-learn"],
    "XGBoost exact": shallow["XGBoost exact"],
    unlimited: deep.SplitLens,
    "scikit-learn, unlimited": deep["scikit-learn"],
  };
}

export async function shapes(settings) {
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    if (name === "reference") continue;
    const scale = settings.scale * (name === "wide" ? 1 : SHAPE_SCALE);
    const flags = shape.weighted ? ["--weight", "w"] : [];
    rows.push(await withTable(shape, { ...settings, scale }, (path) => shapeRow(name, { path }, settings, flags)));
  }
  return rows;
}

export function realTables(settings) {
  return Object.entries(REAL_TABLES).map(([name, table]) =>
    shapeRow(name, { ...table, path: publicTable(name) }, settings),
  );
}

export function wholeProcess(settings) {
  return withTable(SHAPES.reference, settings, (path) => {
    const runPeer = (peer) => {
      const started = performance.now();
      const bytes = askPeer("test/bench/whole_process.py", { path, peer });
      return { whole: (performance.now() - started) / 1000, bytes };
    };
    const ours = times(settings.repeats, () => fit(path, "y", unpruned(8)));
    const theirs = {
      "pandas + scikit-learn": [runPeer("scikit-learn")],
      "pandas + LightGBM": times(settings.repeats, () => runPeer("LightGBM")),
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
