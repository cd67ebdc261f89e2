import { UTCDateMini } from "@date-fns/utc/date/mini";
import { parse } from "date-fns/parse";
import type { DateOrder } from "../../../model/read-options";
import { inEnglish } from "./month-names";
import { noHints } from "./parse-hints";
import { detach, Tally } from "../tally";

/** Puts two-digit years in 1969 to 2068, as POSIX does, whatever today's date is. */
const REFERENCE_DATE = Date.UTC(2019, 0, 1);
/** The library's own `utc` sets up formatters as it loads, which would slow the start of every process. */
const inUtc = (moment: Date | number | string): Date => new UTCDateMini(moment);
const REMEMBERED_DAYS = 100_000;
export const LONGEST_DATE = 80;
const ZERO = "0".charCodeAt(0);

const CLOCK = String.raw`(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?m\.?)?`;
const ZONE = String.raw`\s*(?:z|utc|gmt)?\s*(?:([-+])(\d\d?):?(\d\d)?)?`;
const TIME = new RegExp(`^${CLOCK}${ZONE}$`, "i");
const TIME_START = /(?:,?\s+(?:at\s+)?|(?<=\d)T)(?=\d\d?:)/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;

/** Other ways to write a moment, each with its rewriting as a day and then a time. */
const REWRITINGS: [RegExp, string][] = [
  [/^(\d{4})(\d\d)(\d\d)T(\d\d):?(\d\d):?(\d\d)/, "$1-$2-$3 $4:$5:$6"],
  // C's ctime and Unix's date put the year last, and JavaScript names the zone after its offset.
  [/^([a-z]{3} [a-z]{3} +\d\d?) (\d\d:.+) (\d{4})$/i, "$1 $3 $2"],
  [/([-+]\d{4}) \([a-z ]+\)$/i, "$1"],
  [/(\d,? \d\d?) ?([ap]m)$/i, "$1:00 $2"],
];
/** Hours ahead of UTC. CST is taken for the American one, and IST, which is three zones, is not read. */
const ZONES: Record<string, number> = {
  ...{ HST: -10, AKST: -9, AKDT: -8, PST: -8, PDT: -7, MST: -7, MDT: -6, CST: -6, CDT: -5, EST: -5, EDT: -4 },
  ...{ WET: 0, WEST: 1, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, SAST: 2 },
  ...{ SGT: 8, HKT: 8, JST: 9, KST: 9, AWST: 8, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13 },
};
const ZONE_NAME = new RegExp(` (${Object.keys(ZONES).join("|")})\\b`);
/** SAS and web servers' logs join the time to the year with a colon. */
const COLON_BEFORE_TIME = /(?<=[a-z]\/?\d{4}):(?=\d\d?:)/i;
/** A two-digit year that lands this late was more likely meant for the century before. */
const AMBIGUOUS_FROM = Date.UTC(2040, 0, 1);

/** Shapes of a day, each with its date-fns pattern for the same parts joined by spaces. */
type Shapes = [shape: RegExp, pattern: string][];
const PLAIN_SHAPES: Shapes = [
  [/^\d{4}([-/.])\d\d?\1\d\d?$/, "y M d"],
  [/^\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일]$/, "y M d"],
  [/^(19|20)\d\d[-/]\d\d$/, "y M"],
  [/^\d\d?\/(19|20)\d\d$/, "M y"],
  [/^\d\d?(st|nd|rd|th)?[-/. ]*[a-z]{3,9}[-/., ]*\d{4}$/i, "d MMMM y"],
  [/^\d\d?([-/ ])[a-z]{3,9}\1\d\d$/i, "d MMMM yy"],
  [/^[a-z]{3,9}[-/. ]+\d\d?(st|nd|rd|th)?[-/, ]+\d{4}$/i, "MMMM d y"],
  [/^[a-z]{3,9}[-/., ]+\d{4}$/i, "MMMM y"],
  [/^\d{4}[-/ ][a-z]{3,9}[-/ ]\d\d?$/i, "y MMMM d"],
];
const YEAR_LAST = /^\d\d?([-/.]) ?\d\d?\1 ?\d{4}$/;
/** With dots, all parts need two digits, or version numbers would be dates. */
const SHORT_YEAR = /^(\d\d?([-/])\d\d?\2\d\d|\d\d\.\d\d\.\d\d)$/;
const ORDERED_SHAPES: Record<DateOrder, Shapes> = {
  dmy: [
    [YEAR_LAST, "d M y"],
    [SHORT_YEAR, "d M yy"],
  ],
  mdy: [
    [YEAR_LAST, "M d y"],
    [SHORT_YEAR, "M d yy"],
  ],
  ymd: [[/^\d\d([-/])\d\d\1\d\d$/, "yy M d"]],
};
/** Every ordered shape starts like this. */
const TWO_SHORT_PARTS = /(?<!\d)\d\d?[-/.] ?\d\d?[-/.]/;

export function parseByPattern(text: string, pattern: string): number {
  return parse(text, pattern, REFERENCE_DATE, { in: inUtc }).getTime();
}

/** Reads dates, with or without a time, in one order of day, month and year. */
export class DateParser {
  readonly type = "date";
  readonly hints = noHints();
  private readonly shapes: Shapes;
  /** date-fns takes microseconds a call, and even a long column has few different days. */
  private known = { texts: new Tally(), days: [] as number[] };

  /** Some shapes are too often something else to count as dates unless the user asks for this order, or for dates. */
  constructor(
    readonly name: DateOrder,
    asked: { order: boolean; type: boolean },
    private readonly readsRare: boolean = false,
  ) {
    this.shapes = [...PLAIN_SHAPES, ...ORDERED_SHAPES[name]];
    if (asked.order && name === "ymd") this.shapes.push([SHORT_YEAR, "yy M d"]);
    if (asked.type) this.shapes.push([/^\d{8}$/, "yyyyMMdd"], [/^\d{4}$/, "y"], [/^[a-z]{3,9}[- ]\d\d$/i, "MMMM yy"]);
  }

  /** Milliseconds since 1970 in UTC, or NaN. */
  parse(cell: string): number {
    const text = cell.trim();
    if (text.length > LONGEST_DATE) return NaN;
    const value = this.rewrittenMoment(text);
    if (value === value || !this.readsRare) return value;
    const withOffset = text.replace(ZONE_NAME, (_, zone: string) => ` ${ZONES[zone] < 0 ? "" : "+"}${ZONES[zone]}:00`);
    return this.rewrittenMoment(withOffset.replace(COLON_BEFORE_TIME, " "));
  }

  /** Whether a cell that this reads is sure to have the same value with the other parser. False if in doubt. */
  agreesWith(other: object, cell: string): boolean {
    return other instanceof DateParser && !TWO_SHORT_PARTS.test(cell);
  }

  private rewrittenMoment(text: string): number {
    const value = this.momentOf(text);
    const rewriting = value === value ? undefined : REWRITINGS.find(([shape]) => shape.test(text));
    return rewriting ? this.momentOf(text.replace(...rewriting)) : value;
  }

  private momentOf(text: string): number {
    const gap = text.includes(":") ? TIME_START.exec(text) : null;
    return gap
      ? this.dayOf(text.slice(0, gap.index)) + timeOf(text.slice(gap.index + gap[0].length))
      : this.dayOf(text);
  }

  private dayOf(text: string): number {
    const number = this.known.texts.find(text);
    const day = number >= 0 ? this.known.days[number] : this.newDay(text);
    if (day >= AMBIGUOUS_FROM && !/\d{4}/.test(text)) this.hints.ambiguousCentury ??= detach(text);
    return day;
  }

  private newDay(text: string): number {
    const bare = text.replace(WEEKDAY, "");
    let day = this.englishDay(bare);
    const translated = day === undefined || Number.isNaN(day) ? inEnglish(bare) : undefined;
    if (translated) day = this.englishDay(translated);
    if (day === undefined) return NaN;
    if (this.known.days.length === REMEMBERED_DAYS) this.known = { texts: new Tally(), days: [] };
    this.known.days[this.known.texts.add(text)] = day;
    return day;
  }

  /** Undefined for a text without the shape of a day, which is not worth remembering. */
  private englishDay(text: string): number | undefined {
    const pattern = this.shapes.find(([shape]) => shape.test(text))?.[1];
    if (!pattern) return undefined;
    const parts = text.replace(/(?<=\d)(st|nd|rd|th)|(?<=sep)t\b/i, "").match(/\d+|[a-z]+/gi)!;
    return parseByPattern(parts.join(" "), pattern);
  }
}

/** Reads times of day, as milliseconds since midnight. */
export class TimeParser {
  readonly type = "date";
  readonly name = "time";
  readonly hints = noHints();

  parse(cell: string): number {
    const text = cell.trim();
    // A zone could carry the time into another day.
    if (text.length > LONGEST_DATE || /[-+]/.test(text)) return NaN;
    return timeOf(text.replace(/^(\d\d)\.(\d\d)\.(\d\d)$/, "$1:$2:$3"));
  }
}

function timeOf(text: string): number {
  const match = TIME.exec(text);
  if (!match) return NaN;
  const [, hourText, minuteText, second = "0", half, zoneSign, zoneHours, zoneMinutes = "0"] = match;
  const hour = wholeOf(hourText);
  const minute = wholeOf(minuteText);
  const seconds = second.length > 2 ? Number(second.replace(",", ".")) : wholeOf(second);
  if (hour > (half ? 12 : 23) || minute > 59 || seconds >= 61) return NaN;
  const hours = half ? (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour;
  const zone = zoneSign ? (zoneSign === "-" ? -1 : 1) * (wholeOf(zoneHours) * 60 + wholeOf(zoneMinutes)) : 0;
  return (hours * 60 + minute - zone) * 60_000 + Math.round(seconds * 1000);
}

/** What `Number` gives for digits alone, but faster. */
function wholeOf(digits: string): number {
  let whole = 0;
  for (let at = 0; at < digits.length; at++) whole = whole * 10 + digits.charCodeAt(at) - ZERO;
  return whole;
}
