import { listCleaned, selectWith, SPACES, translateWith, ZERO_WIDTH_SPACE } from "../common";
import type { Dialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, hexOf, quotedText } from "../literals";

const SMALLEST_NORMAL = 2 ** -1022;

/** sqlcmd expands `$(…)` even inside a string. */
function text(value: string): string {
  if (!DELICATE.test(value) && !value.includes("$(")) return `N${quotedText(value)}`;
  const bytes = value.split("").flatMap((unit) => [unit.charCodeAt(0) & 0xff, unit.charCodeAt(0) >> 8]);
  return `CAST(0x${hexOf(bytes)} AS NVARCHAR(${value.length > 4000 ? "MAX" : value.length}))`;
}

const asMoment: Dialect["asMoment"] = (x, kind) => `CAST(${x} AS ${kind === "time" ? "TIME" : "DATETIME2"}(3))`;

export const sqlserver: Dialect = {
  label: "SQL Server 2017 or later",
  otherNames: ["mssql", "tsql"],
  types: {
    number: "FLOAT, DECIMAL or an integer type",
    category: "NVARCHAR or VARCHAR",
    date: "DATE",
    datetime: "DATETIME2",
    time: "TIME",
  },
  limit: {
    most: 65_535,
    unit: "names and constants in one expression",
    measure: (sql) => sql.match(/'(?:[^']|'')*'|\[(?:[^\]]|\]\])*\]|\d[\w.-]*/g)?.length ?? 0,
  },
  name: (name) => enclosed(name, "[", "]"),
  text,
  // It refuses smaller literals, and holds no value between them and zero.
  number: (value) => doubleLiteral(Math.abs(value) >= SMALLEST_NORMAL ? value : value < 0 ? -SMALLEST_NORMAL : 0),
  moment: (text, kind) => asMoment(quotedText(text), kind),
  asNumber: (x) => `CAST(${x} AS FLOAT)`,
  asMoment,
  asText: (x) =>
    `TRIM(${text(String.fromCharCode(...SPACES))} FROM ` +
    `REPLACE(CAST(${x} AS NVARCHAR(MAX)) COLLATE Latin1_General_100_BIN2, NCHAR(${ZERO_WIDTH_SPACE}), N''))`,
  translate: translateWith(text),
  query: (parts) => selectWith(parts, `CROSS APPLY (SELECT${listCleaned(parts)}) AS input`),
};
