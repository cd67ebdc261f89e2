import { eachInBlocks, type Steps } from "../../runtime/steps";
import { hashOf } from "./tally";

/** Words in lower, upper or title case. Shorter text, digits and mixed case such as mW suggest a code. */
const WORDS = /^(?:(?:\p{Lu}+|\p{Lu}?\p{Ll}+)(?:[-\s'’_/&.,()]+|$))+$/u;
const SHORT_WORDS = /^(no|ok|up|on|ja|si|sí)$/i;
const INITIALS = /^([yn]+|[tf]+|[mf]+)$/i;

/** The groups of levels that differ only by letter case, as positions. */
export function* caseVariants(levels: string[]): Steps<number[][]> {
  // Levels whose hash is theirs alone have no variant, which keeps most of a long column out of the maps.
  const shift = Math.clz32(16 * levels.length + 1);
  const hashCounts = new Uint8ClampedArray(2 ** (32 - shift));
  const slots = new Int32Array(levels.length);
  yield* eachInBlocks(levels.length, (position) => {
    slots[position] = hashOf(levels[position].toLowerCase()) & (hashCounts.length - 1);
  });
  for (const slot of slots) hashCounts[slot]++;
  const firstOf = new Map<string, number>();
  const groups = new Map<number, number[]>();
  yield* eachInBlocks(levels.length, (position) => {
    if (hashCounts[slots[position]] < 2) return;
    const folded = levels[position].toLowerCase();
    const first = firstOf.get(folded);
    if (first === undefined) firstOf.set(folded, position);
    else if (groups.has(first)) groups.get(first)!.push(position);
    else groups.set(first, [first, position]);
  });
  return [...groups.values()];
}

/** Beyond this many levels, similar ones are to be expected. */
const MOST_COMPARED = 1000;

/** Two levels that differ only by a final full stop, doubled spaces or full-width letters, if there are any. */
export function lookalikes(levels: string[]): [string, string] | undefined {
  if (levels.length > MOST_COMPARED) return undefined;
  const firstOf = new Map<string, string>();
  for (const level of levels) {
    const plain = level
      .normalize("NFKC")
      .replace(/\s+/g, " ")
      .replace(/(?<=\p{L})\.$/u, "");
    const twin = firstOf.get(plain);
    if (twin !== undefined) return [twin, level];
    firstOf.set(plain, level);
  }
  return undefined;
}

/** For each group of a column's variants, whether they are words typed carelessly, rather than codes in which case matters. */
export function whichAreWords(variants: string[][], levels: string[]): boolean[] {
  if (levels.every((level) => level.length === 1) && INITIALS.test(levels.join(""))) return variants.map(() => true);
  const isWord = (text: string): boolean => SHORT_WORDS.test(text) || (text.length > 2 && WORDS.test(text));
  const isPhrase = (text: string): boolean => /\s/.test(text) && /\p{L}{3}/u.test(text);
  const areWords = variants.map((group) => group.every((text) => isPhrase(text) || isWord(text)));
  // Among codes, a few look like words by chance.
  return areWords.filter(Boolean).length >= variants.length / 2 ? areWords : variants.map(() => false);
}
