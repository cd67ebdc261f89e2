import { finiteOnly, listNamed, translateWith, TRIMMED, typedMoment } from "../common";
import type { Dialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, quotedText, utf8Hex } from "../literals";

/** DuckDB's parser turns Unicode spaces into plain ones where it thinks itself outside a string. */
function text(value: string): string {
  return DELICATE.test(value) || /[^\S ]/.test(value) ? `DECODE(FROM_HEX('${utf8Hex(value)}'))` : quotedText(value);
}

export const duckdb: Dialect = {
  label: "DuckDB",
  otherNames: [],
  types: {
    number: "DOUBLE or an integer type",
    category: "VARCHAR",
    date: "DATE",
    datetime: "TIMESTAMP",
    time: "TIME",
  },
  name: (name) => enclosed(name, '"'),
  text,
  number: doubleLiteral,
  moment: (text, kind) => typedMoment(kind === "time" ? `1970-01-01 ${text}` : text, "datetime"),
  asNumber: (x) => finiteOnly(`TRY_CAST(${x} AS DOUBLE)`),
  asMoment: (x, kind) =>
    `CAST(${kind === "time" ? `DATE '1970-01-01' + CAST(${x} AS TIME)` : `CAST(${x} AS TIMESTAMP)`} AS TIMESTAMP_MS)`,
  // Casting to bytes and back drops the column's collation.
  asText: (x) => `REGEXP_REPLACE(DECODE(ENCODE(CAST(${x} AS VARCHAR))), '${TRIMMED}', '', 'g')`,
  isBoolean: (x) => `TYPEOF(${x}) = 'BOOLEAN'`,
  translate: translateWith(text),
  // A lateral join would group rows by their raw values, under the columns' collations, and lose their order.
  query: ({ listed, added, table, cleaned }) =>
    `SELECT\n  ${listed ?? "* EXCLUDE (splitlens_input)"},\n${listNamed(added)}\nFROM (SELECT *, STRUCT_PACK(\n` +
    `${cleaned.map(({ name, value }) => `  ${name} := ${value}`).join(",\n")}\n) AS splitlens_input FROM ${table} AS source) AS source`,
  inputName: "splitlens_input",
};
