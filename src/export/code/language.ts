import { countOf, formatValue } from "../../wording/format";
import { unseenChild } from "../../model/condition";
import type { PortableTree } from "../../model/saved/portable-tree";
import { answerOf } from "../../wording/answer";
import { classShares, type Tree } from "../../model/tree";
import { comparable, inComment, variablesOf, wordOrigin, wordReading, type InputKind, type Variable } from "../inputs";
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
  read(reader: Reader, name: string, settings: string[]): string;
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

export function writeModule(portable: PortableTree, language: Language): string {
  const { tree } = portable;
  const variables = variablesOf(portable, language.reserved);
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
  const lists = new Map<string, string>();
  const { words } = language;
  const settingsOf = ({
    kind,
    missing,
    missingValues,
    spelling,
    foldsCase,
    keepCase,
    booleans,
  }: Variable): string[] => {
    if (kind !== "category") {
      const mark = kind === "number" && spelling === "comma";
      return [...(missingValues || mark ? [listOf(missingValues ?? [])] : []), ...(mark ? ['","'] : [])];
    }
    const list = listOf(missing);
    if (!lists.has(list)) lists.set(list, lists.size > 0 ? `MISSING_${lists.size + 1}` : "MISSING");
    const optional = [foldsCase ? words.true : words.false, listOf(booleans ?? []), listOf([...keepCase])];
    return [lists.get(list)!, ...optional.slice(0, keepCase.size > 0 ? 3 : booleans ? 2 : foldsCase ? 1 : 0)];
  };
  const reads = variables.map((each) =>
    language.variable(each.id, language.read(readerOf(each), JSON.stringify(each.name), settingsOf(each))),
  );
  return { reads, constants: [...lists].map(([list, name]) => language.constant(name, list)) };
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
  const leaf = tree.nodes[last];
  const answer = answerOf(leaf, tree);
  const worded = typeof answer === "string" ? inComment(answer) : formatValue(answer, tree.targetFormat);
  return [...lines, `${language.give(String(last))}  ${comment} ${worded}, ${countOf(leaf.rows, "row")}`];
}

function writeTest({ values, takesMissing }: Test, variable: Variable, language: Language): string {
  const { words, isMissing } = language;
  const x = variable.id;
  if (values === "none") return takesMissing ? isMissing(x, true) : words.false;
  if (values === "all") return takesMissing ? words.true : isMissing(x, false);
  const literals = "levels" in values ? values.levels.map((level) => JSON.stringify(comparable(level, variable))) : [];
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
    const groups = split.groups?.flatMap((group, child) =>
      group.map((level) => [comparable(level, variables[position]), children[child]]),
    );
    const otherwise = children[groups ? unseenChild(split) : 1];
    const test =
      split.threshold === undefined ? JSON.stringify(groups ?? []) : `${literal(split.threshold)},${children[0]}`;
    return `[${position},${children[split.missing]},${otherwise},${test}]`;
  });
}
