import type { PortableTree } from "../../model/saved/portable-tree";
import type { CodeOptions } from "../inputs";
import { LEAVES_KEY, TABLE_KEY, writeModule, type Language } from "./language";

const KEYWORDS =
  "arguments await break case catch class const continue debugger default delete do else enum eval export extends " +
  "false finally for function if implements import in instanceof interface let new null package private protected " +
  "public return static super switch this throw true try typeof undefined var void while with yield";

const SHARED = String.raw`/** A row's value for a column. Letter case is forgiven if only one key fits. */
function readCell(row: Row, name: string): Row[string] {
  if (Object.prototype.hasOwnProperty.call(row, name)) return row[name];
  const alike = Object.keys(row).filter((key) => key.trim().toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? row[alike[0]] : null;
}

/** A value as trimmed text, or null for null, undefined, NaN and an invalid date. */
function textOf(value: Row[string]): string | null {
  if (value === null || value === undefined || value !== value) return null;
  if (value instanceof Date) return value.toJSON();
  return String(value).replace(/[\0\u200b]/g, "").trim();
}`;

const NUMBER = String.raw`interface NumberColumn {
  missing?: string[];
  markers?: number[];
  comma?: boolean;
  takesLoneGroup?: boolean;
  thousandsBelow?: number;
  binary?: boolean;
  unit?: string;
  largestFraction?: number;
  shifts?: number[];
}

function readNumber(row: Row, name: string, column: NumberColumn = {}): number | null {
  const value = readCell(row, name);
  const text = textOf(value);
  if (text === null || column.missing?.includes(text) || MISSING_WORDS.includes(text.toLowerCase())) return null;
  if (column.binary && /^(false|no|f|n|true|yes|t|y)$/i.test(text)) return Number(/^[ty]/i.test(text));
  const isText = typeof value === "string";
  const { unit = "" } = column;
  const hasUnit = text.endsWith(unit) || text.replace(/^[-+]/, "").startsWith(unit);
  const bare = hasUnit ? text.replace(unit, "").trim() : text;
  const digits = column.comma && isText ? bare.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : bare;
  const isNumber = /^[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(digits);
  if (!isNumber || (!column.takesLoneGroup && /^[^.,]*,\d+$/.test(digits)))
    throw new TypeError(name + ": pass " + JSON.stringify(text) + " as a number, or null if it is missing");
  const number = Number(digits.replace(/,/g, ""));
  if (!Number.isFinite(number) || column.markers?.includes(number)) return null;
  if (Math.abs(number) > 1 && Math.abs(number) < (column.thousandsBelow ?? 0) && !Number.isInteger(number))
    throw new TypeError(name + ": " + text + " may be misread thousands, since the fit had whole numbers");
  if (bare === text && number !== 0 && Math.abs(number) <= (column.largestFraction ?? 0))
    throw new TypeError(name + ": " + text + " may be a fraction; add the %, or export with --percent fraction or points");
  const shift = column.shifts?.[Number(bare !== text)];
  return shift ? Number(number.toExponential().replace(/[-+]\d+$/, (power) => String(Number(power) + shift))) : number;
}`;

const MOMENT = String.raw`/** Milliseconds since 1970 in UTC, or since midnight for a time of day. */
function readMoment(
  row: Row,
  name: string,
  column: { missing?: string[]; markers?: number[]; isTime?: boolean } = {},
): number | null {
  const text = textOf(readCell(row, name));
  if (text === null || column.missing?.includes(text) || MISSING_WORDS.includes(text.toLowerCase())) return null;
  const iso = /^(\d{4}-\d\d)(-\d\d)?(?:[T ](\d\d:\d\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:Z|UTC|([-+]\d\d)(?::?(\d\d))?)?)?$/;
  const match = iso.exec(column.isTime ? "1970-01-01 " + text : text);
  const [, month = "", day = "-01", clock = "00:00", seconds = "0", hours = "+00", minutes = "00"] = match ?? [];
  const value = Date.parse(month + day + "T" + clock + hours + ":" + minutes) + Math.round(Number(seconds) * 1000);
  // Date.parse would take 30 February for a day in March, and 24:00 for the next day.
  if (!match || Number.isNaN(value) || clock >= "24" || !new Date(month + day).toJSON().startsWith(month + day))
    throw new TypeError(name + ": pass " + JSON.stringify(text) + " as a Date or ISO 8601 text, or null if it is missing");
  return column.markers?.includes(value) ? null : value;
}`;

const CATEGORY = String.raw`interface CategoryColumn {
  missing: string[];
  spellings: Map<string, string>;
  exact?: string[];
  keepsCase?: boolean;
  takesNumbers?: boolean;
}

function readCategory(row: Row, name: string, column: CategoryColumn): string | null {
  const value = readCell(row, name);
  const text = textOf(value)?.replace(/\u00a0/g, " ").replace(/^="([^"]*)"$/, "$1").normalize();
  if (text === undefined || column.missing.includes(text)) return null;
  const isDigits = /^(?=.*\d)[-\d]*(\.[-\d]*)?$/.test(text);
  if (typeof value !== "string" && typeof value !== "boolean" && !(column.takesNumbers && isDigits))
    throw new TypeError(name + ": pass " + text + " as text, spelt as it was in the file");
  if (column.exact?.includes(text)) return text;
  // 01002, 1002 and 1002.0 are one code.
  if (isDigits) return column.spellings.get((text.includes(".") ? text : text + ".").replace(/^0+|0+$/g, "")) ?? text;
  return column.spellings.get(column.keepsCase ? text : text.toLowerCase().replace(/\u03c2/g, "\u03c3")) ?? text;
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
  read(reader, name, settings) {
    const column = settings.length > 0 ? [`{ ${settings.map((setting) => setting.join(": ")).join(", ")} }`] : [];
    return `read${reader[0].toUpperCase()}${reader.slice(1)}(${["row", name, ...column].join(", ")})`;
  },
  map: (pairs) => `new Map<string, string>([${pairs.map((pair) => `[${pair.join(", ")}]`).join(", ")}])`,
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
export function toTypeScript(portable: PortableTree, options: CodeOptions = {}): string {
  return writeModule(portable, typescript, options);
}
