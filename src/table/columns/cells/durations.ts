import { convert } from "./measures";
import { noHints } from "./parse-hints";

const CLOCK = /(?:^|[\s,]+)(?:(\d+):([0-5]\d)|(\d+)):([0-5]\d(?:[.,]\d+)?)$/;
const PART = /(\d+(?:[.,]\d+)?)\s?([a-zµ]+)[\s,]*/gy;
/** As .NET writes them: 2.03:00:00. */
const DAYS_AND_CLOCK = /^(\d+)\.(?=\d\d:\d\d:)/;
const LONGEST = 60;

/** Reads lengths of time as seconds: `44:30:30`, `59:30`, `2 days 03:00:00`, `1h 30m` and `PT1H30M`. */
export class DurationParser {
  readonly type = "number";
  readonly name = "duration";
  readonly hints = noHints();

  parse(cell: string): number {
    const text = cell.trim();
    if (text.length > LONGEST) return NaN;
    const size = text.replace(/^-/, "").replace(DAYS_AND_CLOCK, "$1d ");
    const clock = CLOCK.exec(size);
    const [, hours, minutes, onlyMinutes, seconds = "0"] = clock ?? [];
    const words = size.slice(0, clock?.index);
    const total =
      secondsIn(words) + 3600 * Number(hours ?? 0) + 60 * Number(minutes ?? onlyMinutes ?? 0) + numberOf(seconds);
    if (size === "" || total !== total) return NaN;
    this.hints.hasHours ||= onlyMinutes === undefined;
    this.hints.attached ??= text;
    return (text.startsWith("-") ? 0 - Math.round(total * 1e6) : Math.round(total * 1e6)) / 1e6;
  }
}

function secondsIn(words: string): number {
  // In ISO 8601 an M before the T is a month, which has no one length.
  const text = /^P(?!\d+M)/.test(words) ? words.replace(/[PT]/g, "").toLowerCase() : words;
  let [seconds, length] = [0, 0];
  for (const [part, amount, unit] of text.matchAll(PART)) {
    seconds += convert(numberOf(amount), unit === "m" ? "min" : unit, "s");
    length += part.length;
  }
  return length === text.length && (text !== "" || words === "") ? seconds : NaN;
}

function numberOf(digits: string): number {
  return Number(digits.replace(",", "."));
}
