/** Missing wherever they stand. Letter case matters: Nan and Null are also names. */
export const ALWAYS = new Set([
  "",
  ..."? N/A n/a N/a #N/A #NA <NA> N.A. n.a. NaN nan NAN NaT null NULL (null) \\N".split(" "),
]);
/** Missing among numbers and dates, in any letter case, but possibly real among categories. */
const AMONG_VALUES =
  /^(n\.?\/?[ad]\.?|-?nan|null|none|nil|missing|undefined|\p{Sc}?\s*[-–—]+\s*\p{Sc}?|\.+|\?+|#(div\/0|value|ref|num|null)!|#name\?)$/iu;
const REGIONS = /^(emea|apac|apj|latam|amer|anz|mena|europe|asia|asia.pacific|(latin|south) america|oceania)$/i;

export interface MissingRules {
  /** Whether trimmed text in a number or date column means missing. */
  isMissingValue(text: string): boolean;
  /** The same for a category column, which has these texts. */
  isMissingLevel(text: string, levels: string[]): boolean;
  /** The spellings that the user gave, if any. */
  given: string[];
}

export function missingRules(given?: string[]): MissingRules {
  if (given) {
    const tokens = new Set(["", ...given.map((token) => token.trim())]);
    const isMissing = (text: string): boolean => tokens.has(text);
    return { isMissingValue: isMissing, isMissingLevel: isMissing, given: [...tokens].slice(1) };
  }
  return {
    isMissingValue: (text) => ALWAYS.has(text) || AMONG_VALUES.test(text),
    isMissingLevel: (text, levels) => ALWAYS.has(text) || (text === "NA" && !areRegionCodes(levels)),
    given: [],
  };
}

/** Among such levels NA is North America or Namibia. */
function areRegionCodes(levels: string[]): boolean {
  const others = levels.filter((level) => level !== "NA" && !ALWAYS.has(level));
  if (others.some((level) => REGIONS.test(level))) return true;
  if (others.includes("YES")) return false;
  const codes = others.filter((level) => /^[A-Z]{2,4}$/.test(level));
  return codes.some((code) => code.length === 2) && codes.length > others.length / 2;
}
