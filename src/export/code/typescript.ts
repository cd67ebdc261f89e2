import type { PortableTree } from "../../model/saved/portable-tree";
import { LEAVES_KEY, TABLE_KEY, writeModule, type Language } from "./language";

const KEYWORDS =
  "arguments await break case catch class const continue debugger default delete do else enum eval export extends " +
  "false finally for function if implements import in instanceof interface let new null package private protected " +
  "public return static super switch this throw true try typeof undefined var void while with yield";

const SHARED = String.raw`/** A cell as trimmed text, or null for null, undefined, NaN and an invalid date. */
function readText(row: Row, name: string): string | null {
  const value = Object.prototype.hasOwnProperty.call(row, name) ? row[name] : null;
  if (value === null || value === undefined || value !== value) return null;
  if (value instanceof Date) return value.toJSON();
  return String(value).replace(/[\0\u200b]/g, "").trim();
}`;

const NUMBER = String.raw`function readNumber(row: Row, name: string, markers: number[] = [], mark: string = "."): number | null {
  const text = readText(row, name);
  if (text === null || !/\d/.test(text) || text.toUpperCase() === "#DIV/0!") return null;
  const plain = /^[-+]?(?:\d+([.,])?\d*|([.,])\d+)(?:e[-+]?\d+)?$/i.exec(text);
  if (!plain || (typeof row[name] === "string" && (plain[1] ?? plain[2] ?? mark) !== mark))
    throw new TypeError(name + ": pass " + JSON.stringify(text) + " as a number, or null if it is missing");
  const value = Number(text.replace(",", "."));
  return Number.isFinite(value) && !markers.includes(value) ? value : null;
}`;

const MOMENT = String.raw`/** Milliseconds since 1970 in UTC, or since midnight for a time of day. */
function readMoment(row: Row, name: string, markers: number[] = []): number | null {
  const text = readText(row, name);
  if (text === null || !/\d/.test(text)) return null;
  const match = /^(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d:\d\d)(?::(\d\d(?:\.\d+)?))? ?(Z|[-+]\d\d:\d\d)?)?$/.exec(text);
  const [, day = "1970-01-01", clock = "00:00", seconds = "0", zone = "Z"] = match ?? [];
  const value = Date.parse(day + "T" + clock + zone) + Math.round(Number(seconds) * 1000);
  // Date.parse would take 30 February for a day in March.
  if (!match || Number.isNaN(value) || !new Date(day).toJSON().startsWith(day))
    throw new TypeError(name + ": pass " + JSON.stringify(text) + " as a Date or ISO 8601 text, or null if it is missing");
  return markers.includes(value) ? null : value;
}`;

const CATEGORY = String.raw`function readCategory(
  row: Row,
  name: string,
  missing: string[],
  foldCase: boolean = false,
  booleans: string[] = [],
  keepCase: string[] = [],
): string | null {
  const cell = booleans.length > 0 && typeof row[name] === "boolean" ? booleans[Number(row[name])] : readText(row, name);
  const text = cell?.replace(/\u00a0/g, " ").replace(/^="([^"]*)"$/, "$1").normalize();
  if (text === undefined || missing.includes(text)) return null;
  if (keepCase.includes(text)) return " " + text; // The space sets it apart from every folded text.
  return foldCase ? text.toLowerCase().replace(/\u03c2/g, "\u03c3") : text;
}`;

const WALK = `const values = INPUTS;
let node = NODES[0];
while (Array.isArray(node)) {
  const [input, ifMissing, otherwise, test, ifAtMost] = node;
  const value = values[input];
  if (value === null) node = NODES[ifMissing];
  else if (typeof test !== "number") node = NODES[test.get(value) ?? otherwise];
  else node = NODES[Number(value) <= test ? ifAtMost : otherwise];
}
return node;`;

const ROW = "export type Row = Record<string, string | number | bigint | boolean | Date | null | undefined>;";

const PROBABILITIES = `export function predictProbabilities(row: Row): Record<string, number> {
  const [, ...shares] = LEAVES[predictLeaf(row)];
  return Object.fromEntries(CLASSES.map((name, position) => [name, shares[position]]));
}`;

const typescript: Language = {
  comment: "//",
  indent: "  ",
  gap: "\n\n",
  reserved: `${KEYWORDS} row values node`.split(" "),
  usage: ["predict(row) takes a plain object. null, undefined, NaN or an absent key means missing."],
  types: {
    number: "a number",
    category: "text",
    date: "a Date at midnight UTC, or text such as 2024-03-15",
    datetime: "a Date, or text such as 2024-03-15T10:20:30; UTC unless it has a zone",
    time: "text such as 10:20:30",
  },
  words: { or: "||", and: "&&", false: "false", true: "true" },
  helpers: { shared: SHARED, number: NUMBER, moment: MOMENT, category: CATEGORY },
  read: (reader, name, settings) =>
    `read${reader[0].toUpperCase()}${reader.slice(1)}(${["row", name, ...settings].join(", ")})`,
  constant: (name, value) => `const ${name} = ${value};`,
  variable: (name, value) => `const ${name} = ${value};`,
  isMissing: (x, is) => `${x} ${is ? "===" : "!=="} null`,
  // A comparison with one literal would narrow the variable's type, and make a later test a compile error.
  isAmong: (x, literals, is) => `${is ? "" : "!"}[${literals.join(", ")}].includes(${x})`,
  branch: (test) => [`if (${test}) {`, "}"],
  give: (value) => `return ${value};`,
  functions: (body, returns, hasClasses) => [
    ROW,
    `export function predict(row: Row): ${returns} {\n  return LEAVES[predictLeaf(row)][0];\n}`,
    hasClasses ? PROBABILITIES : "",
    ["export function predictLeaf(row: Row): number {", ...body, "}"].join("\n"),
  ],
  leaves: (classes, entries, returns) =>
    `${classes ? `export const CLASSES = ${classes};\n` : ""}// ${LEAVES_KEY}\n` +
    `const LEAVES: Record<number, [${returns}, ...number[]]> = ${entries};`,
  table: (nodes, inputs) => ({
    definition: [
      ...TABLE_KEY.map((line) => `// ${line}`),
      "type Split = [number, number, number, number | Map<unknown, number>, number];",
      `const NODES: (Split | number)[] = JSON.parse(String.raw\`[\n${nodes.map(inTemplate).join(",\n")}\n]\`);`,
      "for (const node of NODES) if (Array.isArray(node) && Array.isArray(node[3])) node[3] = new Map(node[3]);",
    ].join("\n"),
    body: WALK.replace("INPUTS", inputs).split("\n"),
  }),
};

/** These marks only occur inside JSON's strings, where an escape means the same. */
function inTemplate(json: string): string {
  return json.replaceAll("`", "\\u0060").replaceAll("$", "\\u0024");
}

/** A module that exports `predict(row)` and imports nothing. */
export function toTypeScript(portable: PortableTree): string {
  return writeModule(portable, typescript);
}
