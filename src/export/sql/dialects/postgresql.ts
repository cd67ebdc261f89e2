import { finiteOnly, listCleaned, selectWith, SPACES, translateWith, typedMoment } from "../common";
import type { Dialect } from "../dialect";
import { DELICATE, doubleLiteral, enclosed, escapedText, quotedText } from "../literals";

function text(value: string): string {
  return DELICATE.test(value) ? `E${escapedText(value)}` : quotedText(value);
}

export const postgresql: Dialect = {
  label: "PostgreSQL",
  otherNames: ["postgres", "pg"],
  types: {
    number: "DOUBLE PRECISION, NUMERIC or an integer type",
    category: "TEXT",
    date: "DATE",
    datetime: "TIMESTAMP without a time zone",
    time: "TIME",
  },
  namesKeepCase: true,
  name: (name) => enclosed(name, '"'),
  text,
  // A bare literal is a NUMERIC, which becomes a double exactly when it meets one.
  number: (value) => doubleLiteral(value).replace(/e0$/, ""),
  moment: typedMoment,
  asNumber: (x) => finiteOnly(`CAST(${x} AS DOUBLE PRECISION)`),
  asMoment: (x, kind) => `CAST(${x} AS ${kind === "time" ? "TIME" : "TIMESTAMP"}(3))`,
  asText: (x) =>
    `BTRIM(REPLACE(CAST(${x} AS TEXT) COLLATE "C", E'\\u200b', ''), ${text(String.fromCharCode(...SPACES))})`,
  isBoolean: (x) => `PG_TYPEOF(${x}) = 'boolean'::REGTYPE`,
  translate: translateWith(text),
  // OFFSET 0 keeps the planner from copying the cleaning into every test.
  query: (parts) => selectWith(parts, `CROSS JOIN LATERAL (SELECT${listCleaned(parts)}OFFSET 0) AS input`),
};
