import { concatWith, isFinite, selectWith, translateWith, TRIMMED } from "../common";
import type { SqlDialect } from "../dialect";
import { doubleLiteral, enclosed, escapedText } from "../literals";

export const spark: SqlDialect = {
  label: "Spark SQL 3.4 or later",
  otherNames: ["sparksql", "databricks"],
  types: {
    number: "DOUBLE, DECIMAL or an integer type",
    category: "STRING",
    date: "DATE",
    datetime: "TIMESTAMP_NTZ, in whole milliseconds",
    time: "STRING such as 10:20:30",
  },
  // Spark states no limit, but runs out of its default memory on a much deeper tree.
  limit: { most: 500, unit: "levels", measure: (_, levels) => levels },
  // Spark also runs out of memory on a few copies of a very wide split.
  mostArms: 2000,
  name: (name) => enclosed(name, "`"),
  text: escapedText,
  number: doubleLiteral,
  moment: (text) => `TIMESTAMP_NTZ '${text}'`,
  isNumber: (x) => `TYPEOF(${x}) RLIKE '^(double|float|decimal|[a-z]*int$)'`,
  asNumber: (x) => `CAST(${x} AS DOUBLE)`,
  isFinite,
  asMoment: (local, zone) => `CONVERT_TIMEZONE(${zone}, 'UTC', TO_TIMESTAMP_NTZ(${local}))`,
  // Casting to bytes and back drops the column's collation.
  asText: (x) => `REGEXP_REPLACE(CAST(CAST(CAST(${x} AS STRING) AS BINARY) AS STRING), ${escapedText(TRIMMED)}, '')`,
  isRealDay: (day) => `TRY_CAST(${day} AS DATE) IS NOT NULL`,
  fail: (message) => `RAISE_ERROR(${message})`,
  concat: concatWith("||"),
  matches: (x, pattern) => `(${x} RLIKE '${pattern}')`,
  translate: translateWith(escapedText),
  query: (parts) =>
    selectWith(
      parts,
      ({ name, columns }) =>
        `LATERAL VIEW INLINE(ARRAY(STRUCT(\n${columns.map(({ value }) => `  ${value}`).join(",\n")}\n))) ` +
        `${name} AS ${columns.map((column) => column.name).join(", ")}`,
    ),
};
