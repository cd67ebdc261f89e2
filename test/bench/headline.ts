import { availableParallelism } from "node:os";
import { join } from "node:path";
import { median } from "d3-array";
import { askPeer } from "../peers/peers";
import { publicTable, runCli, times, wordSeconds } from "./measure";
import { SHAPES, withTable } from "./shapes";
import { asParquet, DEPTH_8, fitAgain, REAL_TABLES, runPeer, SHALLOW } from "./speed";

/** The peer's median time over ours. Their runs take turns, so that a slow minute slows both. */
function ratioRow(work, peer, target, repeats, ours, theirs) {
  const pairs = times(repeats, () => [ours(), theirs()]);
  const [own, other] = [0, 1].map((side) => median(pairs, (pair) => pair[side]));
  const ratio = `${(other / own).toFixed(2)}×`;
  return { work, SplitLens: wordSeconds(own), peer, "its time": wordSeconds(other), ratio, target };
}

/** Our first fit in a new process, against the median of a peer's fits in one process. */
function firstFitRow(name, { path, target = "y", read = {} }, peer, aim, settings, peerRepeats = 3) {
  const request = { path, target, read, repeats: peerRepeats, fits: [[peer, 8, "gini"]] };
  return ratioRow(
    `${name}, depth 8, first fit`,
    peer,
    aim,
    peerRepeats === 1 ? 1 : settings.repeats,
    () => fitAgain(path, { target, ...SHALLOW }, { ...settings, repeats: 1 })[0],
    () => askPeer("test/bench/fit_peers.py", request)[0],
  );
}

function referenceRows(path, settings) {
  const { folder, repeats } = settings;
  const toTree = (format, file, aim) =>
    ratioRow(
      `${format} to that tree, whole process`,
      "polars + LightGBM",
      aim,
      repeats,
      () => runCli("fit", file, ...DEPTH_8).whole,
      () => runPeer(file, "polars + LightGBM").whole,
    );
  const model = join(folder, "headline.tree.json");
  runCli("fit", path, ...DEPTH_8, "--save", model);
  const predict = (threads) => () => runCli("predict", model, path, "--threads", String(threads)).whole;
  return [
    firstFitRow("reference", { path }, "LightGBM", "2×", settings),
    firstFitRow("reference", { path }, "XGBoost exact", "4×", settings, 1),
    firstFitRow("reference", { path }, "scikit-learn", "25×", settings, 1),
    toTree("CSV", path, "2×"),
    toTree("Parquet", asParquet(path), "1×"),
    ratioRow("predict, all cores", "itself, one thread", "", repeats, predict(availableParallelism()), predict(1)),
  ];
}

/** The ratios that have targets. Without the public tables, their rows are left out. */
export async function headline(settings) {
  const real = process.env.SPLITLENS_SHARED_DATA ? Object.entries(REAL_TABLES) : [];
  return [
    ...(await withTable(SHAPES.reference, settings, (path) => referenceRows(path, settings))),
    ...real.map(([name, table]) =>
      firstFitRow(name, { ...table, path: publicTable(name) }, "scikit-learn", "1×", settings, 5),
    ),
  ];
}
