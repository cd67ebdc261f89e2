import { formatValue } from "../../wording/format";
import { unseenChild } from "../../model/condition";
import type { PortableTree } from "../../model/saved/portable-tree";
import { answerOf } from "../../wording/answer";
import { classShares, type Tree } from "../../model/tree";
import {
  inComment,
  MISSING_WORDS,
  variablesOf,
  wordLeaf,
  wordOrigin,
  wordReading,
  type CodeOptions,
  type InputKind,
  type Variable,
} from "../inputs";
import { ifElseChainOf, type Test } from "../if-else-chain";

/** Beyond this, nobody reads the rules, and compilers do better with a table than with a long function. */
const MOST_LEAVES_AS_RULES = 200;

export const TABLE_KEY = [
  "A leaf is its number. A split lists its input, the next node for a missing value and the next for any other,",
  "and then the exceptions: a threshold and the node for values up to it, or categories, each with its node.",
];

export const LEAVES_KEY = "For each leaf, its prediction and then its share of each class, if there are classes.";

export type Reader = "number" | "moment" | "category";

/** What differs between programming languages. Literals are JSON, which both accept. */
export interface Language {
  comment: string;
  indent: string;
  reserved: string[];
  types: Record<InputKind, string>;
  /** What the header says about calling the function. */
  usage: string[];
  words: { or: string; and: string; false: string; true: string };
  /** The source of each reader, and of what they share. */
  helpers: Record<Reader | "shared", string>;
  imports?(parts: (Reader | "table")[]): string[];
  /** A call of a reader. Settings are named in camel case. */
  read(reader: Reader, name: string, settings: [name: string, value: string][]): string;
  /** A look-up from the first literal of each pair to the second. */
  map(pairs: string[][]): string;
  /** Texts that the language's usual loader turns into NaN. */
  loadedAsNaN?: string[];
  constant(name: string, value: string): string;
  variable(name: string, value: string): string;
  isMissing(x: string, is: boolean): string;
  isAmong(x: string, literals: string[], is: boolean): string;
  /** The lines before and after a block that runs if the test passes. */
  branch(test: string): [string, string?];
  give(value: string): string;
  /** The public functions. `body` finds a row's leaf. */
  functions(body: string[], returns: "string" | "number", hasClasses: boolean): string[];
  /** The classes, if any, and an object literal with each leaf's answer and then its share of each class. */
  leaves(classes: string | undefined, entries: string, returns: "string" | "number"): string;
  /** A large tree as data, laid out as `TABLE_KEY` says, and a walk down it. */
  table(nodes: string[], inputs: string): { definition: string; body: string[] };
  /** Joins the file's top-level parts. */
  gap: string;
}

export function writeModule(portable: PortableTree, language: Language, options: CodeOptions): string {
  const { tree } = portable;
  const variables = variablesOf(portable, options, language.reserved);
  const all = [...variables.values()];
  const { constants, reads } = readInputs(all, language);
  const table =
    tree.leaves > MOST_LEAVES_AS_RULES
      ? language.table(tableRows(tree, all), `[${all.map(({ id }) => id).join(", ")}]`)
      : undefined;
  const body = [...reads, ...(reads.length > 0 ? [""] : []), ...(table?.body ?? rules(tree, 0, variables, language))];
  const returns = typeof answerOf(tree.nodes[0], tree) as "string" | "number";
  const readers = [...new Set(all.map(readerOf))].sort();
  const imports = language.imports?.(table ? [...readers, "table"] : readers) ?? [];
  const parts = [
    [header(tree, all, language), imports.join("\n"), constants.join("\n")].filter(Boolean).join("\n\n"),
    ...language.functions(
      body.map((line) => line && language.indent + line),
      returns,
      tree.classes !== undefined,
    ),
    language.leaves(tree.classes && listOf(tree.classes), leafEntries(tree, language), returns),
    ...readers.map((reader) => language.helpers[reader]),
    readers.length > 0 ? language.helpers.shared : "",
    table?.definition,
  ];
  return `${parts.filter(Boolean).join(language.gap)}\n`;
}

function readerOf({ kind }: Variable): Reader {
  return kind === "number" || kind === "category" ? kind : "moment";
}

function header(tree: Tree, variables: Variable[], { comment, usage, types }: Language): string {
  const columns = variables.map((each) => `  ${inComment(each.name)}: ${types[each.kind]}${wordReading(each)}`);
  // Python takes "coding: …" in the first two lines for an instruction, so users' text comes later.
  const lines = ["A decision tree from SplitLens.", "", wordOrigin(tree), "", ...usage, ...columns];
  return lines.map((line) => `${comment} ${line}`.trimEnd()).join("\n");
}

/** JSON, with an exponent on a huge whole number: Python would read its digits as an integer that is not this double. */
function literal(value: string | number): string {
  const isHuge = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isHuge ? value.toExponential() : JSON.stringify(value);
}

function listOf(values: (string | number)[]): string {
  return `[${values.map(literal).join(", ")}]`;
}

function leafEntries(tree: Tree, { indent }: Language): string {
  const entries = tree.nodes.flatMap((node, id) =>
    node.split ? [] : `${indent}${id}: ${listOf([answerOf(node, tree), ...classShares(node)])},\n`,
  );
  return `{\n${entries.join("")}}`;
}

function readInputs(variables: Variable[], language: Language): { constants: string[]; reads: string[] } {
  const names = new Map<string, string>();
  const constant = (base: string, value: string): string => {
    const count = [...names.values()].filter((name) => name.replace(/_\d+$/, "") === base).length;
    if (!names.has(value)) names.set(value, count > 0 ? `${base}_${count + 1}` : base);
    return names.get(value)!;
  };
  const reads = variables.map((each) => {
    const settings = Object.entries(settingsOf(each, language, constant)).flatMap(
      ([name, value]): [string, string][] => {
        if (value === undefined || value === false || (Array.isArray(value) && value.length === 0)) return [];
        return [[name, value === true ? language.words.true : Array.isArray(value) ? listOf(value) : value]];
      },
    );
    return language.variable(each.id, language.read(readerOf(each), JSON.stringify(each.name), settings));
  });
  const constants = [...names].map(([value, name]) => language.constant(name, value));
  const hasValues = variables.some(({ kind }) => kind !== "category");
  return {
    reads,
    constants: [...(hasValues ? [language.constant("MISSING_WORDS", listOf(MISSING_WORDS))] : []), ...constants],
  };
}

/** What a reader is told about a column. A string is source code, and a setting that is empty or false is left out. */
function settingsOf(
  variable: Variable,
  language: Language,
  constant: (base: string, value: string) => string,
): Record<string, string | boolean | (string | number)[] | undefined> {
  const { kind, matching, unit, shifts, largestFraction } = variable;
  if (kind === "category") {
    return {
      missing: constant("MISSING", listOf(variable.missing)),
      spellings: constant("SPELLINGS", language.map([...matching.byKey].map((pair) => pair.map(literal)))),
      exact: [...matching.exact],
      keepsCase: !matching.ignoresCase,
      takesNumbers: variable.takesNumbers,
      refusesNan: variable.levels.some((level) => language.loadedAsNaN?.includes(level)),
    };
  }
  const missing = variable.missing.filter((token) => !MISSING_WORDS.includes(token.toLowerCase()));
  const common = { missing, markers: variable.missingValues };
  if (kind !== "number") return { ...common, isTime: kind === "time" };
  return {
    ...common,
    comma: variable.spelling === "comma",
    takesLoneGroup: variable.takesLoneGroup,
    thousandsBelow: variable.thousandsBelow?.toString(),
    binary: variable.binary,
    unit: unit && literal(unit),
    largestFraction: largestFraction === undefined ? undefined : literal(largestFraction),
    shifts: shifts.signed === shifts.unsigned ? undefined : [shifts.unsigned, shifts.signed],
  };
}

function rules(tree: Tree, top: number, variables: Map<string, Variable>, language: Language): string[] {
  const { comment, indent } = language;
  const { branches, last } = ifElseChainOf(tree, top);
  const lines = branches.flatMap(({ test, to }) => {
    const variable = variables.get(test.column)!;
    const [open, close] = language.branch(writeTest(test, variable, language));
    const { values } = test;
    const date = variable.type === "date" && typeof values === "object" && "threshold" in values;
    return [
      date ? `${open}  ${comment} ${formatValue(values.threshold, variable.format)}` : open,
      ...rules(tree, to, variables, language).map((line) => indent + line),
      ...(close ? [close] : []),
    ];
  });
  return [...lines, `${language.give(String(last))}  ${comment} ${wordLeaf(tree, last)}`];
}

function writeTest({ values, takesMissing }: Test, variable: Variable, language: Language): string {
  const { words, isMissing } = language;
  const x = variable.id;
  if (values === "none") return takesMissing ? isMissing(x, true) : words.false;
  if (values === "all") return takesMissing ? words.true : isMissing(x, false);
  const literals = "levels" in values ? values.levels.map((level) => JSON.stringify(level)) : [];
  const test =
    "threshold" in values
      ? `${x} ${values.above ? ">" : "<="} ${literal(values.threshold)}`
      : language.isAmong(x, literals, !values.except);
  return `${isMissing(x, takesMissing)} ${takesMissing ? words.or : words.and} ${test}`;
}

function tableRows(tree: Tree, variables: Variable[]): string[] {
  const positions = new Map(variables.map(({ name }, position) => [name, position]));
  return tree.nodes.map(({ split, children }, id) => {
    if (!split) return String(id);
    const position = positions.get(split.column)!;
    const groups = split.groups?.flatMap((group, child) => group.map((level) => [level, children[child]]));
    const otherwise = children[groups ? unseenChild(split) : 1];
    const test =
      split.threshold === undefined ? JSON.stringify(groups ?? []) : `${literal(split.threshold)},${children[0]}`;
    return `[${position},${children[split.missing]},${otherwise},${test}]`;
  });
}
