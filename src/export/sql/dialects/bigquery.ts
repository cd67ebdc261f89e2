import { finiteOnly, listCleaned, selectWith, translateWith, TRIMMED } from "../common";
import type { Dialect } from "../dialect";
import { doubleLiteral, escapedText } from "../literals";

export const bigquery: Dialect = {
  label: "BigQuery",
  otherNames: ["googlesql"],
  types: {
    number: "FLOAT64, NUMERIC or INT64",
    category: "STRING",
    date: "DATE",
    datetime: "DATETIME or TIMESTAMP, in whole milliseconds",
    time: "TIME, in whole milliseconds",
  },
  limit: { most: 1_024_000, unit: "characters", measure: (sql) => sql.length },
  name: (name) => escapedText(name, "`"),
  text: escapedText,
  number: doubleLiteral,
  moment: (text, kind) => `${kind === "time" ? "TIME" : "DATETIME"} '${text}'`,
  asNumber: (x) => finiteOnly(`CAST(${x} AS FLOAT64)`),
  asMoment: (x, kind) => `CAST(${x} AS ${kind === "time" ? "TIME" : "DATETIME"})`,
  asText: (x) => `REGEXP_REPLACE(COLLATE(${x}, ''), r'${TRIMMED}', '')`,
  translate: translateWith(escapedText),
  query: (parts) => selectWith(parts, `CROSS JOIN UNNEST([STRUCT(${listCleaned(parts)})]) AS input`),
};
