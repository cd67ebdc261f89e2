import { group } from "d3-array";

/** Words for false and true. Programs turn any of these pairs into another. */
export const BOOLEAN_PAIRS = [
  ["false", "true"],
  ["no", "yes"],
  ["f", "t"],
  ["n", "y"],
  ["0", "1"],
];
/** Digits that some program may take for a number, and so write with other zeros. */
const DIGITS = /^(?=.*\d)[-\d]*(\.[-\d]*)?$/;

/**
 * Which cleaned cells stand for which of a column's categories. It is plain data, so that SQL and generated code follow
 * the same rule as `matchCategory`.
 */
export interface CategoryMatching {
  /** False where the fit told letter cases apart and merged none, as among the codes AA and Aa. */
  ignoresCase: boolean;
  /** The categories that share their key with another, such as 007 and 7. They match only as they are. */
  exact: Set<string>;
  /** Every other category by its key, and a pair such as No and Yes by the keys of the other pairs too. */
  byKey: Map<string, string>;
}

/** What the spellings of a category share where letter case is folded. Each letter folds alone, so SQL can follow. */
export function foldCase(text: string): string {
  return text.toLowerCase().replaceAll("ς", "σ");
}

export function isDigits(text: string): boolean {
  return DIGITS.test(text);
}

/** What all spellings of a category share. Digits get a point and lose their outer zeros: 01002 and 1002.0 give "1002.". */
export function keyOf(text: string, ignoresCase: boolean = true): string {
  if (!isDigits(text)) return ignoresCase ? foldCase(text) : text;
  const pointed = text.includes(".") ? text : `${text}.`;
  return pointed.replace(/^0+/, "").replace(/(?<!0)0+$/, "");
}

/** The categories that differ from another only by letter case or zeros. */
export function lookalikesAmong(levels: string[]): string[] {
  return [...group(levels, (level) => keyOf(level)).values()].filter(({ length }) => length > 1).flat();
}

/** The categories for false and true, if they are among these. */
export function booleansAmong(levels: string[]): string[] | undefined {
  const byKey = group(levels, (level) => keyOf(level));
  // Among other codes, 0 and 1 are no pair.
  const pairs = BOOLEAN_PAIRS.filter(([no]) => levels.length === 2 || !isDigits(no));
  const found = pairs.map((pair) => pair.map((word) => byKey.get(keyOf(word))));
  return found.find((pair) => pair.every((spellings) => spellings?.length === 1))?.flatMap((spellings) => spellings!);
}

/** @param mergedCase Whether the fit merged spellings such as Yes and YES. */
export function matchingOf(levels: string[], mergedCase: boolean): CategoryMatching {
  const lookalikes = lookalikesAmong(levels);
  const ignoresCase = mergedCase || lookalikes.every(isDigits);
  const exact = new Set(lookalikes);
  const byKey = new Map(levels.filter((level) => !exact.has(level)).map((level) => [keyOf(level, ignoresCase), level]));
  const taken = new Set(levels.map((level) => keyOf(level)));
  // Beside a third category, 0 and 1 could be any numbering of the three, and F could be a grade.
  const pairs = levels.length === 2 ? BOOLEAN_PAIRS : BOOLEAN_PAIRS.slice(0, 2);
  booleansAmong(levels)?.forEach((level, truth) => {
    for (const key of pairs.map((pair) => keyOf(pair[truth]))) if (!taken.has(key)) byKey.set(key, level);
  });
  return { ignoresCase, exact, byKey };
}

/** The category that a cleaned cell stands for. An unseen one is the cell itself. */
export function matchCategory(text: string, { ignoresCase, exact, byKey }: CategoryMatching): string {
  return exact.has(text) ? text : (byKey.get(keyOf(text, ignoresCase)) ?? text);
}
