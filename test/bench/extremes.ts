import { closeSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { randomInt, randomLcg } from "d3-random";
import { LIMITS } from "../../src/table/limits";
import { askPeer } from "../peers/peers";
import { against, runCli, times, tryCli, wordBytes, wordSeconds } from "./measure";

const FIT = ["fit", "--target", "y"];
const UNPRUNED = [...FIT, "--prune", "none"];

/** Each has a header, a number of rows, a way to make one, and the commands to run on it, by name. */
function tablesOf(random, folder) {
  const below = (limit) => randomInt.source(random)(limit)();
  const number = () => random().toFixed(7);
  const manyClasses = (rows) => ({
    header: "a,b,y",
    rows,
    row: () => `${number()},${number()},k${below(1000)}`,
    works: { default: FIT },
  });
  const wide = (columns) => ({
    header: `${times(columns - 1, (_, column) => `x${column}`)},y`,
    rows: 200,
    row() {
      const cells = times(columns - 1, () => below(1000));
      return `${cells},${cells[0] + cells[1] + below(500) > 1250 ? "yes" : "no"}`;
    },
    works: { default: FIT, unpruned: UNPRUNED },
  });
  return {
    "1,000 classes and 1,000 categories": {
      header: "c,x,y",
      rows: 10_000,
      row: () => `c${below(1000)},${below(1000)},k${below(1000)}`,
      works: { unpruned: UNPRUNED, default: [...FIT, "--features", "c,x"] },
      hasPeer: true,
    },
    "1,000 classes, 64,000 rows": manyClasses(64_000),
    "1,000 classes, 150,000 rows": manyClasses(150_000),
    "5,000 columns": wide(5000),
    "20,000 columns": wide(20_000),
    "50,000 columns": wide(50_000),
    "1.4 million different targets": {
      header: "a,b,y",
      rows: 1_400_000,
      row: () => `${random()},${number()},${random()}`,
      works: {
        "unpruned, saved and as JSON": [...UNPRUNED, "--format", "json", "--save", join(folder, "large.tree.json")],
        splits: ["splits", "--target", "y", "--column", "a", "--prune", "none"],
      },
    },
  };
}

/** `lines` gives each line's text, or that of a run of lines. */
function writeLines(path, header, count, lines) {
  const file = openSync(path, "w");
  writeSync(file, `${header}\n`);
  for (let done = 0; done < count; done += 100)
    writeSync(file, `${times(Math.min(100, count - done), lines).join("\n")}\n`);
  closeSync(file);
}

const rowOf = (work, { whole, bytes }) => ({ work, SplitLens: wordSeconds(whole), "peak memory": wordBytes(bytes) });

function pastTheLimit(path) {
  const line = times(100, () => "1").join();
  const run = times(100, () => line).join("\n");
  writeLines(path, times(100, (_, column) => `x${column}`).join(), LIMITS.cells / 100 ** 2 + 1, () => run);
  const refusal = tryCli("columns", path);
  if (!refusal.stderr.includes("cells, and the limit is")) throw new Error(`It was not refused: ${refusal.stderr}`);
  return rowOf(`just past the limit on cells (${wordBytes(statSync(path).size)}), refused`, refusal);
}

/** Tables within the limits that strain time or memory. Each figure is one whole process. */
export function extremes({ folder, seed, scale }) {
  const path = join(folder, "extreme.csv");
  const results = [];
  for (const [name, table] of Object.entries(tablesOf(randomLcg(seed), folder))) {
    writeLines(path, table.header, Math.round(table.rows * scale), table.row);
    const request = { path, target: "y", read: {}, repeats: 1, fits: [["scikit-learn", null, "gini"]] };
    const [theirs] = "hasPeer" in table ? askPeer("test/bench/fit_peers.py", request) : [];
    for (const [work, [command, ...flags]] of Object.entries(table.works)) {
      const ours = runCli(command, path, ...flags);
      const peer = theirs && { "scikit-learn, fit alone": against(ours.whole, theirs) };
      results.push({ ...rowOf(`${name}, ${work}`, ours), ...peer });
    }
  }
  results.push(pastTheLimit(path));
  rmSync(path);
  return results;
}
