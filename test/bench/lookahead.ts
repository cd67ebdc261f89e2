import { openAsBlob, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mean, median, range, shuffler, sum } from "d3-array";
import { groupByLeaf } from "../../src/analysis/score/leaf-groups";
import { RecentFits } from "../../src/engine/recent-fits";
import { classShares } from "../../src/model/tree";
import { runNow } from "../../src/runtime/steps";
import { readTable } from "../../src/table/read-table";
import { randomSource } from "../../src/tree/random";
import { csvOf } from "../analysis/fit-text";
import { fewestErrors } from "../tree/lookahead/optimum";
import { randomData, tableOf } from "../tree/tables";
import { publicTable, runCli, times, wordSeconds } from "./measure";
import { prepare } from "./quality/prepare";

/** A table, its target, and as many of its rows and complete numeric columns as an exhaustive search can take. */
const SMALL = [
  ["winequality-red", "quality", 250, 6],
  ["seattle-weather", "weather", 600, 4],
  ["titanic-kaggle", "Survived", 891, 5],
  ["adult", "column 15", 500, 6],
  ["diamonds", "cut", 300, 5],
  ["diamonds", "clarity", 300, 5],
  ["seoul-bike-latin1", "Seasons", 300, 5],
  ["telco-churn", "Churn", 400, 3],
  ["breast-cancer", "diagnosis", 300, 6],
  ["iris-noheader", "column 5", 150, 4],
];

const LARGE = {
  "telco-churn": { file: "real/telco-churn", target: "Churn" },
  adult: { file: "real/adult", target: "column 15" },
  mushrooms: { file: "real/mushrooms", target: "type" },
  diamonds: { file: "real/diamonds", target: "price" },
  "seoul-bike": { file: "real/seoul-bike-latin1", target: "Rented Bike Count" },
  // The withheld sensor's reading is a monotone transform of the target.
  "air-quality": {
    file: "real/air-quality-decimal-comma",
    target: "C6H6(GT)",
    read: { missing: ["-200", "-200,0"] },
    withheld: ["PT08.S2(NMHC)"],
  },
  "beijing-pm25": { file: "hard/beijing-pm25", target: "pm2.5" },
  mammography: { file: "hard/mammography", target: "column 7" },
  rent: { file: "hard/rent", target: "price" },
};
/** A greedy tree that has not caught up with this many times the leaves counts as needing this many. */
const MOST_RATIO = 4;

const errorsOf = ({ nodes }) => sum(nodes, (node) => (node.split ? 0 : node.rows - Math.max(...node.classCounts)));
const percent = (share) => `${(100 * share).toFixed(0)}%`;

/** Training errors at depth 3, and how much of the gap from greedy Gini to the optimum look-ahead closes. */
export async function lookaheadOptimum({ seed }) {
  const lines = [];
  for (const [name, target, rowCount, columnCount] of SMALL) {
    const table = await readTable(await openAsBlob(publicTable(name)), {});
    const rows = shuffler(randomSource(seed))(range(table.rows)).slice(0, rowCount);
    const cellsOf = ({ values, levels, codes }) => rows.map((row) => values?.[row] ?? levels[codes[row]]);
    const columns = table.columns
      .filter((column) => column.type === "number" && !column.missing && column.name !== target)
      .filter((column) => !/id$/i.test(column.name))
      .slice(0, columnCount)
      .map(cellsOf);
    const y = cellsOf(table.columns.find((column) => column.name === target)).map(String);
    const fits = new RecentFits(tableOf({ ...columns, y }));
    const recipe = { target: "y", features: Object.keys(columns), prune: "none", maxDepth: 3 };
    const [greedy, found] = [{ criterion: "gini" }, { criterion: "error", search: "lookahead" }].map((options) =>
      errorsOf(runNow(fits.fit({ ...recipe, ...options })).tree),
    );
    const fewest = fewestErrors(columns, y, 3);
    const closed = greedy > fewest ? (greedy - found) / (greedy - fewest) : undefined;
    lines.push({ table: `${name}, ${target}`, "greedy Gini": greedy, "look-ahead": found, optimum: fewest, closed });
  }
  return [...lines, { table: "**mean**", closed: mean(lines, ({ closed }) => closed) }].map((line) => ({
    ...line,
    closed: line.closed === undefined ? "no gap" : percent(line.closed),
  }));
}

/** The Brier score, or the criterion's loss for a number. */
function heldOutLoss({ plan, tree }, test, actual) {
  const { groups } = runNow(groupByLeaf(tree.nodes, test.columns, Int32Array.from(range(test.rows))));
  const loss = (leaf, value) =>
    tree.classes
      ? sum(classShares(leaf), (share, label) => (share - Number(tree.classes[label] === value)) ** 2)
      : plan.options.criterion.regression.loss(value, leaf.prediction, 1);
  return sum(groups, ({ leaf, rows }) => sum(rows, (row) => loss(leaf, actual[row])));
}

/** On rows that neither saw: each tree's skill, and the fewest leaves with which greedy search matches look-ahead. */
export async function lookaheadLeaves({ seed, repeats }) {
  const lines = [];
  const ratios = { 8: [], 16: [] };
  for (const [table, entry] of Object.entries(LARGE)) {
    const { recipe, tablesOf, request } = await prepare(entry, "usual", repeats, seed);
    const splits = request.splits.map((split) => {
      const [training, test] = tablesOf(split);
      return { fits: new RecentFits(training), test, actual: split.test.map((position) => request.y[position]) };
    });
    const lossAt = (maxLeaves, search) =>
      sum(splits, ({ fits, test, actual }) =>
        heldOutLoss(runNow(fits.fit({ ...recipe, prune: "none", maxLeaves, search })), test, actual),
      );
    const known = [];
    const greedy = (count) => (known[count] ??= lossAt(count));
    const skill = (loss) => (1 - loss / greedy(1)).toFixed(3);
    const line = { table };
    for (const count of [8, 16]) {
      const loss = lossAt(count, "lookahead");
      let needed = 1;
      while (needed < MOST_RATIO * count && greedy(needed) > loss) needed++;
      // Where greedy search is already perfect, neither needs the leaves.
      ratios[count].push(loss === 0 && needed < count ? 1 : needed / count);
      line[`greedy, ${count}`] = skill(greedy(count));
      line[`look-ahead, ${count}`] = skill(loss);
      line[`leaves to match ${count}`] = `${needed}${greedy(needed) > loss ? "+" : ""}`;
    }
    lines.push(line);
  }
  const averages = { mean, "geometric mean": (all) => Math.exp(mean(all, Math.log)), median };
  const summary = Object.entries(averages).map(([name, average]) => ({
    table: `**${name}**`,
    ...Object.fromEntries(
      [8, 16].map((count) => [`leaves to match ${count}`, `${average(ratios[count]).toFixed(2)}×`]),
    ),
  }));
  return [...lines, ...summary];
}

/** Whole runs of the command line, reading included. */
export function lookaheadTimes({ folder, seed, repeats }) {
  const file = join(folder, "lookahead.csv");
  writeFileSync(file, csvOf(randomData({ seed, rows: 5000, classes: 3, kinds: Array(20).fill("rounded") })));
  const runs = {
    "5,000 rows of 20 columns, depth 3": [file, "y", "--criterion=error", "--max-depth=3", "--prune=none"],
    "adult.csv, 16 leaves, validated": [publicTable("adult"), "column 15", "--max-leaves=16"],
  };
  return Object.entries(runs).map(([work, [path, target, ...flags]]) => {
    const seconds = (search) =>
      wordSeconds(
        median(times(repeats, () => runCli("fit", path, "--target", target, ...flags, "--search", search).whole)),
      );
    return { work, greedy: seconds("greedy"), "look-ahead": seconds("lookahead") };
  });
}
