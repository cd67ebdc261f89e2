import type { ValueFormat } from "../model/column";

const withGroups = (options: Intl.NumberFormatOptions): Intl.NumberFormat => new Intl.NumberFormat("en-US", options);
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row", "1,200 rows". */
export function countOf(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

const figureFormats = new Map<number, Intl.NumberFormat>();

/** A computed figure to a few significant digits. It is 0 only if the value is. */
export function formatFigure(value: number, digits: number = 4): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-4 || size >= 1e12) return Number(value.toPrecision(digits)).toExponential().replace("e+", "e");
  if (size >= 10 ** digits) return formatCount(Math.round(value));
  const format = figureFormats.get(digits) ?? withGroups({ maximumSignificantDigits: digits });
  figureFormats.set(digits, format);
  return format.format(value);
}

/** An impurity or gain: six decimals at everyday sizes, so that sums can be checked by hand, else six digits. */
export function formatScore(value: number): string {
  const size = Math.abs(value);
  return size >= 0.001 && size < 10 ? value.toFixed(6) : formatFigure(value, 6);
}

/** Users' text on one line: line breaks show as ↵, and other control characters as spaces. */
export function oneLine(text: string): string {
  return text.replace(/\r\n|[\r\n\u2028\u2029]/g, "↵").replace(/\p{Cc}/gu, " ");
}

/** A share from 0 to 1 as a percentage that reads 0% or 100% only when it is exactly that. */
export function formatShare(share: number, decimals: number = 1): string {
  const step = 1 / 10 ** decimals;
  const percent = share * 100;
  if (share > 0 && percent < step) return `<${step}%`;
  if (share < 1 && percent > 100 - step) return `>${100 - step}%`;
  return `${Number(percent.toFixed(decimals))}%`;
}

/** A cell or a threshold with every digit it has, in its column's unit. */
export function formatValue(value: number, format?: ValueFormat): string {
  if (format?.duration) return formatDuration(value, format.duration);
  return format?.calendar ? formatMoment(value, format.calendar) : withUnit(String(value).replace("e+", "e"), format);
}

/** A mean or other estimate, rounded, in its column's unit. */
export function formatEstimate(value: number, format?: ValueFormat, digits?: number): string {
  if (format?.duration)
    return formatDuration(Math.abs(value) < 10 ? Number(value.toPrecision(3)) : Math.round(value), format.duration);
  if (!format?.calendar) return withUnit(formatFigure(value, digits), format);
  const step = format.calendar === "date" ? DAY : MINUTE;
  return formatMoment(Math.round(value / step) * step, format.calendar);
}

function withUnit(digits: string, { prefix = "", suffix = "" }: ValueFormat = {}): string {
  return digits.replace(/^-?/, (sign) => sign + prefix) + suffix;
}

function formatDuration(value: number, shape: NonNullable<ValueFormat["duration"]>): string {
  const [whole, fraction] = Math.abs(value).toFixed(7).split(".");
  const minutes = Math.floor(Number(whole) / 60);
  const [first, ...rest] = [
    ...(shape === "m:ss" ? [minutes] : [Math.floor(minutes / 60), minutes % 60]),
    Number(whole) % 60,
  ];
  const clock = [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
  return (value < 0 ? "-" : "") + clock + `.${fraction}`.replace(/\.?0*$/, "");
}

function formatMoment(milliseconds: number, calendar: NonNullable<ValueFormat["calendar"]>): string {
  const [day, clock] = new Date(milliseconds).toISOString().split("T");
  const time = clock.replace(/(:00)?\.000Z$|Z$/, "");
  if (calendar === "time") return time;
  return calendar === "date" ? day : `${day} ${time}`;
}
