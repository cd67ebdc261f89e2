import { closeSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { randomLcg, randomNormal } from "d3-random";

const rounded = (z) => Math.round(z * 1e4) / 1e4;
const signalOf = (z) => z[0] * z[1] + Math.sin(2 * z[2]) + 0.7 * z[3] - 0.5 * Math.abs(z[4]) + 0.4 * Number(z[5] > 0.5);

/** Each shape changes one thing in the reference table: 20 normal columns and a noisy, non-linear two-class target. */
const REFERENCE = {
  rows: 1_000_000,
  columns: 20,
  cell: (z, _column, _random) => rounded(z),
  target: (signal) => (signal > 0 ? "yes" : "no"),
  weighted: false,
  sorted: false,
  delimiter: ",",
};

/** Scrambles level numbers, so that their order says nothing. */
const level = (z, count) => `k${(Math.floor(count / (1 + Math.exp(-1.7 * z))) * 7919) % count}`;

const fromReference = (changes) =>
  Object.fromEntries(Object.entries(changes).map(([name, change]) => [name, { ...REFERENCE, ...(change as object) }]));

export const SHAPES = fromReference({
  reference: {},
  regression: { target: rounded },
  "26 classes": { target: (signal) => String.fromCharCode(97 + Math.floor(26 / (1 + Math.exp(-signal)))) },
  weighted: { weighted: true },
  categories: { cell: (z, column) => (column % 5 === 4 ? rounded(z) : level(z, [1000, 6, 12, 40][column % 5])) },
  "30% missing": { cell: (z, _, random) => (random() < 0.3 ? "" : rounded(z)) },
  "small integers": { cell: (z) => Math.round(2 * z) },
  "distinct floats": { cell: (z) => z },
  "heavy tails": { cell: (z, _, random) => Number((Math.exp(3 * z) * (random() < 0.001 ? 1e9 : 1)).toPrecision(6)) },
  sorted: { sorted: true },
  wide: { rows: 2000, columns: 5000 },
});

const stamp = (z) => new Date(1.6e12 + Math.round(z * 3e7) * 1000).toISOString();

/** The reference table, written in other ways. */
export const DIALECTS = fromReference({
  plain: {},
  quoted: { cell: (z, column) => (column % 4 === 3 ? `"${level(z, 40)}, ""b"""` : `"${rounded(z)}"`) },
  dated: {
    cell(z, column) {
      if (column % 10 === 8) return stamp(z).slice(0, 19).replace("T", " ");
      return column % 10 === 9 ? stamp(z).slice(0, 10).split("-").reverse().join("/") : rounded(z);
    },
  },
  "decimal comma": { delimiter: ";", cell: (z) => String(rounded(z)).replace(".", ",") },
});

/** Writes a shape at the run's scale, for as long as `work` takes. */
export async function withTable(shape, { folder, seed, scale }, work) {
  const path = join(folder, "table.csv");
  writeShape(path, { ...shape, rows: Math.round(shape.rows * scale) }, seed);
  try {
    return await work(path);
  } finally {
    rmSync(path);
  }
}

/** Writes a table whose target is `y` and whose weights, if any, are `w`. */
export function writeShape(path, { rows, columns, cell, target, weighted, sorted, delimiter }, seed) {
  const random = randomLcg(seed);
  const normal = randomNormal.source(random)();
  const file = openSync(path, "w");
  const names = [...Array.from({ length: columns }, (_, column) => `x${column}`), ...(weighted ? ["w"] : []), "y"];
  let text = `${names.join(delimiter)}\n`;
  const first = Float64Array.from({ length: rows }, normal);
  if (sorted) first.sort();
  const z = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      z[column] = column === 0 ? first[row] : normal();
      text += `${cell(z[column], column, random)}${delimiter}`;
    }
    text += `${weighted ? `${rounded(0.1 + 3 * random())},` : ""}${target(signalOf(z) + normal())}\n`;
    if (text.length < 1 << 16 && row < rows - 1) continue;
    writeSync(file, text);
    text = "";
  }
  closeSync(file);
}
