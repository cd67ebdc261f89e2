import { concatWith, listStage, selectWith, SPACES, translateWith, wildcardsOf, ZERO_WIDTH_SPACE } from "../common";
import type { SqlDialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, hexOf, quotedText } from "../literals";

const SMALLEST_NORMAL = 2 ** -1022;

/** sqlcmd expands `$(…)` even inside a string, and may read all but ASCII in the console's code page. */
function text(value: string): string {
  if (!DELICATE.test(value) && !/\$\(|[^ -~]/.test(value)) return `N${quotedText(value)}`;
  const bytes = value.split("").flatMap((unit) => [unit.charCodeAt(0) & 0xff, unit.charCodeAt(0) >> 8]);
  return `CAST(0x${hexOf(bytes)} AS NVARCHAR(${value.length > 4000 ? "MAX" : value.length}))`;
}

export const sqlserver: SqlDialect = {
  label: "SQL Server 2017 or later",
  otherNames: ["mssql", "tsql"],
  types: {
    number: "FLOAT, DECIMAL or an integer type",
    category: "NVARCHAR or VARCHAR",
    date: "DATE",
    datetime: "DATETIME2",
    time: "TIME",
  },
  needsByteOrderMark: true,
  limit: {
    most: 65_535,
    unit: "names and constants in one expression",
    measure: (sql) => sql.match(/'(?:[^']|'')*'|\[(?:[^\]]|\]\])*\]|\d[\w.-]*/g)?.length ?? 0,
  },
  name: (name) => enclosed(name, "[", "]"),
  text,
  // It refuses smaller literals, and holds no value between them and zero.
  number: (value) => doubleLiteral(Math.abs(value) >= SMALLEST_NORMAL ? value : value < 0 ? -SMALLEST_NORMAL : 0),
  moment: (text) => `CAST('${text}' AS DATETIME2(3))`,
  // '00' takes the type of a numeric column, and loses a zero. SQL_VARIANT_PROPERTY would refuse NVARCHAR(MAX).
  isNumber: (x) => `CAST(IIF(1 = 0, ${x}, '00') AS NVARCHAR(60)) <> N'00'`,
  asNumber: (x) => `TRY_CAST(${x} AS FLOAT)`,
  asMoment: (local, zone) => `CAST(SWITCHOFFSET(CAST(${local} + ' ' + ${zone} AS DATETIMEOFFSET), 0) AS DATETIME2(3))`,
  asText: (x) =>
    `TRIM(${text(String.fromCharCode(...SPACES))} FROM ` +
    `REPLACE(CAST(${x} AS NVARCHAR(MAX)) COLLATE Latin1_General_100_BIN2, NCHAR(${ZERO_WIDTH_SPACE}), N''))`,
  momentToText: (x) => `CONVERT(NVARCHAR(MAX), ${x}, 121)`,
  // A SELECT cannot THROW, but a failed cast quotes its text.
  fail: (message, type) =>
    type === "text" ? `CAST(CAST(${message} AS INT) AS NVARCHAR(12))` : `CAST(${message} AS INT)`,
  concat: concatWith("+"),
  lengthName: "LEN",
  matches: (x, pattern) => `(${x} LIKE '${wildcardsOf(pattern, "%")}')`,
  convertsToNumber: (x) =>
    `TRY_CAST(${x} AS FLOAT) IS NOT NULL AND ${x} LIKE '%[0-9]%' AND ${x} NOT LIKE '%[^0-9.eE+-]%'`,
  translate: translateWith(text),
  query: (parts) => selectWith(parts, (stage) => `CROSS APPLY (SELECT${listStage(stage)}) AS ${stage.name}`),
};
