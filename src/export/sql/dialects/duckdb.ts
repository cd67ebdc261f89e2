import { concatWith, isFinite, listNamed, STAGES_COMMENT, translateWith, TRIMMED, typedMoment } from "../common";
import type { SqlDialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, quotedText, utf8Hex } from "../literals";

const PREFIX = "splitlens_";

/** DuckDB's parser turns Unicode spaces into plain ones where it thinks itself outside a string. */
function text(value: string): string {
  return DELICATE.test(value) || /[^\S ]/.test(value) ? `DECODE(FROM_HEX('${utf8Hex(value)}'))` : quotedText(value);
}

export const duckdb: SqlDialect = {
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
  moment: typedMoment,
  isNumber: (x) => `REGEXP_MATCHES(TYPEOF(${x}), '^(DOUBLE|FLOAT|DECIMAL|[A-Z]*INT(EGER)?$)')`,
  asNumber: (x) => `TRY_CAST(${x} AS DOUBLE)`,
  isFinite,
  asMoment: (local, zone) =>
    `CAST(CAST(${local} AS TIMESTAMP) - CAST(REPLACE(${zone}, '+', '') || ':00' AS INTERVAL) AS TIMESTAMP_MS)`,
  // Casting to bytes and back drops the column's collation.
  asText: (x) => `REGEXP_REPLACE(DECODE(ENCODE(CAST(${x} AS VARCHAR))), '${TRIMMED}', '', 'g')`,
  fail: (message) => `ERROR(${message})`,
  concat: concatWith("||"),
  matches: (x, pattern) => `REGEXP_MATCHES(${x}, '${pattern}')`,
  translate: translateWith(text),
  // A lateral join would group rows by their raw values, under the columns' collations, and lose their order.
  query({ listed, added, table, stages }) {
    const from = stages.reduce((inner, { name, columns }) => {
      const fields = columns.map((column) => `  ${column.name} := ${column.value}`).join(",\n");
      return `(SELECT *, STRUCT_PACK(\n${fields}\n) AS ${PREFIX}${name} FROM ${inner} AS source)`;
    }, table);
    const own = listed ?? `* EXCLUDE (${stages.map(({ name }) => PREFIX + name).join(", ")})`;
    return `SELECT\n  ${own},\n${listNamed(added)}\n${STAGES_COMMENT}\nFROM ${from} AS source`;
  },
  stagePrefix: PREFIX,
};
