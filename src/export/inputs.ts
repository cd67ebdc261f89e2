import { oneLine } from "../wording/format";
import { inputsOf, type Input, type PortableTree } from "../model/saved/portable-tree";
import { foldCase } from "../model/saved/categories";
import type { Tree } from "../model/tree";
import { wordFacts } from "../wording/tree";

export type InputKind = "number" | "category" | "date" | "datetime" | "time";

/** A column as generated code sees it. */
export interface Variable extends Input {
  kind: InputKind;
  /** See `idMaker`. */
  id: string;
  /** The categories for false and true, if the column has such a pair. Loaders often turn them into booleans. */
  booleans?: [string, string];
}

const LONGEST_ID = 40;
const BOOLEAN_WORDS = [
  ["false", "true"],
  ["no", "yes"],
  ["f", "t"],
  ["n", "y"],
];

/** Turns each name it is given into another id of lower-case ASCII letters, digits and underscores. */
export function idMaker(reserved: string[] = []): (name: string) => string {
  const taken = new Set(reserved);
  return (name) => {
    const words = name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z\d]+/g);
    const base = (words?.join("_") ?? "column").replace(/^\d/, "x$&").slice(0, LONGEST_ID);
    let id = base;
    for (let copy = 2; taken.has(id); copy++) id = `${base}_${copy}`;
    taken.add(id);
    return id;
  };
}

/** The used columns by name. No id is one of `reserved`. */
export function variablesOf(portable: PortableTree, reserved?: string[]): Map<string, Variable> {
  const idOf = idMaker(reserved);
  return new Map(
    inputsOf(portable).map((input) => {
      const kind = input.format?.calendar ?? input.type;
      return [input.name, { ...input, kind, id: idOf(input.name), booleans: booleansOf(input.levels) }];
    }),
  );
}

function booleansOf(levels: string[]): Variable["booleans"] {
  return BOOLEAN_WORDS.map((pair) => pair.map((word) => levels.find((level) => foldCase(level) === word))).find(
    (pair): pair is [string, string] => !pair.includes(undefined),
  );
}

/** A category as it is compared with a cleaned cell. No cell starts with a space, so one marks those that keep their case. */
export function comparable(level: string, { foldsCase, keepCase }: Input): string {
  if (keepCase.has(level)) return ` ${level}`;
  return foldsCase ? foldCase(level) : level;
}

/** Users' text, quoted and on one line, so that it cannot end or extend a line comment. */
export function inComment(text: string): string {
  return `"${oneLine(text)}"`;
}

export function wordOrigin(tree: Tree): string {
  return `Predicts ${inComment(tree.target)}: ${oneLine(wordFacts(tree, tree.nodes[0]).join(", "))}.`;
}

/** What a header says about a column besides its type. */
export function wordReading({ format, foldsCase, missingValues }: Input): string {
  const unit = format?.prefix ?? format?.suffix;
  return [
    unit ? `, without the ${inComment(unit.trim())}` : "",
    foldsCase ? ", in any letter case" : "",
    missingValues && !format?.calendar ? `; ${missingValues.join(" or ")} means missing` : "",
  ].join("");
}
