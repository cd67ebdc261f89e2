import type { Variable } from "../../inputs";
import type { SqlDialect } from "../dialect";
import { caseOf, isMissing, refusal, type Cleaning } from "./steps";

/** Longer than any moment's text. */
const REST = 99;
const UTC = "+00:00";
const DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
const SIXTY = "[0-5][0-9]";
/** How a moment may end: each zone's pattern and length. */
const ZONES = [
  { pattern: "[-+][0-9]{2}:[0-9]{2}", length: 6, hasMinutes: true },
  { pattern: "[-+][0-9]{4}", length: 5, hasMinutes: true },
  { pattern: "[-+][0-9]{2}", length: 3 },
];

/**
 * A timestamp in UTC; a time of day falls on 1970-01-01. Date types go through text too, since a plain cast would put
 * one that has a zone in the session's zone. The steps rewrite it as "+01:00" and then "2024-03-15 10:20:30".
 */
export function cleanMoment(cleaning: Cleaning): string {
  const { variable, dialect, source, step } = cleaning;
  const text = step(dialect.asText(dialect.momentToText?.(source) ?? source));
  const missing = `${isMissing(cleaning, text)} THEN NULL`;
  const zoned =
    variable.kind === "time"
      ? step(caseOf([missing], dialect.concat([`'${UTC}1970-01-01 '`, text])))
      : step(zoneFirst(step(caseOf([missing, ...dayArms(cleaning, text)], text)), dialect));
  const full = step(withFullClock(cleaning, zoned, text));
  const value = dialect.asMoment(part(full, UTC.length + 1), part(full, 1, UTC.length));
  if (!variable.missingValues?.length) return value;
  const x = step(value);
  const markers = variable.missingValues.map((marker) => momentLiteral(marker, dialect));
  return `CASE WHEN ${x} NOT IN (${markers.join(", ")}) THEN ${x} END`;
}

export function momentLiteral(value: number, dialect: SqlDialect): string {
  // Dates are whole milliseconds, so rounding down changes no comparison.
  return dialect.moment(new Date(Math.floor(value)).toISOString().slice(0, -1).replace("T", " "));
}

function part(text: string, from: number | string, length: number | string = REST): string {
  return `SUBSTRING(${text}, ${from}, ${length})`;
}

/** The ways that a day may be written, with a letter for each digit. One that a clock may follow ends in "…". */
function dayLayouts({ spelling, compactDates }: Variable): string[] {
  const [first, second] = spelling === "dmy" ? "dm" : "md";
  const ordered = [2, 1].flatMap((one) => [2, 1].map((two) => `${first.repeat(one)}/${second.repeat(two)}/yyyy…`));
  return [
    "yyyy/mm/dd…",
    "yyyy-mm",
    ...(spelling === "dmy" || spelling === "mdy" ? ordered : []),
    ...(compactDates ? ["yyyymmdd", "yyyy"] : []),
  ];
}

function dayArms({ variable, dialect }: Cleaning, text: string): string[] {
  return dayLayouts(variable).map((layout) => {
    const digits = (letter: string): string[] => {
      const count = layout.split(letter).length - 1;
      return count === 0 ? ["'01'"] : [...(count === 1 ? ["'0'"] : []), part(text, layout.indexOf(letter) + 1, count)];
    };
    const hasClock = layout.endsWith("…");
    const pattern = layout
      .replace("…", "")
      .replaceAll("/", "[-/.]")
      .replace(/[ymd]+/g, ({ length }) => `[0-9]{${length}}`);
    const parts = [
      ...digits("y"),
      "'-'",
      ...digits("m"),
      "'-'",
      ...digits("d"),
      ...(hasClock ? [part(text, layout.length)] : []),
    ];
    return `${dialect.matches(text, `^${pattern}${hasClock ? "" : "$"}`)}\n      THEN ${dialect.concat(parts)}`;
  });
}

function zoneFirst(text: string, dialect: SqlDialect): string {
  const length = `${dialect.lengthName ?? "LENGTH"}(${text})`;
  const arm = (pattern: string, size: number, zone: string[]): string =>
    `${dialect.matches(text, `:.*${pattern}$`)}\n      THEN ${dialect.concat([...zone, `RTRIM(${part(text, 1, `${length} - ${size}`)})`])}`;
  return caseOf(
    [
      ...ZONES.map(({ pattern, length: size, hasMinutes }) => {
        const minutes = hasMinutes ? ["':'", part(text, `${length} - 1`, 2)] : ["':00'"];
        return arm(pattern, size, [part(text, `${length} - ${size - 1}`, 3), ...minutes]);
      }),
      ...["Z", "UTC"].map((name) => arm(name, name.length, [`'${UTC}'`])),
    ],
    dialect.concat([`'${UTC}'`, text]),
  );
}

function withFullClock(cleaning: Cleaning, zoned: string, cell: string): string {
  const { dialect, variable } = cleaning;
  const field = (from: number, length?: number): string => part(zoned, UTC.length + from, length);
  const clockIs = (pattern: string): string => dialect.matches(field(11), `^${pattern}`);
  const withClock = (...clock: string[]): string => dialect.concat([part(zoned, 1, UTC.length + 10), "' '", ...clock]);
  const refuse = refusal(
    cleaning,
    `is not a ${variable.kind === "time" ? "time" : "date"} that SQL can read`,
    cell,
    "text",
  );
  const isDay = [
    dialect.matches(field(1), `^${DAY}`),
    `${field(6, 2)} BETWEEN '01' AND '12' AND ${field(9, 2)} BETWEEN '01' AND '31'`,
    ...(dialect.isRealDay ? [dialect.isRealDay(field(1, 10))] : []),
  ];
  const hours = `[ T][0-2][0-9]:${SIXTY}`;
  return caseOf(
    [
      `${zoned} IS NULL THEN NULL`,
      `NOT (${isDay.join(" AND ")})\n      OR ${clockIs("[ T]2[4-9]")} THEN ${refuse}`,
      `${field(11)} = '' THEN ${withClock("'00:00:00'")}`,
      `${clockIs(`${hours}:${SIXTY}$`)} OR ${clockIs(`${hours}:${SIXTY}[.][0-9]`)} AND NOT ${dialect.matches(field(21), "[^0-9]")}\n      THEN ${withClock(field(12))}`,
      `${clockIs(`${hours}$`)} THEN ${withClock(field(12), "':00'")}`,
      `${clockIs(` [0-9]:${SIXTY}:${SIXTY}$`)} THEN ${withClock("'0'", field(12))}`,
      `${clockIs(` [0-9]:${SIXTY}$`)} THEN ${withClock("'0'", field(12), "':00'")}`,
    ],
    refuse,
  );
}
