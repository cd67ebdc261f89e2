import { concatWith, isFinite, listStage, selectWith, SPACES, translateWith, typedMoment } from "../common";
import type { SqlDialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, escapedText, quotedText } from "../literals";

function text(value: string): string {
  return DELICATE.test(value) ? `E${escapedText(value)}` : quotedText(value);
}

export const postgresql: SqlDialect = {
  label: "PostgreSQL",
  otherNames: ["postgres", "pg"],
  types: {
    number: "DOUBLE PRECISION, NUMERIC or an integer type",
    category: "TEXT",
    date: "DATE",
    datetime: "TIMESTAMP",
    time: "TIME",
  },
  namesKeepCase: true,
  name: (name) => enclosed(name, '"'),
  text,
  // A bare literal is a NUMERIC, which becomes a double exactly when it meets one.
  number: (value) => doubleLiteral(value).replace(/e0$/, ""),
  moment: typedMoment,
  isNumber: (x) => `PG_TYPEOF(${x}) = ANY ('{int2,int4,int8,numeric,float4,float8}'::REGTYPE[])`,
  asNumber: (x) => `CAST(${x} AS DOUBLE PRECISION)`,
  isFinite,
  asMoment: (local, zone) => `CAST(${local} AS TIMESTAMP(3)) - CAST(${zone} AS INTERVAL)`,
  asText: (x) =>
    `BTRIM(REPLACE(CAST(${x} AS TEXT) COLLATE "C", E'\\u200b', ''), ${text(String.fromCharCode(...SPACES))})`,
  // A cast would follow the session's DateStyle.
  momentToText: (x) => `TO_JSONB(${x}) #>> '{}'`,
  booleanToText: (x) => `CAST(${x} AS TEXT)`,
  // A SELECT cannot RAISE, but a failed cast quotes its text.
  fail: (message, type) => `CAST(${message} AS INTEGER)${type === "text" ? "::TEXT" : ""}`,
  concat: concatWith("||"),
  matches: (x, pattern) => `(${x} ~ '${pattern}')`,
  translate: translateWith(text),
  // OFFSET 0 keeps the planner from copying the cleaning into every test.
  query: (parts) =>
    selectWith(parts, (stage) => `CROSS JOIN LATERAL (SELECT${listStage(stage)}OFFSET 0) AS ${stage.name}`),
};
