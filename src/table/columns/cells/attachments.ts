/** A number's text, apart from what was written around it. */
export interface Attached {
  /** With its sign, its marks and any currency or percent sign. */
  number: string;
  /** What to add to the last digit's place: -0.5 for "less than" and 0.5 for "more than", so that the order holds. */
  nudge: number;
  /** How many places a word such as k or bn moves the decimal point. */
  places: number;
  isDebit: boolean;
  /** With the space before it, if it had one. */
  unit?: string;
}

const BOUND = String.raw`[<>]=?|[≤≥~≈]|[Uu]nder|[Oo]ver|[Bb]elow|[Aa]bove|(?:[Ll]ess|[Mm]ore|[Gg]reater) [Tt]han`;
const NUMBER = String.raw`[^\p{L}\d<>]{0,3}\d(?:[\d.,'’\s]{0,30}\d)?(?:[eE][-+]\d{1,3})?(?:\s?[%\p{Sc}])?\)?`;
/** A B needs a decimal or a currency before it, since 221B is an address. The k of kg belongs to the unit. */
const MAGNITUDE = String.raw`(?:(?<!\d{5})[kKM]|(?<=[.,]\d+|\p{Sc}[\d,]+)B|\s?(?:thousand|million|billion|bn))(?!\p{L})`;
const SIDE = String.raw`DR|CR|Dr|Cr`;
/** Footnote marks, a margin of error, and the letters for estimated, provisional, revised and so on. */
const FLAG = String.raw`\s?(?:[*†‡]+|\([^()]{1,12}\)|\[[^\]]{1,12}\]|(?:±|\+/-)\s?[\d.,]+)|\s(?:[bcepru]{1,2}|[EPR])`;
/** Nearly anything, such as `sq ft` or `/10`: it is the whole column that must agree on it. */
const UNIT = String.raw`\s?(?:[\p{L}°"'].{0,19}?|/\s?(?:\d+|\p{L}{1,12}))`;
const ATTACHED = new RegExp(
  String.raw`^(?:(${BOUND})\s*)?(${NUMBER})(${MAGNITUDE})?\+?(?:\s?(${SIDE})|${FLAG}|(?:${FLAG})?(${UNIT})(?:${FLAG})?)?$`,
  "u",
);
const PLACES: Record<string, number> = { k: 3, K: 3, thousand: 3, M: 6, million: 6, B: 9, bn: 9, billion: 9 };
const [BELOW, ABOVE] = [/^(<$|under|below|less)/i, /^(>$|over|above|more|greater)/i];
const LONGEST = 60;

/** Takes apart a trimmed cell such as `83.5 ms`, `<0.5`, `12.1*`, `$1.2M`, `10+ years` or `13.50 DR`. */
export function splitAttached(text: string): Attached | undefined {
  const match = text.length <= LONGEST ? ATTACHED.exec(text) : null;
  if (!match) return undefined;
  const [, bound = "", number, magnitude, side, unit] = match;
  return {
    number,
    nudge: BELOW.test(bound) ? -0.5 : ABOVE.test(bound) ? 0.5 : 0,
    places: PLACES[magnitude?.trim()] ?? 0,
    isDebit: /^d/i.test(side ?? ""),
    unit,
  };
}

let currencies: Set<string> | undefined;

/** The usual spelling of `="28"`, `'28`, the accounting format's `$-` for zero, `SEK 12` and `5'11"`. */
export function usualSpelling(text: string): string | undefined {
  if (/^(\p{Sc}\s*[-–—]|[-–—]\s*\p{Sc})$/u.test(text)) return text.replace(/\s*[-–—]\s*/, "0");
  const [, code, amount] = /^([A-Z]{3})\s(-?\d[\d.,'\s]*)$/.exec(text) ?? [];
  if (code && (currencies ??= new Set(Intl.supportedValuesOf("currency"))).has(code)) return `${amount} ${code}`;
  const [, feet, inches] = /^(\d)['′] ?(\d\d?)["″]$/.exec(text) ?? [];
  if (feet) return `${12 * Number(feet) + Number(inches)} in`;
  return /^="([^"=]+)"$/.exec(text)?.[1] ?? /^'(-?\d[\d.,]*)$/.exec(text)?.[1];
}

/** A letter that only remarks on a number, as H does on a high test result. K, M and B multiply it. */
export function isFlagLetter(unit: string): boolean {
  return /^[^\P{Lu}KMB]$|^[abcefinpruxz]$/u.test(unit);
}
