import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { askPeer } from "../peers/peers";
import { SHAPES, writeShape } from "./shapes";

const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error(1024*process.resourceUsage().maxRSS))`;

/** One cold run of the command line. */
function runOurs(path, flags) {
  const started = performance.now();
  const args = ["--import", REPORT_MEMORY, "dist/cli.js", "fit", path, "--target", "y", "--timings", ...flags];
  const { status, stderr } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(stderr);
  const [{ fitMs }, bytes] = stderr
    .trim()
    .split("\n")
    .slice(-2)
    .map((line) => JSON.parse(line));
  return { fit: fitMs / 1000, whole: (performance.now() - started) / 1000, bytes };
}

const times = (count, run) => Array.from({ length: count }, run);
const against = (ours, theirs, unit = "s") =>
  `${theirs.toFixed(unit === "s" ? 2 : 0)} ${unit} (${(theirs / ours).toFixed(1)}×)`;
const unpruned = (depth) => ["--prune", "none", ...(depth ? ["--max-depth", String(depth)] : [])];

function withTable(name, { folder, seed, scale }, work) {
  const path = join(folder, "table.csv");
  const shape = SHAPES[name];
  writeShape(path, { ...shape, rows: Math.round(shape.rows * scale) }, seed);
  try {
    return work(path, shape);
  } finally {
    rmSync(path);
  }
}

/** Medians of `repeats` runs. scikit-learn, which takes long enough to be steady, runs once. */
function fitRows(path, { repeats }, works) {
  const fits = works.flatMap(({ label, peers, depth, criterion = "gini" }) =>
    peers.flatMap((peer) => times(peer === "scikit-learn" ? 1 : repeats, () => ({ label, peer, depth, criterion }))),
  );
  const key = ({ peer, depth, criterion }) => JSON.stringify([peer, depth, criterion]);
  const needed = fits.filter((fit) => fits.find((other) => key(other) === key(fit)).label === fit.label);
  const seconds = askPeer("test/bench/fit_peers.py", { path, fits: needed });
  return works.map(({ label, flags, peers, depth, criterion = "gini" }) => {
    const ours = median(times(repeats, () => runOurs(path, flags).fit));
    const theirs = (peer) =>
      median(seconds.filter((_, index) => key(needed[index]) === key({ peer, depth, criterion })));
    return {
      work: label,
      SplitLens: `${ours.toFixed(2)} s`,
      ...Object.fromEntries(peers.map((peer) => [peer, against(ours, theirs(peer))])),
    };
  });
}

const ALL_PEERS = ["scikit-learn", "XGBoost exact", "LightGBM"];

export function reference(settings) {
  return withTable("reference", settings, (path) =>
    fitRows(path, settings, [
      { label: "depth 8, gini", depth: 8, flags: unpruned(8), peers: ALL_PEERS },
      {
        label: "depth 8, entropy",
        depth: 8,
        criterion: "entropy",
        flags: [...unpruned(8), "--criterion", "entropy"],
        peers: ALL_PEERS,
      },
      { label: "unlimited depth", flags: unpruned(), peers: ["scikit-learn"] },
      { label: "default, with validation", flags: [], peers: ["scikit-learn"] },
    ]),
  );
}

export function shapes(settings) {
  const names = Object.keys(SHAPES).filter((name) => name !== "reference");
  return names.flatMap((name) =>
    withTable(
      name,
      { ...settings, scale: name === "wide" ? settings.scale : settings.scale / 5 },
      (path, { weighted }) => {
        const weight = weighted ? ["--weight", "w"] : [];
        return fitRows(path, settings, [
          {
            label: `${name}, depth 8`,
            depth: 8,
            flags: [...unpruned(8), ...weight],
            peers: ALL_PEERS.slice(0, name === "26 classes" ? 1 : 2),
          },
          { label: `${name}, unlimited`, flags: [...unpruned(), ...weight], peers: ["scikit-learn"] },
        ]);
      },
    ),
  );
}

export function wholeProcess(settings) {
  return withTable("reference", settings, (path) => {
    const runPeer = (peer) => {
      const started = performance.now();
      const bytes = askPeer("test/bench/whole_process.py", { path, peer });
      return { whole: (performance.now() - started) / 1000, bytes };
    };
    const ours = times(settings.repeats, () => runOurs(path, unpruned(8)));
    const theirs = {
      "pandas + scikit-learn": [runPeer("scikit-learn")],
      "pandas + LightGBM": times(settings.repeats, () => runPeer("LightGBM")),
    };
    const row = (work, figure, unit) => ({
      work,
      SplitLens: `${median(ours, figure).toFixed(unit === "s" ? 2 : 0)} ${unit}`,
      ...Object.fromEntries(
        Object.entries(theirs).map(([peer, runs]) => [peer, against(median(ours, figure), median(runs, figure), unit)]),
      ),
    });
    return [
      row("CSV to depth-8 tree", ({ whole }) => whole, "s"),
      row("peak memory", ({ bytes }) => bytes / 1e6, "MB"),
    ];
  });
}
