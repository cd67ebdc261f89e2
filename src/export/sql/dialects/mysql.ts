import { listStage, selectWith, TRIMMED, typedMoment } from "../common";
import type { SqlDialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, quotedText, utf8Hex } from "../literals";

/** Whether a backslash escapes depends on the SQL mode, and what other letters mean on the connection. */
function text(value: string): string {
  if (DELICATE.test(value)) return `_utf8mb4 X'${utf8Hex(value)}'`;
  return (/[^ -~]/.test(value) ? "_utf8mb4" : "") + quotedText(value);
}

const PATTERN = `REPLACE('${TRIMMED.replaceAll("\\", "~")}', '~', _utf8mb4 X'5c')`;

export const mysql: SqlDialect = {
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
  isNumber: (x) => `CHARSET(${x}) = 'binary'`,
  asNumber: (x) => `CAST(${x} AS DOUBLE)`,
  // CONVERT_TZ leaves moments before 1970 as they are.
  asMoment: (local, zone) =>
    `CAST(${local} AS DATETIME(3)) - INTERVAL TIME_TO_SEC(CONCAT(REPLACE(${zone}, '+', ''), ':00')) SECOND`,
  asText: (x) => `REGEXP_REPLACE(CONVERT(${x} USING utf8mb4) COLLATE utf8mb4_0900_bin, ${PATTERN}, '')`,
  fromBit: (x) =>
    `CASE CAST(${x} AS BINARY) WHEN X'00' THEN '0' WHEN X'01' THEN '1' ELSE CONVERT(${x} USING utf8mb4) END`,
  isRealDay: (day) => `CAST(${day} AS DATE) IS NOT NULL`,
  // A SELECT cannot SIGNAL, but this function's error quotes its argument.
  fail: (message, type) => `${type === "text" ? "HEX" : "LENGTH"}(UUID_TO_BIN(${message}))`,
  concat: (parts) => `CONCAT(${parts.join(", ")})`,
  lengthName: "CHAR_LENGTH",
  matches: (x, pattern) => `REGEXP_LIKE(${x}, '${pattern}')`,
  translate: (x, from, to) =>
    from.reduce((inner, letter, at) => `REPLACE(${inner}, ${text(letter)}, ${text(to[at])})`, x),
  query: (parts) => selectWith(parts, (stage) => `CROSS JOIN LATERAL (SELECT${listStage(stage)}) AS ${stage.name}`),
};
