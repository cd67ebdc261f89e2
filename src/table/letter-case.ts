import { pacedEach, type Pace } from "./pace";

/** Words in lower, upper or title case. Shorter text, digits and mixed case such as mW suggest a code. */
const WORDS = /^(?:(?:\p{Lu}+|\p{Lu}?\p{Ll}+)(?:[-\s'’_/&.,()]+|$))+$/u;
const SHORT_WORDS = /^(no|ok|up|on|ja|si|sí)$/i;
const INITIALS = /^([yn]+|[tf]+|[mf]+)$/i;

/** The groups of levels that differ only by letter case, as positions. */
export async function caseVariants(levels: string[], pace: Pace): Promise<number[][]> {
  const firstOf = new Map<string, number>();
  const groups = new Map<number, number[]>();
  await pacedEach(levels.length, pace, (position) => {
    const folded = levels[position].toLowerCase();
    const first = firstOf.get(folded);
    if (first === undefined) firstOf.set(folded, position);
    else if (groups.has(first)) groups.get(first)!.push(position);
    else groups.set(first, [first, position]);
  });
  return [...groups.values()];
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
