import { group } from "d3-array";
import { foldCase, isDigits, keyOf } from "../../../model/saved/categories";
import type { SqlDialect } from "../dialect";
import { caseOf, listOf, refusal, type Cleaning } from "./steps";

/** The only letter whose lower case is two characters. */
const DOTTED_I = "İ";
const LAST_CASED_LETTER = 0x1e943;
/** Digits that a spreadsheet may have wrapped as ="007". */
const CODE = /^0\d+$|^\d{16,}$/;
/** With more categories, one look-up spares a cell that is spelt as at the fit a test for each. */
const FEW_LEVELS = 50;

let otherCases: Map<string, string[]> | undefined;

/** The category that a cell stands for, as `matchCategory` gives it. */
export function cleanCategory(cleaning: Cleaning): string {
  const { variable, dialect, source, step } = cleaning;
  const { levels, missing, matching, takesNumbers } = variable;
  const hasCodes = levels.some((level) => CODE.test(level));
  // Few databases can normalise text, so accents are listed both composed and decomposed.
  const writingsOf = (level: string): string[] => [level, level.normalize("NFD"), ...(hasCodes ? [`="${level}"`] : [])];
  const trimmed = dialect.asText(takesNumbers ? (dialect.fromBit?.(source) ?? source) : source);
  const hasSpaces = [...levels, ...missing].some((each) => each.includes(" "));
  const text = step(hasSpaces ? `REPLACE(${trimmed}, ${dialect.text("\u00a0")}, ' ')` : trimmed);

  const keysOf = [...group(matching.byKey, ([, level]) => level)].map(([level, entries]) => {
    const keys = [
      ...entries.map(([key]) => key),
      ...writingsOf(level).map((each) => keyOf(each, matching.ignoresCase)),
    ];
    return { level, keys: [...new Set(keys)] };
  });
  const allKeys = keysOf.flatMap(({ keys }) => keys);
  const folded = matching.ignoresCase ? foldedFor(allKeys, text, dialect) : text;
  const keyed = allKeys.some((key) => key === "." || isDigits(key)) ? withoutZeros(text, folded, dialect) : folded;
  const key = keyed === text ? text : step(keyed);
  const hasKey = (keys: string[]): string => {
    const words = keys.map((each) => [...each]);
    const needsPattern = (letter: string): boolean => letter > "~" && casesOf(letter).length > 0;
    if (!dialect.matchesAny || !matching.ignoresCase || !words.flat().some(needsPattern))
      return `${key} IN ${listOf(keys, dialect)}`;
    return dialect.matchesAny(
      key,
      words.map((word) => word.map((letter) => [letter, ...casesOf(letter)])),
    );
  };
  // A number with an exponent has lost digits.
  const isLossy = dialect.isNumber(source) + (takesNumbers ? ` AND ${dialect.matches(text, "[eE]")}` : "");
  return caseOf(
    [
      `${text} IS NULL OR ${text} IN ${listOf(["", ...missing, ...(hasCodes ? ['=""'] : [])], dialect)} THEN NULL`,
      `${isLossy}\n      THEN ${refusal(cleaning, "must be loaded as text, not as a number", text, "text")}`,
      levels.length > FEW_LEVELS && `${text} IN ${listOf(levels, dialect)} THEN ${text}`,
      ...[...matching.exact].map(
        (level) => `${text} IN ${listOf(writingsOf(level), dialect)} THEN ${dialect.text(level)}`,
      ),
      ...keysOf.map(({ level, keys }) => `${hasKey(keys)} THEN ${dialect.text(level)}`),
    ],
    text,
  );
}

/** Follows `keyOf`. Every database can trim spaces, so zeros become spaces for it. */
function withoutZeros(text: string, otherwise: string, { matches, concat }: SqlDialect): string {
  const trimmed = (digits: string): string => `REPLACE(LTRIM(RTRIM(REPLACE(${digits}, '0', ' '))), ' ', '0')`;
  return caseOf(
    [
      `${matches(text, "[^0-9.-]")} OR ${matches(text, "[.].*[.]")} OR NOT ${matches(text, "[0-9]")}\n      THEN ${otherwise}`,
      `${matches(text, "[.]")} THEN ${trimmed(text)}`,
    ],
    trimmed(concat([text, "'.'"])),
  );
}

/** Folds just the letters that the keys have, since LOWER differs by database and locale. */
function foldedFor(keys: string[], text: string, dialect: SqlDialect): string {
  const letters = [...new Set(keys.join(""))].sort();
  const pairs = letters.flatMap((letter) => casesOf(letter).map((other) => [other, letter]));
  const dotted = foldCase(DOTTED_I);
  const undotted = [...dotted].every((letter) => letters.includes(letter))
    ? `REPLACE(${text}, ${dialect.text(DOTTED_I)}, ${dialect.text(dotted)})`
    : text;
  if (pairs.length === 0) return undotted;
  return dialect.translate(
    undotted,
    pairs.map(([from]) => from),
    pairs.map(([, to]) => to),
  );
}

/** The letters that fold to this one. */
function casesOf(letter: string): string[] {
  if (!otherCases) {
    otherCases = new Map();
    for (let point = 0; point <= LAST_CASED_LETTER; point++) {
      const other = String.fromCodePoint(point);
      const folded = foldCase(other);
      if (folded !== other && other === other.normalize())
        otherCases.set(folded, [...(otherCases.get(folded) ?? []), other]);
    }
  }
  return otherCases.get(letter) ?? [];
}
