/** What a column of text looks like, though no parser reads it. */
export type Resemblance = "dates" | "measurements";

const LEVELS_SAMPLED = 100;
/** With fewer, a column is not taken for an identifier. */
const FEWEST_LEVELS = 8;
const MOST_SHAPES = 8;

const MONTH =
  /(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])/i;
const YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;
const CLOCK = /(?<![\w:])([01]?\d|2[0-3]):[0-5]\d(?![\da-f])/;
const SIX_PARTS = /^(19|20)\d\d(\D\d\d){5}(?!\d)/;
/** A number that is no code, and then a unit, a margin or a second reading. */
const MEASUREMENT =
  /^[<>≤≥~≈]?\s*[-+]?(0|[1-9]\d{0,6})([.,]\d+)?(\s*[°±%'"(]|\s+\p{L}|\p{Ll}+(?!\S)|(?<=^\d{2,3})\/[1-9]\d\d?$)/u;

/** Judges by levels spread over the column. Dates and measurements come in a few shapes, where codes come in many. */
export function resemblanceOf(levels: string[]): Resemblance | undefined {
  if (levels.length < FEWEST_LEVELS) return undefined;
  const step = Math.max(1, levels.length / LEVELS_SAMPLED);
  const some = Array.from(
    { length: Math.min(levels.length, LEVELS_SAMPLED) },
    (_, at) => levels[Math.floor(at * step)],
  );
  const isMostly = (test: (text: string) => boolean): boolean =>
    some.filter((text) => text.length <= 60 && test(text)).length >= 0.8 * some.length;
  const shapes = new Set(
    some.map((text) =>
      text
        .replace(MONTH, "")
        .replace(/^(mon|tue|wed|thu|fri|sat|sun)\w*/i, "")
        .replace(/\d+([.,]\d+)?(st|nd|rd|th)?/g, "0"),
    ),
  );
  if (shapes.size > Math.min(MOST_SHAPES, some.length / 2)) return undefined;
  if (isMostly(looksLikeDate)) return "dates";
  return isMostly((text) => MEASUREMENT.test(text)) ? "measurements" : undefined;
}

function looksLikeDate(text: string): boolean {
  if (CLOCK.test(text) || SIX_PARTS.test(text) || (MONTH.test(text) && /\d/.test(text))) return true;
  // Beside a year, a long number or a word is a serial's, as in INV-2024-00123.
  const rest = text.replace(YEAR, "");
  return rest !== text && /\d/.test(rest) && !/\d{3}|^[A-Z]{3}/.test(rest);
}
