import { randomLcg } from "d3-random";
import Papa from "papaparse";
import { childFor } from "../../../src/model/condition";
import { inputsOf } from "../../../src/model/saved/portable-tree";
import { readTable } from "../../../src/table/read-table";
import { fitSaved, predictText } from "../../analysis/predict/portable";
import { sketchTree } from "../trees";

const MOST_ROWS = 150;
const MOST_PROBED_SPLITS = 40;

/** Text that ends strings, comments or statements somewhere, or that some client would act on. */
const AWKWARD = [
  ...["O'Brien", 'say "hi"', "back\\slash\\", "a -- b", "/* c", "d */", "#e", "f;g", "two\nlines", "cr\r\nlf", "`h`"],
  ...[
    "[i]",
    "${j}",
    "$(k)",
    "%_?*",
    ":l",
    "'''",
    '"""',
    "\\'",
    "m\u2028n",
    "o\u00a0p",
    "é数😀",
    "</script>",
    "$$",
    "$&",
  ],
];
/** MySQL has no emoji in names. */
const NAMES = [
  ...AWKWARD.map((text) => text.replace("😀", "")),
  "__proto__",
  "constructor",
  "select",
  "class",
  "row",
  "input",
  "source",
  "1st",
  "q.r",
];
const LEVEL_SETS = [
  AWKWARD,
  ["AA", "Aa", "aa", "aA", "B", "b"],
  ["north", "North", "NORTH", "south", "South", "east", "Null", "Far West", "x1É", "X1é", "x1é"],
  ["Émile", "ÉMILE", "ΟΔΟΣ", "Οδος", "İzmir", "Izmir", "Straße", "МОСКВА", "Москва", "what? [x]*", "ısı"],
  ["NA", "EU", "APAC", "LATAM"],
  ["007", "7", "0012", "12", "x"],
  ["True", "False"],
];
const DAY = 86_400_000;

function nextDouble(value, direction) {
  if (value === 0) return direction * Number.MIN_VALUE;
  const bits = new BigInt64Array(Float64Array.of(value).buffer);
  bits[0] += BigInt(direction * Math.sign(value));
  return new Float64Array(bits.buffer)[0];
}

export function kindOf({ type, format }) {
  return format?.calendar ?? type;
}

/** A value as a clean CSV file or a database literal spells it. */
export function textOf(value, kind) {
  if (value === null || kind === "category" || kind === "number") return String(value ?? "");
  const [day, clock] = new Date(value).toISOString().slice(0, -1).split("T");
  return { date: day, time: clock, datetime: `${day} ${clock}` }[kind];
}

/** Rows of a value for each column, with what `predict` says of each. */
async function caseOf(portable, columns, rows) {
  const records = rows.map((row, at) => [at, ...row.map((value, index) => textOf(value, kindOf(columns[index])))]);
  const csv = Papa.unparse([["row_no", ...columns.map(({ name }) => name)], ...records], { newline: "\n" });
  const { column } = await predictText(portable, csv);
  const { tree } = portable;
  const isNumeric = !tree.classes && !tree.targetFormat?.calendar;
  // The CSV's guard against formulas is no part of the prediction.
  const predictions = column("prediction").map((text) => (isNumeric ? Number(text) : text.replace(/^'(?=[-+=@])/, "")));
  const [leaves, ...shares] = ["leaf", ...(tree.classes ?? []).map((name) => `probability ${name}`)].map(column);
  const expected = predictions.map((prediction, at) => ({
    prediction,
    shares: shares.map((cells) => Number(cells[at])),
    leaf: Number(leaves[at]),
  }));
  return { portable, columns, rows, isNumeric, expected };
}

/** The values most likely to be sent the wrong way at a split. */
function probesFor({ threshold, groups }, input) {
  const kind = kindOf(input);
  if (kind === "category") {
    const respelled = (groups ?? [])
      .slice(0, 3)
      .flatMap(([level = "x"]) => [
        ...[level.toUpperCase(), level.toLowerCase(), ` ${level}\t`, `\u00a0${level}\u3000`, `\u200b ${level}`],
        ...[
          level.normalize("NFD"),
          level.replace(" ", "\u00a0"),
          level.replace(/e/i, "ë"),
          level.replace(/i/i, "İ"),
          `${level}x`,
        ],
        ...(/^0\d+$/.test(level) ? [`="${level}"`] : []),
      ]);
    return [null, "", " ", "NA", " N/A ", "NULL", "\\N", "never seen", ...respelled];
  }
  const gaps = [null, ...(input.missingValues ?? []), ...(kind === "number" ? [NaN, Infinity, -Infinity] : [])];
  if (threshold === undefined) return gaps;
  if (kind === "number") return [...gaps, threshold, nextDouble(threshold, 1), nextDouble(threshold, -1)];
  const step = kind === "date" ? DAY : 1;
  return [...gaps, threshold, threshold + step, Math.max(threshold - step, kind === "time" ? 0 : -Infinity)];
}

/** Some of a table's own rows, and for splits all over its tree, a row that gets there with each probe put in. */
export async function fittedCase(content, recipe) {
  const portable = await fitSaved(content, recipe);
  const table = await readTable(new Blob([content]), recipe.read ?? {});
  const inputs = inputsOf(portable);
  const columns = inputs.map(({ name }) => table.columns.find((column) => column.name === name));
  const all = Array.from({ length: table.rows }, (_, row) =>
    columns.map(({ levels, codes, values }) =>
      levels ? (levels[codes[row]] ?? null) : Number.isNaN(values[row]) ? null : values[row],
    ),
  );
  const { nodes } = portable.tree;
  const positionOf = ({ column }) => inputs.findIndex(({ name }) => name === column);
  const visitors = new Map();
  for (const row of all) {
    for (let node = nodes[0]; node.split;) {
      visitors.set(node, row);
      node = nodes[node.children[childFor(node.split, row[positionOf(node.split)])]];
    }
  }
  const spread = (list, most) => list.filter((_, at) => at % Math.ceil(list.length / most) === 0);
  const probes = spread([...visitors], MOST_PROBED_SPLITS).flatMap(([{ split }, row]) =>
    probesFor(split, inputs[positionOf(split)]).map((value) => row.with(positionOf(split), value)),
  );
  return caseOf(portable, inputs, [...spread(all, MOST_ROWS), ...probes]);
}

/** A tree grown on noise, in columns of every type with awkward names. */
export function randomCase(seed) {
  const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const scale = pick([1e-300, 1e-9, 1e15, 1e22, 1e300]);
  const moment = () => Date.UTC(1960, 0) + Math.floor(random() * 3e12);
  const makers = [
    () => (random() < 0.1 ? -999 : (random() * 200 - 100).toFixed(2)),
    () => (random() - 0.5) * scale,
    () => 0.1 + Math.floor(random() * 6) * 2 ** -56,
    ...["date", "datetime", "time"].map((kind) => () => textOf(moment(), kind)),
    ...[0, 3].map((shift) => () => pick(LEVEL_SETS[(seed + shift) % LEVEL_SETS.length])),
  ];
  const names = makers.map((_, at) => NAMES[(seed * makers.length + at) % NAMES.length]);
  const target = [() => random() * 1e3, () => pick([...AWKWARD, "=1+1"]), random, () => textOf(moment(), "date")][
    seed % 4
  ];
  const rows = Array.from({ length: seed % 5 === 0 ? 400 : 90 }, () => [
    ...makers.map((make) => (random() < 0.12 ? "" : make())),
    target(),
  ]);
  return fittedCase(Papa.unparse([[...names, "y */ \\"], ...rows], { newline: "\n" }), {
    target: "y */ \\",
    features: names.map((name) => name.replace(/\s*[\r\n]\s*/g, " ")),
    multiway: seed % 3 === 1,
    maxFeatures: 2,
    seed,
    read: { delimiter: ",", headerRow: 1, ...(seed % 2 && { missing: ["-999", "n/a"] }) },
  });
}

/** A tree of a given shape on one column, in which neighbouring leaves differ. */
export function shapedCase(sketch, type, values) {
  const tree = sketchTree(sketch);
  tree.columns = [{ name: "x", type, role: "feature", importance: 1 }];
  for (const [id, node] of tree.nodes.entries()) node.prediction = `leaf ${id}`;
  const columns = [{ name: "x", type, missing: [""] }];
  return caseOf(
    { tree, reading: { columns } },
    columns,
    values.map((value) => [value]),
  );
}

/** A perfect tree that cuts the range from `low` to `high` into whole numbers. */
export function halving(low, high) {
  if (high - low === 1) return [1, 1];
  const middle = (low + high) / 2;
  const split = { threshold: middle - 0.5, missing: Math.log2(high - low) % 2 };
  return { split, children: [halving(low, middle), halving(middle, high)] };
}
