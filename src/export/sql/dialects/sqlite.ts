import { concatWith, listStage, selectWith, SPACES, wildcardsOf, ZERO_WIDTH_SPACE } from "../common";
import type { SqlDialect } from "../dialect";
import { DELICATE, enclosed, quotedText, sqliteNumber, utf8Hex } from "../literals";

function text(value: string): string {
  return DELICATE.test(value) ? `CAST(X'${utf8Hex(value)}' AS TEXT)` : quotedText(value);
}

function globOf(pattern: string[][]): string {
  const places = pattern.map((letters) => letters.join(""));
  return text(
    places.map((place, at) => (pattern[at].length > 1 || "*?[".includes(place) ? `[${place}]` : place)).join(""),
  );
}

export const sqlite: SqlDialect = {
  label: "SQLite",
  otherNames: ["sqlite3"],
  types: {
    number: "REAL or INTEGER",
    category: "TEXT",
    date: "TEXT such as 2024-03-15",
    datetime: "TEXT such as 2024-03-15 10:20:30",
    time: "TEXT such as 10:20:30",
  },
  name: (name) => enclosed(name, '"'),
  text,
  number: sqliteNumber,
  moment: quotedText,
  isNumber: (x) => `TYPEOF(${x}) IN ('integer', 'real')`,
  // The first test lets through only text that is a number. 9e999 is infinity.
  asNumber: (x) => `CASE WHEN CAST(${x} AS NUMERIC) = ${x} AND ABS(${x} + 0.0) < 9e999 THEN CAST(${x} AS REAL) END`,
  asMoment: (local, zone) => `STRFTIME('%Y-%m-%d %H:%M:%f', ${local} || ${zone})`,
  isRealDay: (day) => `DATE(${day}, '+0 days') IS ${day}`,
  // Only a trigger can RAISE, but the error for a bad path quotes it.
  fail: (message) => `JSON_EXTRACT('{}', ${message})`,
  concat: concatWith("||"),
  matches: (x, pattern) => `(${x} GLOB '${wildcardsOf(pattern, "*")}')`,
  hasOnlyWildcards: true,
  floorName: "ROUND",
  asText: (x) => `TRIM(REPLACE(${x}, CHAR(${ZERO_WIDTH_SPACE}), ''), CHAR(${SPACES.join(",")}))`,
  translate: (x) => `LOWER(${x})`,
  matchesAny: (x, patterns) =>
    `EXISTS (SELECT 1 FROM (VALUES ${patterns.map((pattern) => `(${globOf(pattern)})`).join(", ")}) WHERE ${x} GLOB column1)`,
  // With no lateral join, each added column cleans the inputs for itself, in a subquery within each stage's.
  query(parts) {
    const within = (value: string): string =>
      parts.stages.reduceRight(
        (inner, stage) => `(SELECT ${inner}\nFROM (SELECT${listStage(stage)}) AS ${stage.name})`,
        value,
      );
    return selectWith({ ...parts, added: parts.added.map(({ name, value }) => ({ name, value: within(value) })) });
  },
};
