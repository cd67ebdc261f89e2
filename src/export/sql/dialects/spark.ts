import { finiteOnly, selectWith, translateWith, TRIMMED } from "../common";
import type { Dialect } from "../dialect";
import { doubleLiteral, enclosed, escapedText } from "../literals";

export const spark: Dialect = {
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
  moment: (text, kind) => `TIMESTAMP_NTZ '${kind === "time" ? "1970-01-01 " : ""}${text}'`,
  asNumber: (x) => finiteOnly(`CAST(${x} AS DOUBLE)`),
  asMoment: (x, kind) => `CAST(${kind === "time" ? `CONCAT('1970-01-01 ', ${x})` : x} AS TIMESTAMP_NTZ)`,
  // Casting to bytes and back drops the column's collation.
  asText: (x) => `REGEXP_REPLACE(CAST(CAST(CAST(${x} AS STRING) AS BINARY) AS STRING), ${escapedText(TRIMMED)}, '')`,
  isBoolean: (x) => `TYPEOF(${x}) = 'boolean'`,
  translate: translateWith(escapedText),
  query: (parts) =>
    selectWith(
      parts,
      `LATERAL VIEW INLINE(ARRAY(STRUCT(\n${parts.cleaned.map(({ value }) => `  ${value}`).join(",\n")}\n))) ` +
        `input AS ${parts.cleaned.map(({ name }) => name).join(", ")}`,
    ),
};
