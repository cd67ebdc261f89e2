import { closeSync, openSync, writeSync } from "node:fs";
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
};

/** Scrambles level numbers, so that their order says nothing. */
const level = (z, count) => `k${(Math.floor(count / (1 + Math.exp(-1.7 * z))) * 7919) % count}`;

export const SHAPES = Object.fromEntries(
  Object.entries({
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
  }).map(([name, change]) => [name, { ...REFERENCE, ...change }]),
);

/** Writes a table whose target is `y` and whose weights, if any, are `w`. */
export function writeShape(path, { rows, columns, cell, target, weighted, sorted }, seed) {
  const random = randomLcg(seed);
  const normal = randomNormal.source(random)();
  const file = openSync(path, "w");
  let text = `${Array.from({ length: columns }, (_, column) => `x${column}`)}${weighted ? ",w" : ""},y\n`;
  const first = Float64Array.from({ length: rows }, normal);
  if (sorted) first.sort();
  const z = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      z[column] = column === 0 ? first[row] : normal();
      text += `${cell(z[column], column, random)},`;
    }
    text += `${weighted ? `${rounded(0.1 + 3 * random())},` : ""}${target(signalOf(z) + normal())}\n`;
    if (text.length < 1 << 16 && row < rows - 1) continue;
    writeSync(file, text);
    text = "";
  }
  closeSync(file);
}
