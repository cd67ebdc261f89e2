import { greatest, sum } from "d3-array";
import { BOOLEAN_PAIRS } from "../../model/saved/categories";
import { ALWAYS } from "./cells/missing";

const WORDS = new Map(BOOLEAN_PAIRS.flatMap((pair) => pair.map((word, truth) => [word, { pair, truth }])));
/** Every word in three letter cases, and a few ways to be missing. */
const MOST_SPELLINGS = 40;

/** A column of 0 and 1 that has passed through floats has 0.0 and 1.0. */
function wordOf(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/^([01])\.0$/, "$1");
}

/** 0 for a word for false, and 1 for a word for true. */
export function truthOf(text: string): number | undefined {
  return WORDS.get(wordOf(text))?.truth;
}

/** Whether texts are all words for true or false, and not only digits. A lone letter may be a grade or a code. */
export function areBooleans(texts: string[]): boolean {
  if (texts.length > MOST_SPELLINGS) return false;
  const words = texts
    .map((text) => text.trim())
    .filter((text) => !ALWAYS.has(text) && text !== "NA")
    .map(wordOf);
  const isWhole = (word: string): boolean => WORDS.get(word)!.pair.every((each) => words.includes(each));
  return (
    words.every((word) => WORDS.has(word) && (!/^\D$/.test(word) || isWhole(word))) &&
    words.some((word) => /\D/.test(word)) &&
    words.some(isWhole)
  );
}

/**
 * Respells a column of TRUE, yes and 1 with its commonest pair of words. Returns the spellings of one merged class.
 * @param present The positions in `texts` that are not missing.
 */
export function mergeBooleans(texts: string[], counts: number[], present: number[]): string[] | undefined {
  if (present.length <= 2 || !areBooleans(present.map((number) => texts[number]))) return undefined;
  const numbersOf = (word: string): number[] => present.filter((number) => wordOf(texts[number]) === word);
  const pairs = BOOLEAN_PAIRS.filter((pair) => pair.some((word) => numbersOf(word).length > 0));
  if (pairs.length < 2) return undefined;
  const rowsOf = (pair: string[]): number =>
    pair[0] === "0" ? 0 : sum(pair.flatMap(numbersOf), (number) => counts[number]);
  const chosen = greatest(
    pairs.filter((pair) => pair.every((word) => numbersOf(word).length > 0)),
    rowsOf,
  )!;
  const names = chosen.map(
    (word) =>
      texts[
        greatest(
          numbersOf(word).sort((a, b) => (texts[a] < texts[b] ? -1 : 1)),
          (number) => counts[number],
        )!
      ],
  );
  const classes = names.map((name, truth) => [
    ...new Set([
      name,
      ...present
        .map((number) => texts[number])
        .filter((text) => truthOf(text) === truth)
        .sort(),
    ]),
  ]);
  for (const number of present) texts[number] = names[truthOf(texts[number])!];
  return classes[1].length > 1 ? classes[1] : classes[0];
}
