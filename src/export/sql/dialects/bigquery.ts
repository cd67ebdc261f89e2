import { concatWith, isFinite, listStage, selectWith, translateWith, TRIMMED } from "../common";
import type { SqlDialect } from "../dialect";
import { doubleLiteral, escapedText } from "../literals";

export const bigquery: SqlDialect = {
  label: "BigQuery",
  otherNames: ["googlesql"],
  types: {
    number: "FLOAT64, NUMERIC or INT64",
    category: "STRING",
    date: "DATE",
    datetime: "DATETIME or TIMESTAMP, in whole milliseconds",
    time: "TIME, in whole milliseconds",
  },
  notInColumnNames: /[!"$()*,./;?@[\\\]^`{}~]/g,
  limit: { most: 1_024_000, unit: "characters", measure: (sql) => sql.length },
  name: (name) => escapedText(name, "`"),
  text: escapedText,
  number: doubleLiteral,
  moment: (text) => `DATETIME '${text}'`,
  isNumber: (x) => `TYPEOF(${x}) IN ('INT64', 'FLOAT64', 'NUMERIC', 'BIGNUMERIC')`,
  asNumber: (x) => `CAST(${x} AS FLOAT64)`,
  isFinite,
  asMoment: (local, zone) => `DATETIME(TIMESTAMP(${local} || ${zone}))`,
  // COLLATE takes only strings, and the loader makes Yes and No a BOOL.
  asText: (x) => `REGEXP_REPLACE(COLLATE(CAST(${x} AS STRING), ''), r'${TRIMMED}', '')`,
  booleanToText: (x) => `CAST(${x} AS STRING)`,
  fail: (message) => `ERROR(${message})`,
  concat: concatWith("||"),
  matches: (x, pattern) => `REGEXP_CONTAINS(${x}, r'${pattern}')`,
  translate: translateWith(escapedText),
  query: (parts) => selectWith(parts, (stage) => `CROSS JOIN UNNEST([STRUCT(${listStage(stage)})]) AS ${stage.name}`),
};
