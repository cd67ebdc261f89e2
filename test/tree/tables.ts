import { randomLcg, randomNormal } from "d3-random";
import { assembleTree } from "../../src/analysis/fit/assemble-tree";
import { planFit } from "../../src/analysis/fit/plan";
import { childFor } from "../../src/model/condition";
import { growTree } from "../../src/tree/grow/grow";
import { runNow } from "../../src/runtime/steps";

/** A table from arrays of numbers, strings and nulls, without going through the reader. */
export function tableOf(data) {
  const columns = Object.entries(data).map(([name, cells]) => {
    const missing = cells.filter((cell) => cell === null).length;
    if (!cells.some((cell) => typeof cell === "string")) {
      return { type: "number", name, missing, values: Float64Array.from(cells, (cell) => (cell ?? NaN) + 0) };
    }
    const levels = [...new Set(cells.filter((cell) => cell !== null))].sort();
    const codeOf = new Map(levels.map((level, code) => [level, code]));
    return { type: "category", name, missing, levels, codes: Int32Array.from(cells, (cell) => codeOf.get(cell) ?? -1) };
  });
  return { rows: data[columns[0].name].length, columns, notes: [], lineOf: (row) => row + 2 };
}

/** Every column but `y` and `w` is a feature, and the tree is unpruned. */
export function recipeFor(data, recipe = {}) {
  const features = Object.keys(data).filter((name) => name !== "y" && name !== "w");
  return { target: "y", features, prune: "none", weight: data.w && "w", ...recipe };
}

export function grow(data, recipe = {}, tuning = {}) {
  const plan = runNow(planFit(tableOf(data), recipeFor(data, recipe)));
  return assembleTree(plan, runNow(growTree(plan.set, { ...plan.options, tuning })));
}

/** The rows that reach each node. */
export function rowsByNode(tree, data) {
  const reached = [[...data.y.keys()]];
  tree.nodes.forEach((node, index) => {
    for (const child of node.children) reached[child] = [];
    if (!node.split) return;
    for (const row of reached[index])
      reached[node.children[childFor(node.split, data[node.split.column][row])]].push(row);
  });
  return reached;
}

export function repeat(...runs) {
  return runs.flatMap(([value, count]) => Array(count).fill(value));
}

export const COLUMN_KINDS = ["normal", "rounded", "integers", "tails", "zeros", "few levels", "many levels", "copy"];

/** The same table with targets that a criterion takes: counts with many zeros, or amounts with a long tail. */
export function suitedTo(criterion, data) {
  const change = { poisson: (y) => Math.max(0, Math.round(2 * y)), log: (y) => 40 * Math.exp(y / 10) }[criterion];
  return change ? { ...data, y: data.y.map(change) } : data;
}

/** A seeded table whose target depends on its columns, with noise. `classes` is 0 for regression. */
export function randomData({ seed, rows, classes, kinds, missing = 0, weighted = false, noise = 1 }) {
  const random = randomLcg(seed);
  const normal = randomNormal.source(random)();
  const below = (limit) => Math.floor(random() * limit);
  const signal = Array.from({ length: rows }, () => noise * normal());
  const data = {};
  kinds.forEach((kind, index) => {
    const effects = Array.from({ length: 9 }, normal);
    const missingRate = random() < 0.6 ? missing : 0;
    data[`x${index}`] = signal.map((_, row) => {
      if (kind === "copy" && index > 0) return typeof data.x0[row] === "number" ? -data.x0[row] : data.x0[row];
      if (row > 1 && random() < missingRate) {
        signal[row] += effects[8];
        return null;
      }
      if (kind.endsWith("levels")) {
        const level = row < 2 ? row : below(kind === "few levels" ? 3 : 8);
        signal[row] += effects[level];
        return `L${level}`;
      }
      const z = row < 2 ? row * 2 - 0.5 : normal();
      signal[row] += effects[0] * z + effects[1] * Number(z > effects[2]);
      if (kind === "tails") return Math.fround(Math.exp(6 * z));
      if (kind === "zeros") return Math.fround(Math.max(0, z));
      return kind === "integers" ? Math.round(z) : kind === "rounded" ? Math.round(z * 128) / 128 : Math.fround(z);
    });
  });
  data.y = signal.map((value, row) => {
    if (classes === 0) return row < 2 ? row + 0.5 : Math.round(value * 10) / 10;
    return `c${row < classes ? row : Math.min(classes - 1, Math.floor(classes / (1 + Math.exp(-value))))}`;
  });
  if (weighted) data.w = signal.map(() => [0.1, 0.3, 1, 2.5, 40][below(5)]);
  return data;
}
