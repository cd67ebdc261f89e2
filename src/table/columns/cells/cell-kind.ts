import { missingRules } from "./missing";
import { parsersFor } from "./cell-parsers";

export type CellKind = "missing" | "number" | "date" | "text";

const parsers = [...parsersFor({}, { type: "number" }), ...parsersFor({}).filter(({ type }) => type === "date")];
const { isMissingValue } = missingRules();

/** What a trimmed cell looks like on its own. Enough to find the table in a file, but not to type a column. */
export function kindOf(cell: string): CellKind {
  if (!/\p{Nd}/u.test(cell)) return isMissingValue(cell) ? "missing" : "text";
  return parsers.find((parser) => !Number.isNaN(parser.parse(cell)))?.type ?? "text";
}
