import { listCleaned, selectWith, TRIMMED, typedMoment } from "../common";
import type { Dialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, quotedText, utf8Hex } from "../literals";

/** Whether a backslash escapes depends on the SQL mode, and what other letters mean on the connection. */
function text(value: string): string {
  if (DELICATE.test(value)) return `_utf8mb4 X'${utf8Hex(value)}'`;
  return (/[^ -~]/.test(value) ? "_utf8mb4" : "") + quotedText(value);
}

const PATTERN = `REPLACE('${TRIMMED.replaceAll("\\", "~")}', '~', _utf8mb4 X'5c')`;

export const mysql: Dialect = {
  label: "MySQL 8.0.17 or later",
  otherNames: [],
  types: {
    number: "DOUBLE, DECIMAL or an integer type",
    category: "VARCHAR or TEXT",
    date: "DATE",
    datetime: "DATETIME",
    time: "TIME",
  },
  limit: { most: 64 * 2 ** 20, unit: "bytes", measure: (sql) => new TextEncoder().encode(sql).length },
  name: (name) => enclosed(name, "`"),
  text,
  number: doubleLiteral,
  moment: typedMoment,
  asNumber: (x) => `CAST(${x} AS DOUBLE)`,
  asMoment: (x, kind) => `CAST(${x} AS ${kind === "time" ? "TIME" : "DATETIME"}(3))`,
  asText: (x) => `REGEXP_REPLACE(CONVERT(${x} USING utf8mb4) COLLATE utf8mb4_0900_bin, ${PATTERN}, '')`,
  translate: (x, from, to) =>
    from.reduce((inner, letter, at) => `REPLACE(${inner}, ${text(letter)}, ${text(to[at])})`, x),
  query: (parts) => selectWith(parts, `CROSS JOIN LATERAL (SELECT${listCleaned(parts)}) AS input`),
};
