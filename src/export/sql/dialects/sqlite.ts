import {
  concatWith,
  isFinite,
  listStage,
  selectWith,
  SPACES,
  STAGES_COMMENT,
  wildcardsOf,
  ZERO_WIDTH_SPACE,
} from "../common";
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
  asNumber: (x) => `CAST(${x} AS REAL)`,
  isFinite,
  asMoment: (local, zone) => `STRFTIME('%Y-%m-%d %H:%M:%f', ${local} || ${zone})`,
  isRealDay: (day) => `DATE(${day}, '+0 days') IS ${day}`,
  // Only a trigger can RAISE, but the error for a bad path quotes it.
  fail: (message) => `JSON_EXTRACT('{}', ${message})`,
  concat: concatWith("||"),
  matches: (x, pattern) => `(${x} GLOB '${wildcardsOf(pattern, "*")}')`,
  // A cast reads as much as it can, but a comparison converts only text that is all a number.
  convertsToNumber: (x) => `CAST(${x} AS NUMERIC) = ${x}`,
  floorName: "ROUND",
  asText: (x) => `TRIM(REPLACE(${x}, CHAR(${ZERO_WIDTH_SPACE}), ''), CHAR(${SPACES.join(",")}))`,
  translate: (x) => `LOWER(${x})`,
  matchesAny: (x, patterns) =>
    `EXISTS (SELECT 1 FROM (VALUES ${patterns.map((pattern) => `(${globOf(pattern)})`).join(", ")}) WHERE ${x} GLOB column1)`,
  // There is no lateral join, but a table-valued function may use the row. Given a number, this one has it as its value.
  query(parts) {
    const leaf = parts.stages.reduceRight(
      (inner, stage) => `(SELECT ${inner}\nFROM (SELECT${listStage(stage)}) AS ${stage.name})`,
      `${parts.leaf}\n${STAGES_COMMENT}`,
    );
    return `${selectWith(parts)}\n-- The rules, which give the number of the row's leaf.\nCROSS JOIN JSON_EACH(${leaf}) AS tree`;
  },
  leafColumn: "tree.value",
};
