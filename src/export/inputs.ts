import { answerOf } from "../wording/answer";
import { formatValue, oneLine } from "../wording/format";
import { isDigits, keyOf } from "../model/saved/categories";
import { inputsOf, type Input, type PortableTree } from "../model/saved/portable-tree";
import type { ColumnReading, ScoringOptions } from "../model/saved/reading";
import { largestFraction, percentShift, thousandsBelow, unitOf } from "../model/saved/units";
import type { Tree } from "../model/tree";
import { InputError } from "../protocol/errors";
import { wordSize } from "../wording/node";
import { wordFacts } from "../wording/tree";

export type InputKind = "number" | "category" | "date" | "datetime" | "time";
export type CodeOptions = Pick<ScoringOptions, "percent">;

/**
 * A column as SQL and generated code see it. They get a cell at a time, perhaps already typed by some loader, so they
 * refuse whatever could be read in two ways.
 */
export interface Variable extends Input {
  kind: InputKind;
  /** See `idMaker`. */
  id: string;
  /** The sign that may stand beside a number. */
  unit?: string;
  /** How many places the decimal point moves right in a number with a percent sign, and in one without. */
  shifts: { signed: number; unsigned: number };
  /** A number without its percent sign is refused up to this size, since it may be a fraction. */
  largestFraction?: number;
  /** Whether text such as 1,234 is sure to be thousands, and not three decimals. */
  takesLoneGroup: boolean;
  /** A number with decimals is refused from 1 up to this size, since it may be misread thousands. */
  thousandsBelow?: number;
  /** Whether a category can still be told once a loader has made it a number. */
  takesNumbers: boolean;
}

/**
 * Whether the exports follow each part of a column's definition. A tree with a part that they do not follow is refused.
 * A new spelling of a cell needs nothing here, since the exports raise an error at any text that they cannot read.
 */
const FOLLOWED: Record<keyof ColumnReading, boolean> = {
  name: true,
  type: true,
  format: true,
  missing: true,
  missingValues: true,
  spelling: true,
  compactDates: true,
  datePattern: false,
  plain: true,
  whole: true,
  binary: true,
  mixedUnits: true,
  upTo: true,
  foldsCase: true,
  categories: true,
};

/** In lower case: the usual texts that are missing among numbers and dates. */
export const MISSING_WORDS = [
  "",
  ..."? - -- . .. na n/a n.a. #n/a #na <na> nan -nan nat null (null) \\n none nil missing undefined".split(" "),
  ..."#div/0! #value! inf -inf infinity -infinity".split(" "),
];

const LONGEST_ID = 40;
/** A double holds this many digits exactly. */
const EXACT_DIGITS = 15;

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
export function variablesOf(portable: PortableTree, options: CodeOptions, reserved?: string[]): Map<string, Variable> {
  const idOf = idMaker(reserved);
  return new Map(inputsOf(portable).map((input) => [input.name, variableOf(input, idOf(input.name), options)]));
}

function variableOf(input: Input, id: string, { percent }: CodeOptions): Variable {
  const parts = Object.keys(FOLLOWED) as (keyof ColumnReading)[];
  if (parts.some((part) => !FOLLOWED[part] && input[part] !== undefined) || input.format?.duration)
    throw new InputError(`SQL and code cannot read "${input.name}" as the tree does. Score it with Predict instead.`);
  const { whole = false, levels, matching } = input;
  const fitted = unitOf(input);
  const unit = fitted ?? (percent && "%");
  const codes = levels.filter(isDigits);
  return {
    ...input,
    id,
    kind: input.format?.calendar ?? input.type,
    unit,
    shifts: { signed: percentShift(input, unit === "%", percent), unsigned: percentShift(input, false, percent) },
    largestFraction: fitted === "%" && !percent ? largestFraction(input) : undefined,
    takesLoneGroup: whole || /\p{Sc}/u.test(fitted ?? ""),
    thousandsBelow: percent && fitted === "%" ? undefined : thousandsBelow(input),
    takesNumbers:
      (codes.length > 0 || matching.byKey.has(keyOf("1"))) &&
      codes.every((code) => !matching.exact.has(code) && keyOf(code).length <= EXACT_DIGITS + 1),
  };
}

/** Users' text, quoted and on one line, so that it cannot end or extend a line comment. */
export function inComment(text: string): string {
  return `"${oneLine(text)}"`;
}

export function wordOrigin(tree: Tree): string {
  const verb = tree.imported?.kind === "boosted" ? "Gives what one tree adds to" : "Predicts";
  const steps = tree.notes.some(({ kind }) => kind === "transformed") ? ", on the transformed columns" : "";
  return `${verb} ${inComment(tree.target)}${steps}: ${oneLine(wordFacts(tree, tree.nodes[0]).join(", "))}.`;
}

/** For a comment beside a leaf's number. */
export function wordLeaf(tree: Tree, id: number): string {
  const answer = answerOf(tree.nodes[id], tree);
  const worded = typeof answer === "string" ? inComment(answer) : formatValue(answer, tree.targetFormat);
  return `${worded}, ${wordSize(tree.nodes[id])}`;
}

/** What a header says about a column besides its type. */
export function wordReading({ kind, unit, shifts, matching, missingValues }: Variable): string {
  const form = shifts.signed === shifts.unsigned ? "" : ", so that 0.95 is 95%";
  return [
    unit && kind === "number" ? `, with or without ${inComment(unit)}${form}` : "",
    kind === "category" && matching.ignoresCase ? ", in any letter case" : "",
    missingValues && kind === "number" ? `; ${missingValues.join(" or ")} means missing` : "",
  ].join("");
}
